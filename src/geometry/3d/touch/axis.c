// Finds the best axis with one search for cores that are apart, touching or overlapping.
//
// It is the distance algorithm of Gilbert, Johnson and Keerthi, which walks a simplex over the difference b - a towards
// the point that is nearest to a target. Normally the target is the origin, and that fails once the origin is on or in
// the difference. Here the target is held a small gap outside, along the best axis so far. Each nearest point gives
// an axis at least as good, the target moves round to it, and in an overlap the walk ends on a face of the difference.
#include "geometry/3d/touch/axis.h"

#include "geometry/3d/touch/simplex.h"

enum { MAX_ITERATIONS = 64 };

// An axis, and the lowest point of the difference along it.
typedef struct Probe {
    Precise normal;
    SimplexPoint lowest;
    double separation;
} Probe;

typedef struct Search {
    Simplex simplex;
    Probe best;
} Search;

ALWAYS_INLINE SimplexPoint difference_point(const CorePair *pair, uint32_t vertex_a, uint32_t vertex_b) {
    Precise on_a = precise_from(core_vertex(&pair->a, vertex_a)), on_b = precise_from(pair_vertex_b(pair, vertex_b));
    return (SimplexPoint){precise_sub(on_b, on_a), vertex_a, vertex_b};
}

ALWAYS_INLINE Probe probe_axis(const CorePair *pair, Precise normal, const SimplexPoint *near) {
    Vec direction = precise_round(normal);
    SimplexPoint lowest = difference_point(pair, core_support(&pair->a, direction, near->vertex_a),
                                           pair_lowest_b(pair, direction, near->vertex_b));
    return (Probe){normal, lowest, precise_dot(normal, lowest.position)};
}

static float surface_separation(const CorePair *pair, const Probe *probe) {
    return (float)probe->separation - (pair->a.radius + pair->b.radius);
}

static bool is_out_of_reach(const CorePair *pair, const Probe *probe) {
    return surface_separation(pair, probe) >= touch_reach(pair->approach, precise_round(probe->normal));
}

// How far the difference reaches below the simplex.
static double shortfall(const Simplex *simplex, const Probe *probe) {
    return precise_dot(probe->normal, simplex->points[0].position) - probe->separation;
}

// Improves on the best axis, whose lowest point is in the simplex already.
static void ascend(const CorePair *pair, Search *search) {
    double gap = 2 * pair_tolerance(pair), precision = gap / 16;
    Simplex *simplex = &search->simplex;
    Probe probe = search->best;
    for (int iteration = 0; iteration < MAX_ITERATIONS; ++iteration) {
        double before = search->best.separation, shift = before < gap ? gap - before : 0;
        Precise normal = simplex_reduce(simplex, precise_scale(search->best.normal, -shift));
        if (precise_square(normal) == 0)
            return;
        bool is_still = precise_dot(normal, search->best.normal) > 1 - 1e-14;
        probe = is_still ? search->best : probe_axis(pair, normal, &probe.lowest);

        bool is_nearest = shortfall(simplex, &probe) <= precision, is_beyond = is_out_of_reach(pair, &probe);
        if (probe.separation > before || is_nearest || is_beyond)
            search->best = probe;
        if (is_beyond)
            return;
        if (is_nearest && (shift == 0 || is_still || (before > 0 && probe.separation < before + precision)))
            return;
        if (!is_nearest && iteration + 1 < MAX_ITERATIONS)
            simplex->points[simplex->count++] = probe.lowest;
    }
}

static void ascend_from(const CorePair *pair, Vec axis, SimplexPoint near, Search *search) {
    search->best = probe_axis(pair, precise_unit(precise_from(axis)), &near);
    if (is_out_of_reach(pair, &search->best))
        return;
    search->simplex.points[search->simplex.count++] = search->best.lowest;
    ascend(pair, search);
}

// The features that were nearest last time usually still are, and then one probe proves it.
static void resume(const CorePair *pair, const TouchCache *cache, Search *search) {
    Simplex *simplex = &search->simplex;
    simplex->count = cache->vertex_count;
    for (uint32_t i = 0; i < simplex->count; ++i)
        simplex->points[i] = difference_point(pair, cache->vertices_a[i], cache->vertices_b[i]);
    Precise normal = simplex_reduce(simplex, (Precise){0, 0, 0});
    double agreement = precise_dot(normal, precise_from(cache->axis));
    if (simplex->count < 3 && agreement < 0.9) {
        ascend_from(pair, cache->axis, simplex->points[0], search);
        return;
    }
    search->best = probe_axis(pair, agreement < 0 ? precise_scale(normal, -1) : normal, &simplex->points[0]);
    if (is_out_of_reach(pair, &search->best) || shortfall(simplex, &search->best) <= pair_tolerance(pair) / 8)
        return;
    simplex->points[simplex->count++] = search->best.lowest;
    ascend(pair, search);
}

// Raises `separation` to that of the best face of `own`, if it has a better one, and gives that face's normal. All is
// in own's frame, where the other core has the basis and position given.
static bool find_better_face(const Core *own, const Core *other, const Basis *basis, Vec position, uint32_t lowest,
                             float *separation, Vec *normal) {
    bool found = false;
    Vec known = vec_add(basis_apply(basis, core_vertex(other, lowest)), position);
    for (uint32_t i = 0; i < own->polytope->face_count; ++i) {
        const HullFace *face = &own->polytope->faces[i];
        float offset = own->kind == CORE_BOX ? vec_dot(vec_abs(face->normal), own->scale) : face->offset;
        if (vec_dot(face->normal, known) - offset <= *separation)
            continue;
        lowest = core_support(other, basis_unapply(basis, vec_negate(face->normal)), lowest);
        float height = vec_dot(face->normal, vec_add(basis_apply(basis, core_vertex(other, lowest)), position));
        if (height - offset > *separation) {
            *separation = height - offset;
            *normal = face->normal;
            found = true;
        }
    }
    return found;
}

// An overlap has many ways out, and the ascent finds only the nearest to where it began.
static void try_faces(const CorePair *pair, Search *search) {
    SimplexPoint near = search->best.lowest;
    float separation = (float)search->best.separation + pair_tolerance(pair);
    Vec normal;
    bool found =
        find_better_face(&pair->a, &pair->b, &pair->basis, pair->position, near.vertex_b, &separation, &normal);
    if (pair->b.kind >= CORE_BOX) {
        const Basis *basis = &pair->basis;
        Basis inverse = {{basis->x.x, basis->y.x, basis->z.x},
                         {basis->x.y, basis->y.y, basis->z.y},
                         {basis->x.z, basis->y.z, basis->z.z}};
        Vec position = basis_unapply(basis, vec_negate(pair->position));
        if (find_better_face(&pair->b, &pair->a, &inverse, position, near.vertex_a, &separation, &normal)) {
            normal = basis_apply(basis, vec_negate(normal));
            found = true;
        }
    }
    if (found) {
        search->simplex.count = 0;
        ascend_from(pair, normal, near, search);
    }
}

static bool cache_fits(const CorePair *pair, const TouchCache *cache) {
    bool fits = cache->vertex_count <= 3 && vec_dot(cache->axis, cache->axis) > 0.5f;
    for (int i = 0; i < 3; ++i)
        fits &= (cache->vertices_a[i] < pair->a.polytope->vertex_count) &
                (cache->vertices_b[i] < pair->b.polytope->vertex_count);
    return fits;
}

bool axis_search(const CorePair *pair, TouchCache *cache, Axis *axis) {
    if (!cache_fits(pair, cache))
        *cache =
            (TouchCache){.axis = vec_dot(pair->position, pair->position) > 1e-12f ? pair->position : (Vec){0, 1, 0}};
    Search search;
    search.simplex.count = 0;
    bool is_warm = cache->vertex_count > 0;
    if (is_warm)
        resume(pair, cache, &search);
    else
        ascend_from(pair, cache->axis,
                    (SimplexPoint){.vertex_a = cache->vertices_a[0], .vertex_b = cache->vertices_b[0]}, &search);

    // A resting contact stays on the face that it has: no other can be better by more than the overlap.
    float trusted_overlap = is_warm && search.simplex.count == 3 ? pair->approach->slop : pair_tolerance(pair);
    if (search.best.separation < -trusted_overlap)
        try_faces(pair, &search);

    const SimplexPoint *lowest = &search.best.lowest;
    *axis = (Axis){precise_round(search.best.normal),
                   surface_separation(pair, &search.best),
                   lowest->vertex_a,
                   lowest->vertex_b,
                   {0, 0, 0}};
    *cache = (TouchCache){axis->normal, {(uint16_t)lowest->vertex_a}, {(uint16_t)lowest->vertex_b}, 0};
    if (is_out_of_reach(pair, &search.best))
        return false;

    Vec witness = {0, 0, 0};
    cache->vertex_count = search.simplex.count;
    for (uint32_t i = 0; i < search.simplex.count; ++i) {
        const SimplexPoint *point = &search.simplex.points[i];
        cache->vertices_a[i] = (uint16_t)point->vertex_a;
        cache->vertices_b[i] = (uint16_t)point->vertex_b;
        witness = vec_add_scaled(witness, core_vertex(&pair->b, point->vertex_b), (float)search.simplex.weights[i]);
    }
    axis->witness = vec_add(basis_apply(&pair->basis, witness), pair->position);
    return true;
}
