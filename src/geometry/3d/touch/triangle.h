// One triangle of a mesh: its contact with a convex shape, and which normals its neighbours allow.
#pragma once

#include "geometry/3d/mesh.h"
#include "geometry/3d/touch/core.h"

// Corners are measured from a point near the shape, so that a contact far out in a mesh is as precise as any.
typedef struct Triangle {
    Quad corners[3];
    Quad normal; // Of side 0.
    const Mesh *mesh;
    uint32_t index;
} Triangle;

ALWAYS_INLINE Quad mesh_corner(const Mesh *mesh, uint32_t triangle, uint32_t corner) {
    return quad_from(mesh->vertices[mesh->triangles[(size_t)triangle * 3 + corner]]);
}

// In doubles, because the normal of a long sliver is the small difference of large products.
Quad sliver_normal(Quad a, Quad b, Quad c) PER_DIMENSION(sliver_normal);

ALWAYS_INLINE Triangle mesh_triangle(const Mesh *mesh, uint32_t index, Quad origin) {
    Quad a = mesh_corner(mesh, index, 0), b = mesh_corner(mesh, index, 1), c = mesh_corner(mesh, index, 2);
    Quad area = quad_cross(b - a, c - a);
    float size = quad_length(area);
    Quad normal = size > 0.2f * float_abs(quad_dot(b - a, c - a)) + 1e-15f ? area / size : sliver_normal(a, b, c);
    return (Triangle){{a - origin, b - origin, c - origin}, normal, mesh, index};
}

// Whether one side of a triangle has no ridge of over 5 degrees. A lesser ridge is met with its faces' normals, which
// would be merged with its own anyway.
static inline bool is_gentle(const uint8_t lean[3]) { return uint_max(lean[0], uint_max(lean[1], lean[2])) <= 22; }

// A Toucher whose context is a Triangle. It takes the triangle alone, as if it had no neighbours.
float touch_triangle(const void *context, const Approach *approach, TouchCache *cache, Patch *patch)
    PER_DIMENSION(touch_triangle);

// Whether the mesh really has an edge or a corner with the normal that the triangle alone gave. One that is all but
// square to an edge is made square.
bool triangle_allows(const Triangle *triangle, Quad *normal) PER_DIMENSION(triangle_allows);
