// Rules out, four at a time, triangles that a sphere or a capsule is beside and not over.
//
// A round shape touches a mesh in one or two places, but its bounds take in a dozen triangles. On gentle ground one
// whose core stays clear of the wedge that the triangle's ridges allow can only give a false normal.
#pragma once

#include "geometry/3d/touch/triangle.h"

typedef struct Sieve {
    Quad points[4]; // The ends of the core before and after the motion, from the origin.
    Quad origin;    // In the surface's frame.
    uint32_t point_count;
    float allowance; // The least distance that counts as clear.
} Sieve;

// Up to four triangles, in the surface's frame.
typedef struct Batch {
    Quad corners[3][4];
    uint32_t triangles[4];
    uint32_t count;
} Batch;

// A bit for each triangle that the core is beside. Such a one need not be looked at if both its sides are gentle.
// All four places of the batch must have corners.
uint32_t sieve_triangles(const Sieve *sieve, const Batch *batch) PER_DIMENSION(sieve_triangles);
