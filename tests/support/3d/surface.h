// Measures bodies against a triangle mesh in doubles, with none of the engine's geometry.
#pragma once

#include "support/worlds.h"

// The triangles, listed under the cells of a level grid that they overlap.
typedef struct Surface {
    cn3_geometry_info mesh;
    Pos low, high;
    uint32_t *cell_starts, *listed;
} Surface;

// The mesh is at the origin, unturned, and must outlast the surface.
Surface surface_make(const Geometry *mesh);
void surface_release(Surface *surface);

bool surface_is_crossed(const Surface *surface, Pos from, Pos to);

// How far a body of one centred collider sticks out behind a triangle, as seen from its mass centre. Only corners and
// round ends are tried, so a ridge that pokes into a face is not counted.
double surface_depth(const Surface *surface, const World *world, BodyId body);
