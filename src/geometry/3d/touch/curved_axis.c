// The search of axis.c, over the exact support functions of tapers and drums.
//
// On a curve each round only halves the error in the normal, and the error in separation goes as its square. So this
// works in doubles throughout, and goes on far beyond the tolerance: it is the normal that has to be right.
#include "geometry/3d/touch/axis.h"
#include "geometry/3d/touch/simplex.h"

enum { MAX_ITERATIONS = 64 };

// The error left in a separation, as a part of the curve's radius. The normal is then within 0.0005 rad.
#define PRECISION 1e-7

typedef struct Probe {
    Precise normal;
    Precise lowest; // Of the difference.
    Vec on_b;
    double separation; // Of the cores.
    bool is_out_of_reach;
} Probe;

typedef struct Search {
    const CorePair *pair;
    Precise axes[3], position; // Of b.
    double precision;
    uint32_t vertex_a, vertex_b; // The latest of a polytope.
    Probe best;
    Simplex simplex; // Its points' `vertex_b` are indices of places.
    Vec places[MAX_ITERATIONS + 1];
} Search;

ALWAYS_INLINE Precise precise_of(Quad a) { return (Precise){a[0], a[1], a[2]}; }
ALWAYS_INLINE Quad quad_of(Precise a) { return quad_from(precise_round(a)); }

// In the core's frame, for a unit direction.
ALWAYS_INLINE Precise farthest_point(const Core *core, Precise direction, uint32_t *vertex) {
    if (!core_is_curved(core)) {
        *vertex = core_support(core, quad_of(direction), *vertex);
        return precise_of(core_vertex(core, *vertex));
    }
    Precise bulge = {direction.x, core->kind == CORE_TAPER ? direction.y : 0, direction.z};
    double sine = precise_length(bulge), half = core->scale[1];
    int end = 2 * half * direction.y > ((double)core->end_radii[0] - core->end_radii[1]) * sine;
    Precise point = precise_scale(bulge, sine > 1e-100 ? core->end_radii[end] / sine : 0);
    point.y += end ? half : -half;
    return point;
}

static float surface_separation(const CorePair *pair, double separation) {
    return (float)separation - (pair->a.radius + pair->b.radius);
}

static Probe probe_axis(Search *search, Precise normal) {
    const CorePair *pair = search->pair;
    const Precise *axes = search->axes;
    Precise down = {-precise_dot(axes[0], normal), -precise_dot(axes[1], normal), -precise_dot(axes[2], normal)};
    Precise local = farthest_point(&pair->b, down, &search->vertex_b);
    Precise on_b = precise_add(precise_add(precise_scale(axes[0], local.x), precise_scale(axes[1], local.y)),
                               precise_add(precise_scale(axes[2], local.z), search->position));
    Precise lowest = precise_sub(on_b, farthest_point(&pair->a, normal, &search->vertex_a));
    double separation = precise_dot(normal, lowest);
    return (Probe){normal, lowest, precise_round(on_b), separation,
                   surface_separation(pair, separation) >= touch_reach(pair->approach, precise_round(normal))};
}

static void add_to_simplex(Search *search, const Probe *probe, uint32_t place) {
    search->places[place] = probe->on_b;
    search->simplex.points[search->simplex.count++] = (SimplexPoint){probe->lowest, 0, place};
}

// Improves on the best axis.
static void ascend(Search *search) {
    Simplex *simplex = &search->simplex;
    Probe *best = &search->best;
    double gap = 2 * search->pair->tolerance;
    simplex->count = 0;
    add_to_simplex(search, best, 0);
    for (uint32_t iteration = 1; iteration <= MAX_ITERATIONS && !best->is_out_of_reach; ++iteration) {
        double before = best->separation, shift = before < gap ? gap - before : 0;
        Precise normal = simplex_reduce(simplex, precise_scale(best->normal, -shift));
        if (precise_square(normal) == 0)
            return;
        Probe probe = probe_axis(search, normal);
        bool is_still = precise_dot(normal, best->normal) > 1 - 1e-9;
        bool is_nearest = precise_dot(normal, simplex->points[0].position) - probe.separation <= search->precision;
        if (probe.separation > before || is_nearest || probe.is_out_of_reach)
            *best = probe;
        if (is_nearest && (shift == 0 || is_still || (before > 0 && probe.separation < before + search->precision)))
            return;
        if (!is_nearest && iteration < MAX_ITERATIONS)
            add_to_simplex(search, &probe, iteration);
    }
}

// One of the two cores, where it stands.
typedef struct Placed {
    const Core *core;
    Bundle rotation;
    Quad position;
    float outward; // 1 if its own normals point from a to b, else -1.
} Placed;

static void try_rival(Search *search, Quad direction, Probe *rival) {
    if (quad_dot(direction, direction) < 1e-24f)
        return;
    Probe probe = probe_axis(search, precise_unit(precise_of(direction)));
    if (probe.separation > rival->separation)
        *rival = probe;
}

// Tries a core's faces, or its ends and the side that is towards the other.
static void try_own_normals(Search *search, const Placed *own, const Placed *other, Probe *rival) {
    const Core *core = own->core;
    if (core_is_curved(core)) {
        Quad along = own->rotation.y * own->outward, apart = (other->position - own->position) * own->outward;
        Quad level = apart - along * quad_dot(apart, along);
        level = quad_length(level) > 1e-6f * core->size ? level / quad_length(level) : own->rotation.x;
        try_rival(search, along, rival);
        try_rival(search, -along, rival);
        try_rival(search, level * (2 * core->scale[1]) + along * (core->end_radii[0] - core->end_radii[1]), rival);
    } else if (core->kind >= CORE_BOX) {
        const Polytope *polytope = core->polytope;
        for (const HullFace *face = polytope->faces; face < polytope->faces + polytope->face_count; ++face)
            try_rival(search, bundle_apply(own->rotation, core_normal(core, face)) * own->outward, rival);
    }
}

// Tries the normals across a curved core's axis and each edge of the other's silhouette, as seen along that axis.
static void try_crossings(Search *search, const Placed *curved, const Placed *other, Probe *rival) {
    const Core *core = other->core;
    Quad along = curved->rotation.y;
    if (core_is_curved(core) || core->kind < CORE_BOX) {
        try_rival(search, quad_cross(along, other->rotation.y), rival);
        try_rival(search, quad_cross(other->rotation.y, along), rival);
        return;
    }
    const Polytope *polytope = core->polytope;
    Quad local = bundle_apply(bundle_transpose(other->rotation), along), sight = core_unstretch(core, local);
    for (uint32_t vertex = 0; vertex < polytope->vertex_count; ++vertex) {
        uint32_t end = polytope->first_spoke[vertex + 1];
        for (uint32_t spoke = polytope->first_spoke[vertex], before = end - 1; spoke < end; before = spoke++) {
            if (quad_dot(quad_from(polytope->faces[polytope->spokes[spoke].face].normal), sight) <= 0 ||
                quad_dot(quad_from(polytope->faces[polytope->spokes[before].face].normal), sight) > 0)
                continue;
            Quad edge = core_vertex(core, polytope->spokes[spoke].vertex) - core_vertex(core, vertex);
            try_rival(search, bundle_apply(other->rotation, quad_cross(edge, local)) * other->outward, rival);
        }
    }
}

// The ascent can end on the far side of a thin core that the other is not even touching. The plain walk towards a fixed
// target cannot: it comes nearer in each round until it finds a gap, or has the target inside. Returns which.
static bool walk_to_gap(Search *search, Precise target, Probe *rival) {
    Simplex simplex = {.points = {{search->best.lowest, 0, 0}}, .count = 1};
    double nearest = DBL_MAX;
    for (int iteration = 0; iteration < MAX_ITERATIONS; ++iteration) {
        Precise normal = simplex_reduce(&simplex, target);
        double distance = precise_dot(normal, precise_sub(simplex.points[0].position, target));
        if (distance >= nearest || distance <= search->precision)
            return false;
        nearest = distance;
        Probe probe = probe_axis(search, normal);
        *rival = probe.separation > rival->separation ? probe : *rival;
        if (probe.separation > precise_dot(normal, target))
            return true;
        simplex.points[simplex.count++] = (SimplexPoint){probe.lowest, 0, 0};
    }
    return false;
}

// An overlap has many ways out, and the ascent finds only the nearest to where it began. Returns whether one is better.
static bool find_rival(Search *search) {
    const CorePair *pair = search->pair;
    Placed a = {&pair->a, {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}, {0, 0, 0, 0}, 1};
    Placed b = {&pair->b, pair->rotation, pair->position, -1};
    double least = search->best.separation + pair->tolerance;
    Probe rival = {.separation = least};
    try_own_normals(search, &a, &b, &rival);
    try_own_normals(search, &b, &a, &rival);
    if (rival.separation < -pair->approach->slop) {
        bool is_a = core_is_curved(&pair->a);
        try_crossings(search, is_a ? &a : &b, is_a ? &b : &a, &rival);
        // Cores that only just overlap have a gap once they are drawn a little apart.
        if (!walk_to_gap(search, (Precise){0, 0, 0}, &rival))
            walk_to_gap(search, precise_of(pair_centres_apart(pair) * -0.0625f), &rival);
    }
    if (rival.separation > least)
        search->best = rival;
    return rival.separation > least;
}

static float curve_radius(const Core *core) { return core_is_curved(core) ? core->scale[0] : 0; }

bool curved_axis_search(const CorePair *pair, bool is_warm, Axis *axis) {
    Search search;
    search.pair = pair;
    search.axes[0] = precise_of(pair->rotation.x);
    search.axes[1] = precise_of(pair->rotation.y);
    search.axes[2] = precise_of(pair->rotation.z);
    search.position = precise_of(pair->position);
    search.precision = PRECISION * (curve_radius(&pair->a) + curve_radius(&pair->b));
    search.vertex_a = axis->vertex_a;
    search.vertex_b = axis->vertex_b;
    search.best = probe_axis(&search, precise_unit(precise_of(axis->normal)));
    ascend(&search);
    const Probe *best = &search.best;
    if (best->separation < -(is_warm ? pair->approach->slop : pair->tolerance) && find_rival(&search))
        ascend(&search);

    *axis = (Axis){quad_of(best->normal), quad_splat(0), surface_separation(pair, best->separation), search.vertex_a,
                   search.vertex_b};
    if (best->is_out_of_reach)
        return false;
    for (uint32_t i = 0; i < search.simplex.count; ++i)
        axis->witness += quad_from(search.places[search.simplex.points[i].vertex_b]) * (float)search.simplex.weights[i];
    return true;
}
