// Vectors of doubles, for making geometry and for the few sums in which floats would lose a sliver.
#pragma once

#include "base/algebra.h"

typedef struct Precise {
    double x, y, z;
} Precise;

// A 2D vector is one whose z is zero.
static inline Precise precise_from(Vec a) { return (Precise){a.x, a.y, DIMENSION == 3 ? vec_axis(a, 2) : 0}; }
static inline Vec precise_round(Precise a) {
    return vec_from_axes((const float[]){(float)a.x, (float)a.y, (float)a.z});
}
static inline Precise precise_add(Precise a, Precise b) { return (Precise){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Precise precise_sub(Precise a, Precise b) { return (Precise){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Precise precise_scale(Precise a, double s) { return (Precise){a.x * s, a.y * s, a.z * s}; }
static inline Precise precise_between(Vec from, Vec to) { return precise_sub(precise_from(to), precise_from(from)); }
static inline double precise_dot(Precise a, Precise b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double precise_square(Precise a) { return precise_dot(a, a); }
static inline double precise_length(Precise a) { return double_sqrt(precise_square(a)); }
static inline Precise precise_unit(Precise a) { return precise_scale(a, 1 / precise_length(a)); }

static inline Precise precise_cross(Precise a, Precise b) {
    return (Precise){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
