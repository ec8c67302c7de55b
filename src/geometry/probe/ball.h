// Casts a ball or a ray at the common shapes in closed form.
#pragma once

#include "geometry/probe/impact.h"

#include GEOMETRY_FILE(probe, facet.h)

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }

// A path past a box, mirrored so that it rises on every axis.
typedef struct BoxPath {
    double start[DIMENSION], speed[DIMENSION], pace[DIMENSION], half[DIMENSION], sign[DIMENSION];
} BoxPath;

// Goes on from the time at which the ball enters the box grown square.
Verdict ball_round_corners(const BoxPath *path, double radius, double time, float limit, Impact *impact)
    PER_DIMENSION(ball_round_corners);

// The radius is the ball's and the shape's together. A ball and a capsule are boxes with no width.
ALWAYS_INLINE Verdict ball_cast_box(const Ball *ball, double radius, Vec half_extents, float limit, Impact *impact) {
    BoxPath path;
    double enter = 0, leave = NEVER;
    int face = 0;
    UNROLLED(3)
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double motion = vec_axis(ball->motion, axis), sign = __builtin_copysign(1, motion);
        double start = sign * vec_axis(ball->centre, axis), half = vec_axis(half_extents, axis);
        double pace = 1 / greater(sign * motion, 1e-100), near = (-half - radius - start) * pace;
        face = near > enter ? axis : face;
        enter = greater(near, enter);
        // The addition keeps a path that runs along a face from leaving at once.
        leave = lesser((half + radius - start + 1e-50) * pace, leave);
        path.start[axis] = start, path.speed[axis] = sign * motion, path.pace[axis] = pace;
        path.half[axis] = half, path.sign[axis] = sign;
    }
    if (enter > leave * (1 + 1e-15) || is_beyond(enter, limit))
        return BALL_MISSES;
    if (radius >= LEAST_RADIUS)
        return ball_round_corners(&path, radius, enter, limit, impact);
    float normal[DIMENSION];
    UNROLLED(3)
    for (int axis = 0; axis < DIMENSION; ++axis)
        normal[axis] = (float)(axis == face) * (float)-path.sign[axis] + 0.0f;
    *impact = (Impact){(float)enter, vec_from_axes(normal)};
    return enter > 0 ? BALL_HITS : BALL_OVERLAPS;
}

Verdict ball_cast_hull(const Ball *ball, double radius, const Shape *shape, float limit, Impact *impact)
    PER_DIMENSION(ball_cast_hull);

// Members that a type does not use are zero.
static inline Vec box_core(const Shape *shape) {
    Vec half_extents = shape->half_extents;
    half_extents.y += shape->half_height;
    return half_extents;
}

ALWAYS_INLINE Verdict ball_cast(const Ball *ball, const Shape *shape, float limit, Impact *impact) {
    double radius = (double)ball->radius + shape->radius;
    switch (shape->type) {
    case SHAPE_BALL:
    case SHAPE_CAPSULE:
    case SHAPE_BOX:
        return ball_cast_box(ball, radius, box_core(shape), limit, impact);
    case SHAPE_HULL:
        return ball_cast_hull(ball, radius, shape, limit, impact);
    case SHAPE_FACET:
        return radius < LEAST_RADIUS ? ray_cast_facet(ball, shape->corners, limit, impact)
                                     : ball_cast_facet(ball, radius, shape->corners, limit, impact);
    default:
        return BALL_UNDECIDED;
    }
}

// Of a ball that hits or overlaps.
static inline Finding ball_finding(const Ball *ball, Verdict verdict, const Impact *impact) {
    if (verdict == BALL_OVERLAPS)
        return (Finding){.overlaps = true};
    Vec centre = vec_add_scaled(ball->centre, ball->motion, impact->fraction);
    Vec point = vec_add_scaled(centre, impact->normal, -ball->radius);
    return (Finding){impact->fraction, point, point, impact->normal, {0}, false};
}
