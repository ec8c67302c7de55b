// Friction in 2D. A contact's points lie on one tangent, so one row at their centre is exact.
#pragma once

#include "world/kernels/jacobian.h"

// As impulses while it is being solved.
typedef struct WGrip {
    WFloat force;
} WGrip;

typedef struct Friction {
    WGrip grip;
    WFloat toll; // The impulses of the substeps so far.
    WFloat mass;
    Row row;
} Friction;

ALWAYS_INLINE WVec tangent_of(WVec normal) { return (WVec){-normal.y, normal.x}; }

ALWAYS_INLINE void friction_make(Friction *friction, const Ends *ends, WVec normal, WVec lever_a, WVec lever_b,
                                 WGrip grip, WFloat scale, bool fixed) {
    WVec tangent = tangent_of(normal);
    row_make_along(&friction->row, ends, tangent, lever_a, lever_b, fixed);
    friction->mass = w_reciprocal(linear_response(ends, tangent, tangent, fixed) +
                                  row_response(&friction->row, &friction->row, fixed));
    friction->grip.force = grip.force * scale;
    friction->toll = w_zero();
}

// Nothing twists in 2D.
ALWAYS_INLINE void friction_place_point(Friction *friction, uint32_t point, WVec from_centre) {
    (void)friction, (void)point, (void)from_centre;
}

ALWAYS_INLINE WFloat friction_moment(const Friction *friction, uint32_t point, WFloat impulse) {
    (void)friction, (void)point, (void)impulse;
    return w_zero();
}

ALWAYS_INLINE WGrip friction_grip(const Friction *friction, WFloat scale) {
    return (WGrip){friction->grip.force * scale};
}

// See Borne.
ALWAYS_INLINE WSpin friction_shear(const Friction *friction) { return friction->toll; }

ALWAYS_INLINE void friction_scale(Friction *friction, WFloat scale) { friction->grip.force *= scale; }

// Applies a part of the accumulated impulse.
ALWAYS_INLINE void friction_apply(const Friction *friction, const InverseMasses *masses, WVec normal, WFloat part,
                                  Movers *movers, bool fixed) {
    WFloat impulse = friction->grip.force * part;
    row_apply(&friction->row, movers, impulse, fixed);
    linear_apply(masses, movers, wvec_scale(tangent_of(normal), impulse), fixed);
}

ALWAYS_INLINE void friction_tally(Friction *friction) { friction->toll += friction->grip.force; }

ALWAYS_INLINE void friction_solve(Friction *friction, const InverseMasses *masses, WVec normal, WFloat limit,
                                  WFloat twist_limit, Movers *movers, bool fixed) {
    (void)twist_limit;
    WVec tangent = tangent_of(normal);
    WFloat speed = wvec_dot(tangent, relative_linear(movers, fixed)) + row_speed(&friction->row, movers, fixed);
    WFloat total = w_clamp(friction->grip.force - friction->mass * speed, -limit, limit);
    WFloat impulse = total - friction->grip.force;
    friction->grip.force = total;
    friction_tally(friction);
    row_apply(&friction->row, movers, impulse, fixed);
    linear_apply(masses, movers, wvec_scale(tangent, impulse), fixed);
}

// The rows one by one, for a direct solve.
enum { FRICTION_ROWS = 1 };

ALWAYS_INLINE Row friction_row(const Friction *friction, WVec normal, uint32_t index, bool fixed, WVec *direction) {
    (void)index, (void)fixed;
    *direction = tangent_of(normal);
    return friction->row;
}

ALWAYS_INLINE WFloat *friction_impulse(Friction *friction, uint32_t index) {
    (void)index;
    return &friction->grip.force;
}
