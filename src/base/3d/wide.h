// 3D algebra in lanes. Shared code uses only the names that 2d/wide.h has too.
#pragma once

#include "base/lanes.h"

typedef struct WVec {
    WFloat x, y, z;
} WVec;

typedef WVec WSpin;

typedef struct WRot {
    WFloat x, y, z, w;
} WRot;

typedef struct WInertia {
    WFloat xx, yy, zz, xy, xz, yz;
} WInertia;

// pos_sub, as one row for a transpose.
ALWAYS_INLINE FloatRow pos_sub_row(const Pos *a, const Pos *b) {
    return __builtin_convertvector((DoubleRow){a->x, a->y, a->z, 0} - (DoubleRow){b->x, b->y, b->z, 0}, FloatRow);
}

ALWAYS_INLINE WVec wvec_splat(Vec a) { return (WVec){w_splat(a.x), w_splat(a.y), w_splat(a.z)}; }
ALWAYS_INLINE WVec wvec_all(WFloat s) { return (WVec){s, s, s}; }
ALWAYS_INLINE WVec wvec_add(WVec a, WVec b) { return (WVec){a.x + b.x, a.y + b.y, a.z + b.z}; }
ALWAYS_INLINE WVec wvec_sub(WVec a, WVec b) { return (WVec){a.x - b.x, a.y - b.y, a.z - b.z}; }
ALWAYS_INLINE WVec wvec_mul(WVec a, WVec b) { return (WVec){a.x * b.x, a.y * b.y, a.z * b.z}; }
ALWAYS_INLINE WVec wvec_scale(WVec a, WFloat s) { return (WVec){a.x * s, a.y * s, a.z * s}; }
ALWAYS_INLINE WFloat wvec_dot(WVec a, WVec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
ALWAYS_INLINE WFloat wvec_largest(WVec a) { return w_max(w_abs(a.x), w_max(w_abs(a.y), w_abs(a.z))); }

ALWAYS_INLINE WSpin wvec_cross(WVec a, WVec b) {
    return (WSpin){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// With the unit vector of an axis.
ALWAYS_INLINE WSpin wvec_cross_unit(WVec a, uint32_t axis) {
    return axis == 0   ? (WSpin){w_zero(), a.z, -a.y}
           : axis == 1 ? (WSpin){-a.z, w_zero(), a.x}
                       : (WSpin){a.y, -a.x, w_zero()};
}

// The components of `a` on the axes where `gate` is positive.
ALWAYS_INLINE WVec wvec_gate(WVec a, WVec gate) {
    return (WVec){w_keep(w_positive(gate.x), a.x), w_keep(w_positive(gate.y), a.y), w_keep(w_positive(gate.z), a.z)};
}

ALWAYS_INLINE WVec wvec_select(WMask mask, WVec yes, WVec no) {
    return (WVec){w_select(mask, yes.x, no.x), w_select(mask, yes.y, no.y), w_select(mask, yes.z, no.z)};
}

ALWAYS_INLINE WSpin wspin_all(WFloat s) { return wvec_all(s); }
ALWAYS_INLINE WSpin wspin_add(WSpin a, WSpin b) { return wvec_add(a, b); }
ALWAYS_INLINE WSpin wspin_sub(WSpin a, WSpin b) { return wvec_sub(a, b); }
ALWAYS_INLINE WSpin wspin_scale(WSpin a, WFloat s) { return wvec_scale(a, s); }
ALWAYS_INLINE WFloat wspin_dot(WSpin a, WSpin b) { return wvec_dot(a, b); }
ALWAYS_INLINE WFloat wspin_length(WSpin a) { return w_sqrt(wvec_dot(a, a)); }
ALWAYS_INLINE WFloat wspin_largest(WSpin a) { return wvec_largest(a); }
ALWAYS_INLINE WSpin wspin_keep(WMask mask, WSpin a) { return wvec_select(mask, a, wvec_all(w_zero())); }
ALWAYS_INLINE WVec wspin_cross(WSpin spin, WVec arm) { return wvec_cross(spin, arm); }

ALWAYS_INLINE WSpin winertia_apply(WInertia a, WSpin v) {
    return (WSpin){a.xx * v.x + a.xy * v.y + a.xz * v.z, a.xy * v.x + a.yy * v.y + a.yz * v.z,
                   a.xz * v.x + a.yz * v.y + a.zz * v.z};
}

ALWAYS_INLINE WFloat winertia_trace(WInertia a) { return a.xx + a.yy + a.zz; }

// No principal value is greater: the largest sum of a row's sizes.
ALWAYS_INLINE WFloat winertia_bound(WInertia a) {
    return wvec_largest(
        (WVec){a.xx + w_abs(a.xy) + w_abs(a.xz), w_abs(a.xy) + a.yy + w_abs(a.yz), w_abs(a.xz) + w_abs(a.yz) + a.zz});
}

ALWAYS_INLINE WRot wrot_invert(WRot q) { return (WRot){-q.x, -q.y, -q.z, q.w}; }

ALWAYS_INLINE WRot wrot_mul(WRot a, WRot b) {
    return (WRot){(a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                  (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x), (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z)};
}

ALWAYS_INLINE WVec wrot_apply(WRot q, WVec v) {
    WVec axis = {q.x, q.y, q.z};
    WVec once = wvec_cross(axis, v), twice = wvec_add(once, once);
    return wvec_add(wvec_add(v, wvec_scale(twice, q.w)), wvec_cross(axis, twice));
}

ALWAYS_INLINE WRot wrot_select(WMask mask, WRot yes, WRot no) {
    return (WRot){w_select(mask, yes.x, no.x), w_select(mask, yes.y, no.y), w_select(mask, yes.z, no.z),
                  w_select(mask, yes.w, no.w)};
}

// For a small angle.
ALWAYS_INLINE WMask wrot_are_within(WRot a, WRot b, float angle) {
    return w_less(w_splat(1 - angle * angle / 8), w_abs((a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w)));
}

// How far apart two rotations can put a point at unit distance.
ALWAYS_INLINE WFloat wrot_chord(WRot a, WRot b) {
    WRot between = wrot_mul(wrot_invert(a), b);
    return 2.0f * wspin_length((WSpin){between.x, between.y, between.z});
}

// The cheaper form for turning several vectors.
typedef struct WBasis {
    WVec x, y, z;
} WBasis;

ALWAYS_INLINE WBasis wrot_to_basis(WRot q) {
    WFloat x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    WFloat xx = q.x * x2, yy = q.y * y2, zz = q.z * z2, xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    WFloat wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (WBasis){{1.0f - (yy + zz), xy + wz, xz - wy},
                    {xy - wz, 1.0f - (xx + zz), yz + wx},
                    {xz + wy, yz - wx, 1.0f - (xx + yy)}};
}

ALWAYS_INLINE WVec wbasis_apply(const WBasis *basis, WVec v) {
    return wvec_add(wvec_add(wvec_scale(basis->x, v.x), wvec_scale(basis->y, v.y)), wvec_scale(basis->z, v.z));
}
