// Vectors, rotations and inertia in 2D. Shared code uses only the names that 3d/algebra.h has too.
#pragma once

#include "base/dimension.h"
#include "base/maths.h"

enum { SPIN_AXES = 1, INERTIA_NUMBERS = 1 };

// The cosine and sine of an angle.
typedef struct Rot {
    float c, s;
} Rot;
#define ROT_IDENTITY ((Rot){1, 0})

static inline Vec vec_splat(float s) { return (Vec){s, s}; }
static inline Vec vec_add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y}; }
static inline Vec vec_sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y}; }
static inline Vec vec_mul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y}; }
static inline Vec vec_scale(Vec a, float s) { return (Vec){a.x * s, a.y * s}; }
static inline Vec vec_negate(Vec a) { return (Vec){-a.x, -a.y}; }
static inline Vec vec_abs(Vec a) { return (Vec){float_abs(a.x), float_abs(a.y)}; }
static inline Vec vec_min(Vec a, Vec b) { return (Vec){float_min(a.x, b.x), float_min(a.y, b.y)}; }
static inline Vec vec_max(Vec a, Vec b) { return (Vec){float_max(a.x, b.x), float_max(a.y, b.y)}; }
static inline float vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
static inline float vec_least(Vec a) { return float_min(a.x, a.y); }
static inline float vec_axis(Vec a, int axis) { return axis == 0 ? a.x : a.y; }
static inline Vec vec_from_axes(const float *axes) { return (Vec){axes[0], axes[1]}; }
static inline Spin vec_cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }

static inline Pos pos_add(Pos p, Vec v) { return (Pos){p.x + v.x, p.y + v.y}; }
static inline Vec pos_sub(Pos a, Pos b) { return (Vec){(float)(a.x - b.x), (float)(a.y - b.y)}; }

static inline Spin spin_add(Spin a, Spin b) { return a + b; }
static inline Spin spin_scale(Spin a, float s) { return a * s; }
static inline float spin_dot(Spin a, Spin b) { return a * b; }
static inline float spin_length(Spin a) { return float_abs(a); }
static inline bool spin_equal(Spin a, Spin b) { return a == b; }
// The velocity of the point at `arm`.
static inline Vec spin_cross(Spin spin, Vec arm) { return (Vec){-spin * arm.y, spin * arm.x}; }

static inline Rot rot_from_turn(Spin turn) { return (Rot){cn_cos(turn), cn_sin(turn)}; }
static inline Spin rot_to_turn(Rot r) { return cn_atan2(r.s, r.c); }
static inline Rot rot_from_attitude(Attitude angle) { return angle == 0 ? ROT_IDENTITY : rot_from_turn(angle); }
static inline Attitude rot_to_attitude(Rot r) { return rot_to_turn(r); }
static inline Rot rot_invert(Rot r) { return (Rot){r.c, -r.s}; }
static inline Rot rot_mul(Rot a, Rot b) { return (Rot){a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s}; }
static inline Vec rot_apply(Rot r, Vec v) { return (Vec){r.c * v.x - r.s * v.y, r.s * v.x + r.c * v.y}; }

static inline Spin rot_apply_spin(Rot r, Spin spin) {
    (void)r;
    return spin;
}

static inline bool attitude_equal(Attitude a, Attitude b) { return a == b; }

// The half extents of the bounds of a turned box.
static inline Vec rot_apply_extents(Rot r, Vec half_extents) {
    float c = float_abs(r.c), s = float_abs(r.s);
    return (Vec){c * half_extents.x + s * half_extents.y, s * half_extents.x + c * half_extents.y};
}

static inline Inertia inertia_add(Inertia a, Inertia b) { return a + b; }
static inline Inertia inertia_scale(Inertia a, float s) { return a * s; }
static inline Spin inertia_apply(Inertia a, Spin v) { return a * v; }

// Of a unit mass at `p`, which is the parallel-axis term, and of a solid disc of unit mass.
static inline Inertia inertia_of_point(Vec p) { return vec_dot(p, p); }
static inline Inertia inertia_of_ball(float radius) { return 0.5f * radius * radius; }

static inline Inertia inertia_rotate(Inertia a, Rot r) {
    (void)r;
    return a;
}
