// One row of a constraint between two bodies: a direction, and a lever on each.
//
// The linear part is shared by all the rows of one direction, so it is left to their owner. Every function takes
// `fixed` as a constant: when it is true, body a is static or kinematic, and is neither read nor written.
#pragma once

#include "world/kernels/rows.h"

typedef struct Row {
    WSpin arm_b;  // The lever crossed with the direction.
    WSpin turn_b; // The change of spin for a unit impulse.
    union {
        struct {
            WSpin arm_a, turn_a;
        };
        WFloat carry; // The speed of a fixed body a along the row.
    };
} Row;

// The two bodies while a contact is set up.
typedef struct Ends {
    WResponse a, b;
    WVelocity carrier; // Of a fixed body a.
} Ends;

// The two bodies while it is solved.
typedef struct Movers {
    WVelocity a, b;
} Movers;

// `linear_carry` is a fixed body's linear speed along the row.
ALWAYS_INLINE void row_make(Row *row, const Ends *ends, WSpin arm_a, WSpin arm_b, WFloat linear_carry, bool fixed) {
    row->arm_b = arm_b;
    row->turn_b = winertia_apply(ends->b.inverse_inertia, arm_b);
    if (fixed) {
        row->carry = linear_carry + wspin_dot(arm_a, ends->carrier.angular);
    } else {
        row->arm_a = arm_a;
        row->turn_a = winertia_apply(ends->a.inverse_inertia, arm_a);
    }
}

ALWAYS_INLINE void row_make_along(Row *row, const Ends *ends, WVec direction, WVec lever_a, WVec lever_b, bool fixed) {
    row_make(row, ends, wvec_cross(lever_a, direction), wvec_cross(lever_b, direction),
             fixed ? wvec_dot(direction, ends->carrier.linear) : w_zero(), fixed);
}

// The change of speed along one row, or direction, for a unit impulse along another: by turning, and by moving.
ALWAYS_INLINE WFloat row_response(const Row *row, const Row *other, bool fixed) {
    WFloat response = wspin_dot(row->arm_b, other->turn_b);
    return fixed ? response : response + wspin_dot(row->arm_a, other->turn_a);
}

ALWAYS_INLINE WFloat linear_response(const Ends *ends, WVec direction, WVec other, bool fixed) {
    WVec inverse_mass = fixed ? ends->b.inverse_mass : wvec_add(ends->a.inverse_mass, ends->b.inverse_mass);
    return wvec_dot(direction, wvec_mul(inverse_mass, other));
}

// Of b against a. A fixed body's share is in each row's carry.
ALWAYS_INLINE WVec relative_linear(const Movers *movers, bool fixed) {
    return fixed ? movers->b.linear : wvec_sub(movers->b.linear, movers->a.linear);
}

// The speed along a row, less that of relative_linear.
ALWAYS_INLINE WFloat row_speed(const Row *row, const Movers *movers, bool fixed) {
    return wspin_dot(row->arm_b, movers->b.angular) - (fixed ? row->carry : wspin_dot(row->arm_a, movers->a.angular));
}

// The same for the distance gone, given the bodies' shifts.
ALWAYS_INLINE WFloat row_travel(const Row *row, const Movers *shifts, float elapsed, bool fixed) {
    return wspin_dot(row->arm_b, shifts->b.angular) -
           (fixed ? row->carry * elapsed : wspin_dot(row->arm_a, shifts->a.angular));
}

ALWAYS_INLINE void row_apply(const Row *row, Movers *movers, WFloat impulse, bool fixed) {
    movers->b.angular = wspin_add_scaled(movers->b.angular, row->turn_b, impulse);
    if (!fixed)
        movers->a.angular = wspin_sub_scaled(movers->a.angular, row->turn_a, impulse);
}

typedef struct InverseMasses {
    WVec b, a;
} InverseMasses;

ALWAYS_INLINE void linear_apply(const InverseMasses *masses, Movers *movers, WVec impulse, bool fixed) {
    movers->b.linear = wvec_add(movers->b.linear, wvec_mul(masses->b, impulse));
    if (!fixed)
        movers->a.linear = wvec_sub(movers->a.linear, wvec_mul(masses->a, impulse));
}
