// Vectors, rotations and inertia in 3D. Shared code uses only the names that 2d/algebra.h has too.
#pragma once

#include "base/dimension.h"
#include "base/maths.h"

enum { SPIN_AXES = 3, INERTIA_NUMBERS = 6 };

// A unit quaternion.
typedef cn3_rotation Rot;
#define ROT_IDENTITY ((Rot){0, 0, 0, 1})

static inline Vec vec_splat(float s) { return (Vec){s, s, s}; }
static inline Vec vec_add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec vec_sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec vec_mul(Vec a, Vec b) { return (Vec){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Vec vec_scale(Vec a, float s) { return (Vec){a.x * s, a.y * s, a.z * s}; }
static inline Vec vec_negate(Vec a) { return (Vec){-a.x, -a.y, -a.z}; }
static inline Vec vec_abs(Vec a) { return (Vec){float_abs(a.x), float_abs(a.y), float_abs(a.z)}; }
static inline Vec vec_min(Vec a, Vec b) { return (Vec){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z)}; }
static inline Vec vec_max(Vec a, Vec b) { return (Vec){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z)}; }
static inline float vec_dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline float vec_least(Vec a) { return float_min(a.x, float_min(a.y, a.z)); }
static inline float vec_axis(Vec a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
static inline Vec vec_from_axes(const float *axes) { return (Vec){axes[0], axes[1], axes[2]}; }
static inline Spin vec_cross(Vec a, Vec b) {
    return (Spin){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline Pos pos_add(Pos p, Vec v) { return (Pos){p.x + v.x, p.y + v.y, p.z + v.z}; }
static inline Vec pos_sub(Pos a, Pos b) { return (Vec){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)}; }

static inline Spin spin_add(Spin a, Spin b) { return vec_add(a, b); }
static inline Spin spin_scale(Spin a, float s) { return vec_scale(a, s); }
static inline float spin_dot(Spin a, Spin b) { return vec_dot(a, b); }
static inline float spin_length(Spin a) { return float_sqrt(vec_dot(a, a)); }
static inline bool spin_equal(Spin a, Spin b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
// The velocity of the point at `arm`.
static inline Vec spin_cross(Spin spin, Vec arm) { return vec_cross(spin, arm); }

static inline Rot rot_from_attitude(Attitude attitude) { return attitude; }
static inline Rot rot_invert(Rot q) { return (Rot){-q.x, -q.y, -q.z, q.w}; }

// Turns by b and then by a.
static inline Rot rot_mul(Rot a, Rot b) {
    return (Rot){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                 (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

static inline Vec rot_apply(Rot q, Vec v) {
    Vec axis = {q.x, q.y, q.z};
    Vec twice = vec_scale(vec_cross(axis, v), 2);
    return vec_add(vec_add(v, vec_scale(twice, q.w)), vec_cross(axis, twice));
}

static inline Spin rot_apply_spin(Rot q, Spin spin) { return rot_apply(q, spin); }

static inline Rot rot_normalise(Rot q) {
    float scale = 1 / float_sqrt((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return (Rot){q.x * scale, q.y * scale, q.z * scale, q.w * scale};
}

static inline Attitude rot_to_attitude(Rot q) { return rot_normalise(q); }

// The rotation about `turn` by its length, and the shortest turn that gives a rotation.
static inline Rot rot_from_turn(Spin turn) {
    float angle = spin_length(turn);
    float scale = angle > 1e-6f ? cn_sin(0.5f * angle) / angle : 0.5f;
    return (Rot){turn.x * scale, turn.y * scale, turn.z * scale, cn_cos(0.5f * angle)};
}

static inline Spin rot_to_turn(Rot q) {
    Vec axis = {q.x, q.y, q.z};
    float sine = spin_length(axis);
    float scale = sine > 1e-6f ? 2 * cn_atan2(sine, float_abs(q.w)) / sine : 2;
    return vec_scale(axis, q.w < 0 ? -scale : scale);
}

static inline bool attitude_equal(Attitude a, Attitude b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

// A rotation as its three columns, which is the cheaper form for turning many vectors.
typedef struct Basis {
    Vec x, y, z;
} Basis;

static inline Basis rot_to_basis(Rot q) {
    float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (Basis){
        {1 - (yy + zz), xy + wz, xz - wy}, {xy - wz, 1 - (xx + zz), yz + wx}, {xz + wy, yz - wx, 1 - (xx + yy)}};
}

static inline Vec basis_apply(const Basis *basis, Vec v) {
    return vec_add(vec_add(vec_scale(basis->x, v.x), vec_scale(basis->y, v.y)), vec_scale(basis->z, v.z));
}

static inline Vec basis_unapply(const Basis *basis, Vec v) {
    return (Vec){vec_dot(basis->x, v), vec_dot(basis->y, v), vec_dot(basis->z, v)};
}

// The half extents of the bounds of a turned box.
static inline Vec rot_apply_extents(Rot q, Vec half_extents) {
    Basis basis = rot_to_basis(q);
    Basis sizes = {vec_abs(basis.x), vec_abs(basis.y), vec_abs(basis.z)};
    return basis_apply(&sizes, half_extents);
}

static inline Inertia inertia_add(Inertia a, Inertia b) {
    return (Inertia){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

static inline Inertia inertia_scale(Inertia a, float s) {
    return (Inertia){a.xx * s, a.yy * s, a.zz * s, a.xy * s, a.xz * s, a.yz * s};
}

static inline Spin inertia_apply(Inertia a, Spin v) {
    return (Spin){a.xx * v.x + a.xy * v.y + a.xz * v.z, a.xy * v.x + a.yy * v.y + a.yz * v.z,
                  a.xz * v.x + a.yz * v.y + a.zz * v.z};
}

// Of a unit mass at `p`, which is the parallel-axis term, and of a solid ball of unit mass.
static inline Inertia inertia_of_point(Vec p) {
    return (Inertia){
        p.y * p.y + p.z * p.z, p.x * p.x + p.z * p.z, p.x * p.x + p.y * p.y, -p.x * p.y, -p.x * p.z, -p.y * p.z};
}

static inline Inertia inertia_of_ball(float radius) {
    float moment = 0.4f * radius * radius;
    return (Inertia){moment, moment, moment, 0, 0, 0};
}

// R I R^T.
static inline Inertia inertia_rotate(Inertia a, Rot q) {
    Basis rows = rot_to_basis(rot_invert(q));
    Vec x = inertia_apply(a, rows.x), y = inertia_apply(a, rows.y), z = inertia_apply(a, rows.z);
    return (Inertia){vec_dot(rows.x, x), vec_dot(rows.y, y), vec_dot(rows.z, z),
                     vec_dot(rows.x, y), vec_dot(rows.x, z), vec_dot(rows.y, z)};
}
