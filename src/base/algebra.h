// The algebra of the dimension being compiled, and what is built on it alike in both: transforms and bounds.
#pragma once

#include "base/dimension.h"

#include DIMENSION_FILE(base, algebra.h)

static inline Vec vec_add_scaled(Vec a, Vec b, float s) { return vec_add(a, vec_scale(b, s)); }
static inline float vec_length(Vec a) { return float_sqrt(vec_dot(a, a)); }
static inline Vec rot_unapply(Rot rotation, Vec v) { return rot_apply(rot_invert(rotation), v); }

static inline Vec vec_unit(uint32_t axis) { return vec_from_axes((const float[]){axis == 0, axis == 1, axis == 2}); }

// Of a vector that is not zero.
static inline Vec vec_direction(Vec a) { return vec_scale(a, 1 / vec_length(a)); }

static inline bool vec_equal(Vec a, Vec b) {
    bool equal = true;
    for (int axis = 0; axis < DIMENSION; ++axis)
        equal &= vec_axis(a, axis) == vec_axis(b, axis);
    return equal;
}

typedef struct Transform {
    Vec position;
    Rot rotation;
} Transform;

static inline Vec transform_apply(Transform t, Vec p) { return vec_add(rot_apply(t.rotation, p), t.position); }
static inline Vec transform_unapply(Transform t, Vec p) { return rot_unapply(t.rotation, vec_sub(p, t.position)); }

// Applies b and then a.
static inline Transform transform_mul(Transform a, Transform b) {
    return (Transform){transform_apply(a, b.position), rot_mul(a.rotation, b.rotation)};
}

// b as seen from a.
static inline Transform transform_between(Transform a, Transform b) {
    return (Transform){transform_unapply(a, b.position), rot_mul(rot_invert(a.rotation), b.rotation)};
}

static inline Transform transform_invert(Transform t) {
    return (Transform){rot_unapply(t.rotation, vec_negate(t.position)), rot_invert(t.rotation)};
}

typedef struct Bounds {
    Vec low, high;
} Bounds;

static inline Bounds bounds_merge(Bounds a, Bounds b) {
    return (Bounds){vec_min(a.low, b.low), vec_max(a.high, b.high)};
}

static inline Bounds bounds_widen(Bounds a, float margin) {
    return (Bounds){vec_sub(a.low, vec_splat(margin)), vec_add(a.high, vec_splat(margin))};
}

// All that the bounds pass through as they move.
static inline Bounds bounds_sweep(Bounds a, Vec motion) {
    return (Bounds){vec_add(a.low, vec_min(motion, vec_splat(0))), vec_add(a.high, vec_max(motion, vec_splat(0)))};
}

// Bounds that touch overlap.
static inline bool bounds_overlap(Bounds a, Bounds b) {
    return vec_least(vec_min(vec_sub(a.high, b.low), vec_sub(b.high, a.low))) >= 0;
}

// How far `inner` can move in any direction and stay inside `outer`; negative when it is not inside.
static inline float bounds_room(Bounds outer, Bounds inner) {
    return vec_least(vec_min(vec_sub(inner.low, outer.low), vec_sub(outer.high, inner.high)));
}

static inline Bounds bounds_transform(Bounds a, Transform t) {
    Vec centre = transform_apply(t, vec_scale(vec_add(a.low, a.high), 0.5f));
    Vec half = rot_apply_extents(t.rotation, vec_scale(vec_sub(a.high, a.low), 0.5f));
    return (Bounds){vec_sub(centre, half), vec_add(centre, half)};
}
