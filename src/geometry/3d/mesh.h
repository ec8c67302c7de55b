// A two-sided triangle mesh, with its tree and what each triangle knows of its neighbours.
#pragma once

#include "geometry/shape.h"
#include "geometry/tree.h"

enum { LEAN_FREE = 255 };

// Edge e runs from corner e to corner e + 1; side 0 is the one that sees the corners counter-clockwise.
//
// lean[side][e] is how far the surface falls away beyond the edge, and so how far a true contact normal may lean from
// that side's face normal out over the edge: the sine of that angle times 255, rounded up. It is 0 where a neighbour
// continues flat or rises, and LEAN_FREE at a right angle or more, or where there is no neighbour. Of several
// neighbours the one that allows least decides. Triangles are neighbours when two corners are at the same places,
// whatever their indices and winding.
typedef struct TriangleEdges {
    uint8_t lean[2][3];
} TriangleEdges;

typedef struct Mesh {
    Geometry geometry;
    const Vec *vertices;
    const uint32_t *triangles; // Three indices each.
    const TriangleEdges *edges;
    const TreeNode *nodes; // Its items are triangles.
    uint32_t root;
    uint32_t vertex_count, triangle_count, skipped_triangle_count;
} Mesh;

static inline const Mesh *shape_mesh(const Shape *shape) { return (const Mesh *)shape->geometry; }
