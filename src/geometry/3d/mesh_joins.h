// Which triangles of a mesh share each edge. Vertices at the same position are one place.
#pragma once

#include "geometry/3d/mesh.h"

// One triangle's edge, filed under the lower of its two places.
typedef struct EdgeUse {
    uint32_t high_place;
    uint32_t edge; // Three times the triangle, plus the edge's number in it.
} EdgeUse;

typedef struct Joins {
    const Mesh *mesh;
    uint32_t *places; // For each vertex, the first vertex at the same position.
    EdgeUse *uses;    // In the order of their low and then their high places. Skipped triangles are among them.
    Carver block;
} Joins;

// Returns false if there is no memory, and there is then nothing to release.
bool joins_find(Memory *memory, const Mesh *mesh, Joins *joins) PER_DIMENSION(joins_find);
void joins_release(Memory *memory, Joins *joins) PER_DIMENSION(joins_release);

// The place of the corner that is `steps` on from the start of an edge.
static inline uint32_t corner_place(const Joins *joins, uint32_t edge, uint32_t steps) {
    return joins->places[joins->mesh->triangles[edge - edge % 3 + (edge + steps) % 3]];
}

static inline uint32_t low_place(const Joins *joins, uint32_t edge) {
    return uint_min(corner_place(joins, edge, 0), corner_place(joins, edge, 1));
}

// Whether the triangle goes along the edge from its low place to its high.
static inline bool use_rises(const Joins *joins, EdgeUse use) {
    return corner_place(joins, use.edge, 1) == use.high_place;
}

// All the uses of one edge.
typedef struct Join {
    const EdgeUse *uses;
    uint32_t count;
} Join;

// Moves to the next edge, or from a zeroed Join to the first. Returns false after the last.
bool joins_next(const Joins *joins, Join *join) PER_DIMENSION(joins_next);

// Writes the leans and the falls of every triangle. Returns false if there is no memory.
bool mesh_find_edges(Memory *memory, const Joins *joins, TriangleEdges *edges, TriangleFalls *falls)
    PER_DIMENSION(mesh_find_edges);

// Writes the moments of what the mesh encloses, or zero. It needs the mesh's area and tree, and returns false if there
// is no memory.
bool mesh_find_volume(Memory *memory, const Joins *joins, Moments *volume, int8_t *outwardness)
    PER_DIMENSION(mesh_find_volume);
