// The corners of a convex 3D shape's core, for code that is the same in both dimensions.
#pragma once

#include "geometry/3d/hull.h"

enum { MAX_SPARE_CORNERS = 8 };

typedef struct Corners {
    const Vec *points;
    uint32_t count;
} Corners;

static inline Shape ball_shape(float radius) { return cn3_sphere(radius); }

// A shape that does not store its corners writes them to `spare`.
static inline Corners shape_corners(const Shape *shape, Vec spare[MAX_SPARE_CORNERS]) {
    if (shape->type == CN3_SHAPE_HULL)
        return (Corners){shape_hull(shape)->polytope.vertices, shape_hull(shape)->polytope.vertex_count};
    if (shape->type == CN3_SHAPE_BOX) {
        for (int i = 0; i < 8; ++i)
            spare[i] = vec_mul(shape->half_extents, (Vec){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
        return (Corners){spare, 8};
    }
    spare[0] = (Vec){0, shape->half_height, 0};
    spare[1] = (Vec){0, -shape->half_height, 0};
    return (Corners){spare, shape->half_height > 0 ? 2 : 1};
}
