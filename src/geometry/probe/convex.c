// Distances and casts between any two convex shapes, from their supports alone.
//
// The cores overlap when b's position is in the set of differences between a point of a and a point of b, turned but
// not moved. So one search for that set's nearest point to a target (Gilbert, Johnson and Keerthi, 1988) serves for
// all: a cast moves the target. It works in doubles, since a speck may lie on a floor a thousand kilometres wide.
#include "geometry/beam.h"
#include "geometry/probe/faces.h"
#include "geometry/probe/pair.h"
#include "geometry/probe/simplex.h"

enum { MAX_SEARCH_STEPS = 64, MAX_CAST_STEPS = 48, MAX_WAY_OUT_STEPS = 8 };

typedef struct Difference {
    const ShapePair *pair;
    Precise position;
    double radius;
    double tolerance; // A gap below this is none.
    Corners corners;
} Difference;

// The distance from the set to a target is between the two bounds.
typedef struct Gap {
    double least, most;
    Precise normal; // Zero when the target is in the set.
} Gap;

static Corner support(const ShapePair *pair, Precise unit) {
    Vec direction = precise_round(unit), on_a = shape_support(pair->a, direction);
    if (pair->b->type == SHAPE_BALL)
        return (Corner){precise_from(on_a), on_a};
    Vec on_b = shape_support(pair->b, rot_unapply(pair->pose.rotation, vec_negate(direction)));
    return (Corner){precise_between(rot_apply(pair->pose.rotation, on_b), on_a), on_a};
}

// Supports on a curve are rounded to floats, and closer ones than this allows would give normals of noise.
static double curve_tolerance(const Shape *shape) {
    bool is_curved = shape->type == SHAPE_TAPER || shape->type == SHAPE_DRUM;
    return is_curved ? 2e-7 * float_max(shape->end_radii[0], shape->end_radii[1]) : 0;
}

static void difference_init(Difference *difference, const ShapePair *pair) {
    difference->pair = pair;
    difference->position = precise_from(pair->pose.position);
    difference->radius = (double)pair->a->radius + pair->b->radius;
    double length = precise_length(difference->position);
    Corner first = support(pair, length > 0 ? precise_scale(difference->position, 1 / length) : (Precise){1, 0, 0});
    difference->corners.at[0] = first;
    difference->corners.count = 1;
    difference->tolerance = 1e-10 + 1e-14 * (length + precise_length(first.point)) + 1e-9 * difference->radius +
                            curve_tolerance(pair->a) + curve_tolerance(pair->b);
}

// Goes on from the corners that the last search left. It gives up once the target is known to be beyond `enough`.
static Gap search(Difference *difference, Precise target, double enough) {
    Corners *corners = &difference->corners;
    Precise offset = corners_reduce(corners, target);
    Gap gap = {.least = -DBL_MAX};
    for (int step = 0;; ++step) {
        gap.most = precise_length(offset);
        if (gap.most <= difference->tolerance)
            return (Gap){0};
        gap.normal = precise_scale(offset, 1 / gap.most);
        Corner next = support(difference->pair, gap.normal);
        gap.least = precise_dot(gap.normal, precise_sub(target, next.point));
        if (gap.least > enough || gap.most - gap.least <= 0.5 * difference->tolerance + 1e-12 * gap.most ||
            step == MAX_SEARCH_STEPS)
            return gap;
        Corners trial = *corners;
        trial.at[trial.count++] = next;
        offset = corners_reduce(&trial, target);
        if (precise_length(offset) >= gap.most)
            return gap;
        *corners = trial;
    }
}

static Precise nearest_on_a(const Corners *corners) {
    Precise point = {0};
    for (uint32_t i = 0; i < corners->count; ++i)
        point = precise_add_scaled(point, precise_from(corners->at[i].on_a), corners->weights[i]);
    return point;
}

// How far b must move along a unit vector for the cores to part.
static double depth_along(const ShapePair *pair, Precise unit) {
    return precise_dot(unit, precise_sub(support(pair, unit).point, precise_from(pair->pose.position)));
}

// The faces of a and then those of b, with normals from a towards b.
static Precise pair_face(const ShapePair *pair, uint32_t face) {
    uint32_t of_a = face_count(pair->a);
    Precise normal = face < of_a ? face_normal(pair->a, face) : face_normal(pair->b, face - of_a);
    if (precise_square(normal) == 0)
        return (Precise){0, 1, 0};
    normal = precise_unit(normal);
    return face < of_a ? normal : precise_from(rot_apply(pair->pose.rotation, vec_negate(precise_round(normal))));
}

typedef struct WayOut {
    Precise normal;
    double depth;
} WayOut;

static bool try_way(const ShapePair *pair, Precise direction, WayOut *best) {
    direction = precise_from(precise_round(precise_scale(direction, 1 / (precise_length(direction) + 1e-100))));
    if (precise_square(direction) < 0.5)
        return false;
    double depth = depth_along(pair, direction);
    if (depth >= best->depth)
        return false;
    *best = (WayOut){direction, depth};
    return true;
}

// Where edges cross and barely overlap, the way out is square to a side of the last simplex.
static void try_sides(const ShapePair *pair, const Corners *corners, WayOut *best) {
    for (uint32_t i = 0; i < corners->count && corners->count > 1; ++i) {
        Precise from = corners->at[i].point, edge = precise_sub(corners->at[(i + 1) % corners->count].point, from);
        Precise other = {0, 0, 1};
        if (corners->count > 2 && DIMENSION > 2)
            other = precise_sub(corners->at[(i + 2) % corners->count].point, from);
        Precise normal = precise_cross(edge, other);
        try_way(pair, normal, best);
        try_way(pair, precise_scale(normal, -1), best);
    }
}

// Starts from the best of the likely directions. The normal at the nearest point to a target just outside the set is
// never a worse one, so repeating that ends at a direction that is better than all near it.
static Precise way_out(Difference *difference) {
    const ShapePair *pair = difference->pair;
    WayOut best = {{0, 1, 0}, DBL_MAX};
    for (uint32_t face = 0; face < face_count(pair->a) + face_count(pair->b); ++face)
        try_way(pair, pair_face(pair, face), &best);
    try_sides(pair, &difference->corners, &best);
    try_way(pair, difference->position, &best);
    try_way(pair, (Precise){difference->position.x, 0, difference->position.z}, &best);
    try_way(pair, (Precise){1, 0, 0}, &best);
    for (int step = 0; step < MAX_WAY_OUT_STEPS; ++step) {
        double beyond = best.depth + double_abs(best.depth) / 16 + 1024 * difference->tolerance;
        difference->corners.at[0] = support(pair, best.normal);
        difference->corners.count = 1;
        Gap gap = search(difference, precise_add_scaled(difference->position, best.normal, beyond), DBL_MAX);
        if (!try_way(pair, gap.normal, &best))
            break;
    }
    return best.normal;
}

bool convex_gap(const ShapePair *pair, float limit, bool wants_normal, Finding *finding) {
    Difference difference;
    difference_init(&difference, pair);
    double enough = (limit + difference.radius) * 1.001 + 1e-3 + FRAME_ROUNDING * precise_length(difference.position);
    Gap gap = search(&difference, difference.position, enough);
    double apart = gap.most - difference.radius;
    finding->overlaps = apart <= difference.tolerance;
    finding->distance = finding->overlaps ? 0 : (float)apart;
    if (finding->distance > limit)
        return false;

    // In overlap, the point that divides the gap between the cores as the radii do is in both shapes.
    double rise =
        finding->overlaps && gap.most > 0 ? gap.most * pair->a->radius / (difference.radius + 1e-100) : pair->a->radius;
    Precise point = precise_add_scaled(nearest_on_a(&difference.corners), gap.normal, rise);
    finding->point_a = precise_round(point);
    finding->point_b = precise_round(precise_add_scaled(point, gap.normal, finding->overlaps ? 0 : apart));
    bool is_unsure = gap.most <= 64 * difference.tolerance;
    finding->normal = precise_round(is_unsure && wants_normal ? way_out(&difference) : gap.normal);
    return true;
}

// Each step goes as far as the plane that parts the shapes, which is Newton's method on a convex distance.
bool convex_cast(const ShapePair *pair, Vec motion, float limit, Finding *finding) {
    Difference difference;
    difference_init(&difference, pair);
    Precise path = precise_from(motion), normal = {0};
    double fraction = 0;
    for (int step = 0; step < MAX_CAST_STEPS; ++step) {
        Gap gap = search(&difference, precise_add_scaled(difference.position, path, fraction), DBL_MAX);
        if (step == 0 || gap.most > 64 * difference.tolerance)
            normal = gap.normal;
        bool touches = gap.most - difference.radius <= difference.tolerance;
        finding->overlaps = touches && step == 0;
        if (touches)
            break;
        double closing = -precise_dot(gap.normal, path), clear = gap.least - difference.radius;
        if (closing <= 0)
            return false;
        if (clear <= 0)
            break;
        normal = gap.normal;
        fraction += clear / closing;
        if (fraction > FLT_MAX || (float)fraction > limit)
            return false;
    }
    finding->distance = (float)fraction;
    finding->normal = precise_round(normal);
    finding->point_a = precise_round(precise_add_scaled(nearest_on_a(&difference.corners), normal, pair->a->radius));
    finding->point_b = finding->point_a;
    return true;
}

bool convex_slides(const ShapePair *pair, Vec motion, const Probe *probe) {
    // How b would sink under a face's plane after it has passed a does not matter.
    Precise path = precise_from(motion);
    double past = (depth_along(pair, precise_unit(path)) + pair->a->radius + pair->b->radius) / precise_length(path);
    Probe passing = {.skin = probe->skin, .way = float_clamp((float)past, 0, probe->way)};
    for (uint32_t face = 0; face < face_count(pair->a) + face_count(pair->b); ++face) {
        Precise normal = pair_face(pair, face);
        double depth = depth_along(pair, normal) + pair->a->radius + pair->b->radius;
        if (runs_along(precise_round(normal), depth, motion, &passing))
            return true;
    }
    return false;
}
