// One segment of a chain or a height field as a shape meets it, and what its neighbours do at its ends.
#pragma once

#include "geometry/2d/hull.h"
#include "geometry/2d/line.h"
#include "geometry/2d/touch_kinds.h"

// Angles with a smaller sine than this are put down to rounding.
#define FLAT_SINE 1e-4f

// Its ends are measured from a point near the shape, so that a contact far along a line is as precise as any.
typedef struct Segment {
    Edge edge;
    Vec tangent; // From the start to the end.
    Vec normal;  // On the side that the shape's centre is on.
    uint32_t number;
} Segment;

// Returns false if the scale has rounded the ends together.
static inline bool segment_init(Segment *segment, const Part *part, Vec origin, Vec centre) {
    Vec run = vec_sub(part->shape.corners[1], part->shape.corners[0]);
    float square = vec_dot(run, run);
    if (square < LEAST_SQUARE)
        return false;
    segment->edge = (Edge){vec_sub(part->shape.corners[0], origin), vec_sub(part->shape.corners[1], origin)};
    segment->tangent = vec_divide(run, float_sqrt(square));
    Vec left = left_of(segment->tangent);
    segment->normal = vec_dot(left, vec_sub(centre, segment->edge.start)) < 0 ? vec_negate(left) : left;
    segment->number = part->number;
    return true;
}

// The unit direction in which the line goes on from an end of a segment, or zero if it stops there.
static inline Vec segment_onward(const Segment *segment, const Shape *line, int end) {
    Link link = line_link(line->geometry, segment->number);
    if (link.beyond[end] == NONE)
        return vec_splat(0);
    Vec run = vec_sub(vec_mul(line_vertex(line->geometry, link.beyond[end]), line->scale),
                      vec_mul(line_vertex(line->geometry, link.ends[end]), line->scale));
    float square = vec_dot(run, run);
    return square < LEAST_SQUARE ? vec_splat(0) : vec_divide(run, float_sqrt(square));
}

// The sine of the angle by which the line rises from a segment's plane beyond an end, on the shape's side. It is -1
// where the line stops, or falls away by a right angle or more.
static inline float segment_rise(const Segment *segment, Vec onward, int end) {
    float rise = vec_dot(onward, segment->normal), ahead = vec_dot(onward, segment->tangent);
    return rise <= FLAT_SINE && (end ? ahead : -ahead) <= 0 ? -1 : rise;
}

// The point of a convex shape that is kept on its own side of a line. It is that of the core's area, where it has one.
static inline Vec core_centre(const Shape *shape) {
    if (shape->type == SHAPE_HULL)
        return vec_mul(shape_hull(shape)->solid.centre, shape->scale);
    return shape->type > SHAPE_HULL ? shape_solid(shape).centre : vec_splat(0);
}
