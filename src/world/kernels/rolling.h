// Rolling resistance: a torque against two bodies' relative spin, held to a ball.
#pragma once

#include "world/kernels/jacobian.h"

typedef struct WRoll {
    WSpin torque;
    WFloat arm;
} WRoll;

typedef struct Rolling {
    WSpin impulse;
    WFloat arm;
    WFloat mass; // One number for every axis, which keeps a slipping impulse opposite to the spin.
    WInertia inverse_b;
    union {
        WInertia inverse_a;
        WSpin carry; // Of a fixed body a.
    };
} Rolling;

ALWAYS_INLINE void rolling_make(Rolling *rolling, const Ends *ends, WRoll roll, float substep, bool fixed) {
    WFloat response = winertia_bound(ends->b.inverse_inertia);
    rolling->impulse = wspin_scale(roll.torque, w_splat(substep));
    rolling->arm = roll.arm;
    rolling->inverse_b = ends->b.inverse_inertia;
    if (fixed) {
        rolling->carry = ends->carrier.angular;
    } else {
        rolling->inverse_a = ends->a.inverse_inertia;
        response += winertia_bound(ends->a.inverse_inertia);
    }
    rolling->mass = w_reciprocal(response);
}

// A lane that does not roll is left exactly as it is.
ALWAYS_INLINE void rolling_apply(const Rolling *rolling, WSpin impulse, Movers *movers, bool fixed) {
    impulse = wspin_keep(w_positive(rolling->arm), impulse);
    movers->b.angular = wspin_add(movers->b.angular, winertia_apply(rolling->inverse_b, impulse));
    if (!fixed)
        movers->a.angular = wspin_sub(movers->a.angular, winertia_apply(rolling->inverse_a, impulse));
}

ALWAYS_INLINE void rolling_solve(Rolling *rolling, WFloat load, Movers *movers, bool fixed) {
    WSpin spin = wspin_sub(movers->b.angular, fixed ? rolling->carry : movers->a.angular);
    WSpin total = wspin_sub_scaled(rolling->impulse, spin, rolling->mass);
    total = wspin_scale(total, w_min(rolling->arm * load / w_max(wspin_length(total), w_splat(FLT_MIN)), w_splat(1)));
    total = wspin_keep(w_positive(rolling->arm), total);
    rolling_apply(rolling, wspin_sub(total, rolling->impulse), movers, fixed);
    rolling->impulse = total;
}
