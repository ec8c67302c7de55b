// A simplex of the difference of two cores, and its nearest point to a target.
//
// It is in doubles, which cost no more than floats one at a time, because nearly parallel edges make slivers whose
// normals floats would lose.
#pragma once

#include "base/algebra.h"

typedef struct Vec64 {
    double x, y, z;
} Vec64;

static inline Vec64 vec64_from(Vec a) { return (Vec64){a.x, a.y, a.z}; }
static inline Vec vec64_round(Vec64 a) { return (Vec){(float)a.x, (float)a.y, (float)a.z}; }
static inline Vec64 vec64_add(Vec64 a, Vec64 b) { return (Vec64){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec64 vec64_sub(Vec64 a, Vec64 b) { return (Vec64){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec64 vec64_scale(Vec64 a, double s) { return (Vec64){a.x * s, a.y * s, a.z * s}; }
static inline double vec64_dot(Vec64 a, Vec64 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline Vec64 vec64_cross(Vec64 a, Vec64 b) {
    return (Vec64){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

typedef struct SimplexPoint {
    Vec64 position; // b's vertex less a's.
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
Vec64 simplex_reduce(Simplex *simplex, Vec64 target) PER_DIMENSION(simplex_reduce);
