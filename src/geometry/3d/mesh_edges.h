// Works out what each triangle of a mesh knows of its neighbours.
#pragma once

#include "geometry/3d/mesh.h"

// Writes `edges` from the mesh's vertices and triangles. Returns false if there is no memory.
bool mesh_find_edges(Memory *memory, const Mesh *mesh, TriangleEdges *edges) PER_DIMENSION(mesh_find_edges);
