// One triangle of a mesh: its contact with a convex shape, and which normals its neighbours allow.
#pragma once

#include "geometry/3d/mesh.h"
#include "geometry/3d/precise.h"
#include "geometry/3d/touch/core.h"

// Corners are measured from a point near the shape, so that a contact far out in a mesh is as precise as any.
typedef struct Triangle {
    Vec corners[3];
    Vec normal; // Of side 0.
    const Mesh *mesh;
    uint32_t index;
} Triangle;

static inline Vec mesh_corner(const Mesh *mesh, uint32_t triangle, int corner) {
    return mesh->vertices[mesh->triangles[3 * triangle + (uint32_t)corner]];
}

// The normal is found in doubles, because that of a long sliver is the small difference of large products.
ALWAYS_INLINE Triangle mesh_triangle(const Mesh *mesh, uint32_t index, Vec origin) {
    Vec a = mesh_corner(mesh, index, 0), b = mesh_corner(mesh, index, 1), c = mesh_corner(mesh, index, 2);
    Vec normal = precise_round(precise_unit(precise_cross(precise_between(a, b), precise_between(a, c))));
    return (Triangle){{vec_sub(a, origin), vec_sub(b, origin), vec_sub(c, origin)}, normal, mesh, index};
}

static inline Vec triangle_edge(const Triangle *triangle, int edge) {
    return vec_sub(triangle->corners[edge == 2 ? 0 : edge + 1], triangle->corners[edge]);
}

// The direction out over an edge in the triangle's plane, as long as the edge.
static inline Vec triangle_outward(const Triangle *triangle, int edge) {
    return vec_cross(triangle_edge(triangle, edge), triangle->normal);
}

// Whether one side of a triangle has no ridge of over 5 degrees. A lesser ridge is met with its faces' normals, which
// would be merged with its own anyway.
static inline bool is_gentle(const uint8_t lean[3]) { return uint_max(lean[0], uint_max(lean[1], lean[2])) <= 22; }

// A Toucher whose context is a Triangle. It takes the triangle alone, as if it had no neighbours.
float touch_triangle(const void *context, const Approach *approach, TouchCache *cache, Patch *patch)
    PER_DIMENSION(touch_triangle);

// Whether the mesh really has an edge or a corner with the normal that the triangle alone gave. One that is all but
// square to an edge is made square.
bool triangle_allows(const Triangle *triangle, Vec *normal) PER_DIMENSION(triangle_allows);
