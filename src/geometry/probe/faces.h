// The flat faces of a convex shape's core.
#pragma once

#include "geometry/convex.h"

#include GEOMETRY_FILE(probe, faces.h)

static inline uint32_t face_count(const Shape *shape) {
    return shape->type == SHAPE_BOX    ? 2 * DIMENSION
           : shape->type == SHAPE_HULL ? hull_face_count(shape_hull(shape))
                                       : 2 * (shape->type == SHAPE_DRUM || shape->type == SHAPE_FACET);
}

// Outwards, and of any length. It is zero in a facet that has no extent.
static inline Precise face_normal(const Shape *shape, uint32_t face) {
    if (shape->type == SHAPE_HULL) {
        float normal[DIMENSION];
        for (int axis = 0; axis < DIMENSION; ++axis)
            normal[axis] = vec_axis(hull_face_normal(shape_hull(shape), face), axis) / vec_axis(shape->scale, axis);
        return precise_from(vec_from_axes(normal));
    }
    Precise axis = shape->type == SHAPE_FACET ? facet_cross(shape->corners)
                                              : precise_from(vec_unit(shape->type == SHAPE_BOX ? face / 2 : 1));
    return precise_scale(axis, face % 2 ? -1 : 1);
}
