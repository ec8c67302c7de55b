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
    bool is_out_of_reach;
} Probe;

typedef struct Search {
    Simplex simplex;
    Probe best;
} Search;

ALWAYS_INLINE SimplexPoint difference_point(const CorePair *pair, uint32_t vertex_a, uint32_t vertex_b) {
    Quad on_a = core_vertex(&pair->a, vertex_a), on_b = pair_vertex_b(pair, vertex_b);
    return (SimplexPoint){precise_between(quad_vec(on_a), quad_vec(on_b)), vertex_a, vertex_b};
}

static float surface_separation(const CorePair *pair, double separation) {
    return (float)separation - (pair->a.radius + pair->b.radius);
}

ALWAYS_INLINE Probe probe_axis(const CorePair *pair, Precise normal, const SimplexPoint *near) {
    Quad direction = quad_from(precise_round(normal));
    SimplexPoint lowest = difference_point(pair, core_support(&pair->a, direction, near->vertex_a),
                                           pair_lowest_b(pair, direction, near->vertex_b));
    double separation = precise_dot(normal, lowest.position);
    float reach = touch_reach(pair->approach, quad_vec(direction));
    return (Probe){normal, lowest, separation, surface_separation(pair, separation) >= reach};
}

// How far the difference reaches below the simplex.
static double shortfall(const Simplex *simplex, const Probe *probe) {
    return precise_dot(probe->normal, simplex->points[0].position) - probe->separation;
}

// Improves on the best axis, whose lowest point is in the simplex already.
static void ascend(const CorePair *pair, Search *search) {
    double gap = 2 * pair->tolerance, precision = gap / 16;
    Simplex *simplex = &search->simplex;
    Probe probe = search->best;
    for (int iteration = 0; iteration < MAX_ITERATIONS; ++iteration) {
        double before = search->best.separation, shift = before < gap ? gap - before : 0;
        Precise normal = simplex_reduce(simplex, precise_scale(search->best.normal, -shift));
        if (precise_square(normal) == 0)
            return;
        bool is_still = precise_dot(normal, search->best.normal) > 1 - 1e-14;
        probe = is_still ? search->best : probe_axis(pair, normal, &probe.lowest);

        bool is_nearest = shortfall(simplex, &probe) <= precision;
        if (probe.separation > before || is_nearest || probe.is_out_of_reach)
            search->best = probe;
        if (probe.is_out_of_reach)
            return;
        if (is_nearest && (shift == 0 || is_still || (before > 0 && probe.separation < before + precision)))
            return;
        if (!is_nearest && iteration + 1 < MAX_ITERATIONS)
            simplex->points[simplex->count++] = probe.lowest;
    }
}

static void ascend_from(const CorePair *pair, Vec axis, SimplexPoint near, Search *search) {
    search->best = probe_axis(pair, precise_unit(precise_from(axis)), &near);
    if (search->best.is_out_of_reach)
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
    if (search->best.is_out_of_reach || shortfall(simplex, &search->best) <= pair->tolerance / 8)
        return;
    simplex->points[simplex->count++] = search->best.lowest;
    ascend(pair, search);
}

// A normal that is better than any so far.
typedef struct Rival {
    Quad normal;
    float separation;
} Rival;

// Returns whether a face of `own` beats the rival, and takes its place. All is in own's frame, where the other core has
// the rotation and position given, and `lowest` is the vertex that is likeliest to rule a face out.
static bool find_better_face(const Core *own, const Core *other, Bundle rotation, Quad position, uint32_t lowest,
                             Rival *rival) {
    bool found = false;
    Bundle inverse = bundle_transpose(rotation);
    Quad known = bundle_apply(rotation, core_vertex(other, lowest)) + position;
    for (const HullFace *face = own->polytope->faces; face < own->polytope->faces + own->polytope->face_count; ++face) {
        Quad normal = quad_from(face->normal);
        float offset = face->offset;
        if (own->kind != CORE_POLYTOPE) {
            normal = core_normal(own, face);
            offset = quad_dot(normal, core_vertex(own, own->polytope->corners[face->first]));
        }
        if (quad_dot(normal, known) - offset <= rival->separation)
            continue;
        lowest = core_support(other, bundle_apply(inverse, -normal), lowest);
        float separation = quad_dot(normal, bundle_apply(rotation, core_vertex(other, lowest)) + position) - offset;
        if (separation > rival->separation) {
            *rival = (Rival){normal, separation};
            found = true;
        }
    }
    return found;
}

// The same for the axes across a segment and the edges of `a`. Only an edge of a's silhouette, as seen along the
// segment, can give one.
static bool find_better_edge(const CorePair *pair, Rival *rival) {
    const Polytope *polytope = pair->a.polytope;
    Quad along = pair->rotation.y, sight = pair->a.kind == CORE_STRETCHED ? core_unstretch(&pair->a, along) : along;
    bool found = false;
    for (uint32_t vertex = 0; vertex < polytope->vertex_count; ++vertex) {
        uint32_t end = polytope->first_spoke[vertex + 1];
        for (uint32_t spoke = polytope->first_spoke[vertex], before = end - 1; spoke < end; before = spoke++) {
            float left = quad_dot(quad_from(polytope->faces[polytope->spokes[spoke].face].normal), sight);
            float right = quad_dot(quad_from(polytope->faces[polytope->spokes[before].face].normal), sight);
            if (left <= 0 || right >= 0)
                continue;
            Quad start = core_vertex(&pair->a, vertex);
            Quad across = quad_cross(core_vertex(&pair->a, polytope->spokes[spoke].vertex) - start, along);
            float length = quad_length(across), height = quad_dot(across, pair->position - start);
            if (length > 1e-12f && height > rival->separation * length) {
                *rival = (Rival){across / length, height / length};
                found = true;
            }
        }
    }
    return found;
}

// The same for the axes across the edges of `own` and those of a triangle, in own's frame. A long shape that lies over
// a triangle's rim may have its centre on the far side of the plane, and the ascent then starts, and stays, on that
// side.
static bool find_better_rim(const Core *own, const Quad corners[3], Rival *rival) {
    const Polytope *polytope = own->polytope;
    bool found = false;
    for (uint32_t i = 0; i < 3; ++i) {
        Quad along = corners[(i + 1) % 3] - corners[i];
        Quad sight = own->kind == CORE_STRETCHED ? core_unstretch(own, along) : along;
        for (uint32_t vertex = 0; vertex < polytope->vertex_count; ++vertex) {
            uint32_t end = polytope->first_spoke[vertex + 1];
            for (uint32_t spoke = polytope->first_spoke[vertex], before = end - 1; spoke < end; before = spoke++) {
                if (quad_dot(quad_from(polytope->faces[polytope->spokes[spoke].face].normal), sight) <= 0 ||
                    quad_dot(quad_from(polytope->faces[polytope->spokes[before].face].normal), sight) > 0)
                    continue;
                Quad start = core_vertex(own, vertex);
                Quad across = quad_cross(core_vertex(own, polytope->spokes[spoke].vertex) - start, along);
                float length = quad_length(across);
                float height =
                    float_min(quad_dot(across, corners[i] - start), quad_dot(across, corners[(i + 2) % 3] - start));
                if (length > 1e-12f && height > rival->separation * length) {
                    *rival = (Rival){across / length, height / length};
                    found = true;
                }
            }
        }
    }
    return found;
}

static bool try_rims(const CorePair *pair, Rival *rival) {
    Quad corners[3];
    if (!core_is_facet(&pair->a)) {
        for (uint32_t i = 0; i < 3; ++i)
            corners[i] = pair_vertex_b(pair, i);
        return find_better_rim(&pair->a, corners, rival);
    }
    for (uint32_t i = 0; i < 3; ++i)
        corners[i] = bundle_apply(pair->inverse, core_vertex(&pair->a, i) - pair->position);
    bool found = find_better_rim(&pair->b, corners, rival);
    if (found)
        rival->normal = bundle_apply(pair->rotation, -rival->normal);
    return found;
}

// The overlap that is put down to resting, in which another axis is not worth looking for. A lone facet has no depth to
// rest in: the least overlap along one axis may be a gap along another.
static float resting_overlap(const CorePair *pair) {
    const Approach *approach = pair->approach;
    return approach->a->type == SHAPE_FACET || approach->b->type == SHAPE_FACET ? pair->tolerance : approach->slop;
}

// An overlap has many ways out, and the ascent finds only the nearest to where it began.
static void try_rivals(const CorePair *pair, Search *search) {
    SimplexPoint near = search->best.lowest;
    Rival rival = {.separation = (float)search->best.separation + pair->tolerance};
    bool found = find_better_face(&pair->a, &pair->b, pair->rotation, pair->position, near.vertex_b, &rival);
    if (pair->b.kind == CORE_SEGMENT)
        found |= find_better_edge(pair, &rival);
    Quad position_a = bundle_apply(pair->inverse, -pair->position);
    if (pair->b.kind >= CORE_BOX &&
        find_better_face(&pair->b, &pair->a, pair->inverse, position_a, near.vertex_a, &rival)) {
        rival.normal = bundle_apply(pair->rotation, -rival.normal);
        found = true;
    }
    bool has_facet = core_is_facet(&pair->a) || core_is_facet(&pair->b);
    if (has_facet && pair->b.kind >= CORE_BOX && rival.separation < -resting_overlap(pair))
        found |= try_rims(pair, &rival);
    if (found) {
        search->simplex.count = 0;
        ascend_from(pair, quad_vec(rival.normal), near, search);
    }
}

static bool cache_fits(const CorePair *pair, const TouchCache *cache) {
    const uint16_t *a = cache->vertices_a, *b = cache->vertices_b;
    return uint_max(a[0], uint_max(a[1], a[2])) < pair->a.polytope->vertex_count &&
           uint_max(b[0], uint_max(b[1], b[2])) < pair->b.polytope->vertex_count && cache->vertex_count <= 3 &&
           vec_dot(cache->axis, cache->axis) > 0.5f;
}

// A facet may be far from its origin, and has two sides that a search cannot get between.
static Vec cold_axis(const CorePair *pair) {
    if (core_is_facet(&pair->a) || core_is_facet(&pair->b))
        return pair_first_axis(pair);
    return quad_length(pair->position) > 1e-6f ? quad_vec(pair->position) : (Vec){0, 1, 0};
}

// Keeps the simplex for next time, and returns its nearest point's place on b.
static Quad remember(const CorePair *pair, const Simplex *simplex, TouchCache *cache) {
    Quad witness = quad_splat(0);
    cache->vertex_count = simplex->count;
    for (uint32_t i = 0; i < simplex->count; ++i) {
        cache->vertices_a[i] = (uint16_t)simplex->points[i].vertex_a;
        cache->vertices_b[i] = (uint16_t)simplex->points[i].vertex_b;
        witness += core_vertex(&pair->b, simplex->points[i].vertex_b) * (float)simplex->weights[i];
    }
    return bundle_apply(pair->rotation, witness) + pair->position;
}

bool axis_search(const CorePair *pair, TouchCache *cache, Axis *axis) {
    if (!cache_fits(pair, cache))
        *cache = (TouchCache){.axis = cold_axis(pair)};
    Search search;
    search.simplex.count = 0;
    bool is_warm = cache->vertex_count > 0;
    if (is_warm)
        resume(pair, cache, &search);
    else
        ascend_from(pair, cache->axis,
                    (SimplexPoint){.vertex_a = cache->vertices_a[0], .vertex_b = cache->vertices_b[0]}, &search);

    // A resting contact stays on the face that it has: no other can be better by more than the overlap.
    const Probe *best = &search.best;
    if (best->separation < -pair->tolerance &&
        (!is_warm || search.simplex.count < 3 || best->separation < -resting_overlap(pair)))
        try_rivals(pair, &search);

    uint32_t vertex_a = best->lowest.vertex_a, vertex_b = best->lowest.vertex_b;
    *cache = (TouchCache){precise_round(best->normal), {(uint16_t)vertex_a}, {(uint16_t)vertex_b}, 0};
    *axis =
        (Axis){quad_from(cache->axis), quad_splat(0), surface_separation(pair, best->separation), vertex_a, vertex_b};
    if (!best->is_out_of_reach)
        axis->witness = remember(pair, &search.simplex, cache);
    return !best->is_out_of_reach;
}
