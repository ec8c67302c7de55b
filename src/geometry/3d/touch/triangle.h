// One triangle of a surface: its contact with a convex shape, and which normals its neighbours allow.
#pragma once

#include "geometry/3d/surface_triangles.h"
#include "geometry/3d/touch/core.h"

// Corners are measured from a point near the shape, so that a contact far out in a mesh is as precise as any.
typedef struct Triangle {
    Quad corners[3];
    Quad normal; // Of side 0.
    uint32_t index;
} Triangle;

// Takes the corners in the surface's frame.
ALWAYS_INLINE Triangle triangle_from(uint32_t index, Quad a, Quad b, Quad c, Quad origin) {
    return (Triangle){{a - origin, b - origin, c - origin}, facet_normal(a, b, c), index};
}

// Whether one side of a triangle has no ridge of over 5 degrees. A lesser ridge is met with its faces' normals, which
// would be merged with its own anyway.
static inline bool is_gentle(const uint8_t lean[3]) { return uint_max(lean[0], uint_max(lean[1], lean[2])) <= 22; }

// A Toucher whose context is a Triangle. It takes the triangle alone, as if it had no neighbours.
float touch_triangle(const void *context, const Approach *approach, TouchCache *cache, Patch *patch)
    PER_DIMENSION(touch_triangle);

// Whether the surface really has an edge or a corner with the normal that the triangle alone gave. One that is all but
// square to an edge is made square.
bool triangle_allows(Surface surface, const Triangle *triangle, const TriangleEdges *edges, Quad *normal)
    PER_DIMENSION(triangle_allows);
