// A two-sided triangle mesh, with its tree and what each triangle knows of its neighbours.
#pragma once

#include "geometry/3d/facet.h"
#include "geometry/3d/moments.h"
#include "geometry/tree.h"

enum { FALL_FOLDED = UINT16_MAX };

// The angle f by which the surface falls away beyond each edge, on the side where it does, kept finely enough to be
// stretched. From 0 to FALL_FOLDED, which is half a turn, it is in proportion to 1 - cos f / (|cos f| + sin f).
typedef struct TriangleFalls {
    uint16_t fall[3];
} TriangleFalls;

typedef struct Mesh {
    Geometry geometry;
    const Vec *vertices;
    const uint32_t *triangles; // Three indices each, as they were given.
    const TriangleEdges *edges;
    const TreeNode *nodes; // Its items are the triangles that were not skipped.
    uint32_t root;
    uint32_t vertex_count, triangle_count, skipped_triangle_count;
    const TriangleFalls *falls;
    const int8_t *outwardness; // 1 where side 0 faces out of the volume, -1 where side 1 does, and 0 if there is none.
    const uint16_t *choices;   // Each triangle's palette_rank in the geometry's materials. NULL if there are none.

    // Measured from the middle of the bounds. The volume's size is zero if the mesh encloses nothing.
    Moments area, volume;
} Mesh;

static inline const Mesh *shape_mesh(const Shape *shape) { return (const Mesh *)shape->geometry; }

static inline Vec mesh_middle(const Mesh *mesh) {
    return vec_scale(vec_add(mesh->geometry.bounds.low, mesh->geometry.bounds.high), 0.5f);
}

ALWAYS_INLINE void mesh_corners(const Mesh *mesh, uint32_t triangle, Vec corners[3]) {
    const uint32_t *indices = &mesh->triangles[(size_t)3 * triangle];
    corners[0] = mesh->vertices[indices[0]];
    corners[1] = mesh->vertices[indices[1]];
    corners[2] = mesh->vertices[indices[2]];
}

static inline bool mesh_skips(const Mesh *mesh, uint32_t triangle) {
    if (mesh->skipped_triangle_count == 0)
        return false;
    Vec corners[3];
    mesh_corners(mesh, triangle, corners);
    return !facet_has_normal(corners);
}

static inline uint64_t mesh_material(const Mesh *mesh, uint32_t triangle) {
    return mesh->choices && mesh->choices[triangle] ? mesh->geometry.materials[mesh->choices[triangle] - 1] : 0;
}

// The leans that a triangle has under the shape's scale.
TriangleEdges mesh_scaled_edges(const Shape *shape, uint32_t triangle) PER_DIMENSION(mesh_scaled_edges);
