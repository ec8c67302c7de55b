// Sweeps a convex shape against a chain or a height field, and makes sure that its centre never gets through.
#include "geometry/2d/segment.h"
#include "geometry/advance.h"
#include "geometry/centre_guard.h"
#include "geometry/surface.h"

// The sine of 5 degrees. A lesser ridge is no corner to stop at.
#define GENTLE_SINE 0.087f

typedef struct Sweeper {
    const Shape *line;
    Passage passage; // With the shape's origin at zero to start with.
    Vec origin;      // Of that frame, in the line's.
    Vec centre;
    float swing; // The most that the turn moves any point of the core.
    float span;  // The limit at first.
    float limit; // And so far.
} Sweeper;

static bool is_gentle(const Sweeper *sweeper, const Segment *segment) {
    return segment_rise(segment, segment_onward(segment, sweeper->line, 0), 0) > -GENTLE_SINE &&
           segment_rise(segment, segment_onward(segment, sweeper->line, 1), 1) > -GENTLE_SINE;
}

// Whether the segment's plane alone shows the passage to be free, as it does for most of a floor.
static bool stays_in_front(const Sweeper *sweeper, const Segment *segment) {
    const Passage *passage = &sweeper->passage;
    Rot rotation = passage->start.rotation;
    Vec lowest = rot_apply(rotation, shape_support(passage->shape, vec_negate(rot_unapply(rotation, segment->normal))));
    float depth = passage->shape->radius - vec_dot(segment->normal, vec_sub(lowest, segment->edge.start));
    float fall = float_max(sweeper->swing - vec_dot(passage->motion, segment->normal), 0) * sweeper->limit;
    if (depth + fall < passage->depth)
        return true;
    // A shape that has sunk into smooth ground already must not be stopped by the joints ahead of it.
    float centre_height = vec_dot(segment->normal, vec_sub(sweeper->centre, segment->edge.start));
    return depth > passage->depth - 0.5f * float_min(passage->slop, passage->depth) && fall < 0.5f * centre_height &&
           is_gentle(sweeper, segment);
}

static double area_between(Vec from, Vec a, Vec b) {
    return ((double)a.x - from.x) * ((double)b.y - from.y) - ((double)a.y - from.y) * ((double)b.x - from.x);
}

// The part of the way from one point to another at which the path meets an edge, or more than 1. Two neighbours see
// their joint on the same hand of the path, so nothing gets between them.
static float crossing(const void *facet, Vec from, Vec to) {
    Edge edge = *(const Edge *)facet;
    double start = area_between(from, to, edge.start), end = area_between(from, to, edge.end);
    if (start == end || (start > 0 && end > 0) || (start < 0 && end < 0))
        return FLT_MAX;
    double part = area_between(from, edge.start, edge.end) / (end - start);
    return part > 0 && part <= 1 ? (float)part : FLT_MAX;
}

static void sweep_segment(void *context, const Part *part) {
    Sweeper *sweeper = context;
    Segment segment;
    if (sweeper->limit == 0 || !segment_init(&segment, part, sweeper->origin, sweeper->centre))
        return;
    if (!stays_in_front(sweeper, &segment)) {
        Shape alone = {.type = SHAPE_FACET, .corners = {segment.edge.start, segment.edge.end}};
        sweeper->limit = sweep_convex(touch_whole, NULL, &alone, &sweeper->passage, sweeper->limit);
    }
    sweeper->limit =
        guard_centre(&sweeper->passage, sweeper->centre, sweeper->span, sweeper->limit, crossing, &segment.edge);
}

float sweep_surface(const Shape *obstacle, const Passage *passage, float limit) {
    float reach = shape_reach(passage->shape, transform_unapply(passage->start, passage->pivot));
    Sweeper sweeper = {.line = obstacle,
                       .passage = *passage,
                       .origin = passage->start.position,
                       .centre = rot_apply(passage->start.rotation, core_centre(passage->shape)),
                       .swing = float_abs(passage->turn) * reach,
                       .span = limit,
                       .limit = limit};
    sweeper.passage.start.position = vec_splat(0);
    sweeper.passage.pivot = vec_sub(passage->pivot, sweeper.origin);
    Beam beam = beam_at(passage_bounds(passage, limit));
    shape_assembly(obstacle)->visit(obstacle, &beam, sweep_segment, &sweeper);
    return sweeper.limit;
}
