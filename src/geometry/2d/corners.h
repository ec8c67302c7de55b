// The corners of a convex 2D shape's core, for code that is the same in both dimensions.
#pragma once

#include "geometry/2d/hull.h"

enum { MAX_SPARE_CORNERS = 4 };

typedef struct Corners {
    const Vec *points;
    uint32_t count;
} Corners;

static inline Shape ball_shape(float radius) { return cn2_circle(radius); }

// A shape that does not store its corners writes them to `spare`.
static inline Corners shape_corners(const Shape *shape, Vec spare[MAX_SPARE_CORNERS]) {
    if (shape->type == CN2_SHAPE_HULL)
        return (Corners){shape_hull(shape)->polygon.vertices, shape_hull(shape)->polygon.count};
    if (shape->type == CN2_SHAPE_BOX) {
        for (int i = 0; i < 4; ++i)
            spare[i] = vec_mul(shape->half_extents, (Vec){i & 1 ? 1 : -1, i & 2 ? 1 : -1});
        return (Corners){spare, 4};
    }
    spare[0] = (Vec){0, shape->half_height};
    spare[1] = (Vec){0, -shape->half_height};
    return (Corners){spare, shape->half_height > 0 ? 2 : 1};
}
