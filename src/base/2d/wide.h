// 2D algebra in lanes. Shared code uses only the names that 3d/wide.h has too.
#pragma once

#include "base/lanes.h"

typedef struct WVec {
    WFloat x, y;
} WVec;

typedef WFloat WSpin;
typedef WFloat WInertia;

typedef struct WRot {
    WFloat c, s;
} WRot;

// pos_sub, as one row for a transpose.
ALWAYS_INLINE FloatRow pos_sub_row(const Pos *a, const Pos *b) {
    return __builtin_convertvector((DoubleRow){a->x, a->y, 0, 0} - (DoubleRow){b->x, b->y, 0, 0}, FloatRow);
}

ALWAYS_INLINE WVec wvec_splat(Vec a) { return (WVec){w_splat(a.x), w_splat(a.y)}; }
ALWAYS_INLINE WVec wvec_all(WFloat s) { return (WVec){s, s}; }
ALWAYS_INLINE WVec wvec_add(WVec a, WVec b) { return (WVec){a.x + b.x, a.y + b.y}; }
ALWAYS_INLINE WVec wvec_sub(WVec a, WVec b) { return (WVec){a.x - b.x, a.y - b.y}; }
ALWAYS_INLINE WVec wvec_mul(WVec a, WVec b) { return (WVec){a.x * b.x, a.y * b.y}; }
ALWAYS_INLINE WVec wvec_scale(WVec a, WFloat s) { return (WVec){a.x * s, a.y * s}; }
ALWAYS_INLINE WFloat wvec_dot(WVec a, WVec b) { return a.x * b.x + a.y * b.y; }
ALWAYS_INLINE WFloat wvec_largest(WVec a) { return w_max(w_abs(a.x), w_abs(a.y)); }
ALWAYS_INLINE WSpin wvec_cross(WVec a, WVec b) { return a.x * b.y - a.y * b.x; }

// With the unit vector of an axis.
ALWAYS_INLINE WSpin wvec_cross_unit(WVec a, uint32_t axis) { return axis == 0 ? -a.y : a.x; }

// The components of `a` on the axes where `gate` is positive.
ALWAYS_INLINE WVec wvec_gate(WVec a, WVec gate) {
    return (WVec){w_keep(w_positive(gate.x), a.x), w_keep(w_positive(gate.y), a.y)};
}

ALWAYS_INLINE WVec wvec_select(WMask mask, WVec yes, WVec no) {
    return (WVec){w_select(mask, yes.x, no.x), w_select(mask, yes.y, no.y)};
}

ALWAYS_INLINE WSpin wspin_all(WFloat s) { return s; }
ALWAYS_INLINE WSpin wspin_add(WSpin a, WSpin b) { return a + b; }
ALWAYS_INLINE WSpin wspin_sub(WSpin a, WSpin b) { return a - b; }
ALWAYS_INLINE WSpin wspin_scale(WSpin a, WFloat s) { return a * s; }
ALWAYS_INLINE WFloat wspin_dot(WSpin a, WSpin b) { return a * b; }
ALWAYS_INLINE WFloat wspin_length(WSpin a) { return w_abs(a); }
ALWAYS_INLINE WFloat wspin_largest(WSpin a) { return w_abs(a); }
ALWAYS_INLINE WSpin wspin_keep(WMask mask, WSpin a) { return w_keep(mask, a); }
ALWAYS_INLINE WVec wspin_cross(WSpin spin, WVec arm) { return (WVec){-spin * arm.y, spin * arm.x}; }
ALWAYS_INLINE WSpin winertia_apply(WInertia a, WSpin v) { return a * v; }
ALWAYS_INLINE WFloat winertia_trace(WInertia a) { return a; }
ALWAYS_INLINE WFloat winertia_bound(WInertia a) { return a; }

ALWAYS_INLINE WRot wrot_invert(WRot r) { return (WRot){r.c, -r.s}; }
ALWAYS_INLINE WRot wrot_mul(WRot a, WRot b) { return (WRot){a.c * b.c - a.s * b.s, a.s * b.c + a.c * b.s}; }
ALWAYS_INLINE WVec wrot_apply(WRot r, WVec v) { return (WVec){r.c * v.x - r.s * v.y, r.s * v.x + r.c * v.y}; }

ALWAYS_INLINE WRot wrot_select(WMask mask, WRot yes, WRot no) {
    return (WRot){w_select(mask, yes.c, no.c), w_select(mask, yes.s, no.s)};
}

// For a small angle.
ALWAYS_INLINE WMask wrot_are_within(WRot a, WRot b, float angle) {
    return w_less(w_splat(1 - angle * angle / 2), a.c * b.c + a.s * b.s);
}

// How far apart two rotations can put a point at unit distance.
ALWAYS_INLINE WFloat wrot_chord(WRot a, WRot b) {
    WVec between = {b.c - a.c, b.s - a.s};
    return w_sqrt(wvec_dot(between, between));
}

typedef WRot WBasis;

ALWAYS_INLINE WBasis wrot_to_basis(WRot r) { return r; }
ALWAYS_INLINE WVec wbasis_apply(const WBasis *basis, WVec v) { return wrot_apply(*basis, v); }
