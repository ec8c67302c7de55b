// Casts a ball or a ray at the common shapes in closed form.
#pragma once

#include "geometry/probe/impact.h"

#include GEOMETRY_FILE(probe, facet.h)

// The radius is the ball's and the shape's together. A ball and a capsule are boxes with no width.
Verdict ball_cast_box(const Ball *ball, double radius, Vec half_extents, float limit, Impact *impact)
    PER_DIMENSION(ball_cast_box);
Verdict ball_cast_hull(const Ball *ball, double radius, const Shape *hull, float limit, Impact *impact)
    PER_DIMENSION(ball_cast_hull);

ALWAYS_INLINE Verdict ball_cast(const Ball *ball, const Shape *shape, float limit, Impact *impact) {
    double radius = (double)ball->radius + shape->radius;
    switch (shape->type) {
    case SHAPE_BALL:
    case SHAPE_CAPSULE:
        return ball_cast_box(ball, radius, vec_scale(vec_unit(1), shape->half_height), limit, impact);
    case SHAPE_BOX:
        return ball_cast_box(ball, radius, shape->half_extents, limit, impact);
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
