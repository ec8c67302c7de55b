// A simplex of the difference of two cores, and its nearest point to a target.
//
// It is in doubles, which cost no more than floats one at a time, because nearly parallel edges make slivers whose
// normals floats would lose.
#pragma once

#include "geometry/3d/precise.h"

typedef struct SimplexPoint {
    Precise position; // b's vertex less a's.
    uint32_t vertex_a, vertex_b;
} SimplexPoint;

typedef struct Simplex {
    SimplexPoint points[4];
    double weights[3]; // Of the nearest point.
    uint32_t count;
} Simplex;

// Keeps only the points of the feature that is nearest to the target, and returns the unit direction from the target
// to it. A triangle gives its normal even when the target is on it; otherwise a target on the simplex gives zero.
// With four points the target must be outside, and on the last point's side of the first three.
Precise simplex_reduce(Simplex *simplex, Precise target) PER_DIMENSION(simplex_reduce);
