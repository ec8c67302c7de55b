// Sweeps a convex shape against a mesh or a height field, and makes sure that its centre never gets through.
#include "geometry/3d/precise.h"
#include "geometry/3d/touch/feature.h"
#include "geometry/3d/touch/triangle.h"
#include "geometry/advance.h"
#include "geometry/centre_guard.h"
#include "geometry/surface.h"

typedef struct Sweeper {
    Surface obstacle;
    Passage passage; // With the shape's origin at zero to start with.
    Vec origin;      // Of that frame, in the obstacle's.
    CorePair pair;   // Only b is used.
    Vec centre;
    float reach; // From the pivot.
    uint32_t lowest;
    float span;  // The limit at first.
    float limit; // And so far.
} Sweeper;

// Whether the triangle's plane alone shows the passage to be free, as it does for most of a floor.
static bool stays_in_front(Sweeper *sweeper, const Triangle *triangle) {
    const Passage *passage = &sweeper->passage;
    float centre_height = quad_dot(quad_from(sweeper->centre) - triangle->corners[0], triangle->normal);
    int side = centre_height < 0;
    Quad normal = side ? -triangle->normal : triangle->normal;
    Quad lowest = pair_lowest_point_b(&sweeper->pair, normal, &sweeper->lowest);
    float depth = passage->shape->radius - quad_dot(normal, lowest - triangle->corners[0]);
    float rate = quad_length(quad_cross(quad_from(passage->turn), normal)) * sweeper->reach -
                 quad_dot(quad_from(passage->motion), normal);
    float fall = float_max(rate, 0) * sweeper->limit;
    if (depth + fall < passage->depth)
        return true;
    // A shape that has sunk into smooth ground already must not be stopped by the inner edges ahead of it.
    if (depth <= passage->depth - 0.5f * float_min(passage->slop, passage->depth) ||
        fall >= 0.5f * float_abs(centre_height))
        return false;
    TriangleEdges edges = surface_edges(sweeper->obstacle, triangle->index);
    return is_gentle(edges.lean[side]);
}

// The part of the way from one point to another at which the line meets the triangle, or more than 1.
//
// The line must pass all three edges on the same hand. One that is within rounding of an edge counts for both
// triangles there, so none gets between them, or between those round a corner.
static float crossing(const void *facet, Vec from, Vec to) {
    const Triangle *triangle = facet;
    Precise corners[3], path = precise_between(from, to);
    for (int i = 0; i < 3; ++i)
        corners[i] = precise_between(from, quad_vec(triangle->corners[i]));
    double sum = 0;
    bool is_left = true, is_right = true;
    for (int i = 0; i < 3; ++i) {
        double volume = precise_dot(path, precise_cross(corners[i], corners[(i + 1) % 3]));
        double scale = precise_square(path) * precise_square(corners[i]) * precise_square(corners[(i + 1) % 3]);
        bool is_on_edge = volume * volume <= 1e-28 * scale;
        is_left &= is_on_edge || volume > 0;
        is_right &= is_on_edge || volume < 0;
        sum += volume;
    }
    if (is_left == is_right)
        return FLT_MAX;
    double part = precise_dot(corners[0], precise_cross(corners[1], corners[2])) / sum;
    return part > 0 && part <= 1 ? (float)part : FLT_MAX;
}

static void sweep_triangle(void *context, uint32_t index, Quad a, Quad b, Quad c) {
    Sweeper *sweeper = context;
    Triangle triangle = triangle_from(index, a, b, c, quad_from(sweeper->origin));
    if (sweeper->limit == 0 || stays_in_front(sweeper, &triangle))
        return;
    sweeper->limit =
        sweep_convex(touch_triangle, &triangle, sweeper->obstacle.shape, &sweeper->passage, sweeper->limit);
    sweeper->limit =
        guard_centre(&sweeper->passage, sweeper->centre, sweeper->span, sweeper->limit, crossing, &triangle);
}

float sweep_surface(const Shape *obstacle, const Passage *passage, float limit) {
    const Shape *shape = passage->shape;
    Sweeper sweeper = {.obstacle = surface_of(obstacle),
                       .passage = *passage,
                       .origin = passage->start.position,
                       .reach = shape_reach(shape, transform_unapply(passage->start, passage->pivot)),
                       .span = limit,
                       .limit = limit};
    sweeper.passage.start.position = (Vec){0, 0, 0};
    sweeper.passage.pivot = vec_sub(passage->pivot, sweeper.origin);
    sweeper.centre = rot_apply(passage->start.rotation, shape_centre(shape));
    pair_place_b(&sweeper.pair, shape, sweeper.passage.start);

    surface_query(sweeper.obstacle, passage_bounds(passage, limit), sweep_triangle, &sweeper);
    return sweeper.limit;
}
