// Reading and writing the velocities of a block's two bodies, given their rows' offsets in bytes.
#pragma once

#include "world/kernels/jacobian.h"

// The empty statement hides that the offsets were read before. Otherwise the compiler keeps all sixteen addresses from
// a gather until the scatter, on the stack, which costs more than adding them up again.
ALWAYS_INLINE void find_rows(void *rows[LANES], Velocity *array, const uint32_t *offsets) {
    __asm__ volatile("" : "+r"(offsets));
    EACH_LANE(lane) { rows[lane] = (char *)array + offsets[lane]; }
}

ALWAYS_INLINE Movers read_both(const uint32_t *offsets_a, const uint32_t *offsets_b, Velocity *array, bool fixed) {
    void *rows[LANES];
    Movers movers;
    find_rows(rows, array, offsets_b);
    W_GATHER(movers.b, rows, 0);
    movers.a = movers.b;
    if (!fixed) {
        find_rows(rows, array, offsets_a);
        W_GATHER(movers.a, rows, 0);
    }
    return movers;
}

ALWAYS_INLINE void write_both(const uint32_t *offsets_a, const uint32_t *offsets_b, Velocity *array,
                              const Movers *movers, bool fixed) {
    void *rows[LANES];
    find_rows(rows, array, offsets_b);
    W_SCATTER(movers->b, rows, 0);
    if (!fixed) {
        find_rows(rows, array, offsets_a);
        W_SCATTER(movers->a, rows, 0);
    }
}

ALWAYS_INLINE WVelocity wvelocity_add(WVelocity a, WVelocity b) {
    return (WVelocity){wvec_add(a.linear, b.linear), wspin_add(a.angular, b.angular)};
}

ALWAYS_INLINE WVelocity wvelocity_sub(WVelocity a, WVelocity b) {
    return (WVelocity){wvec_sub(a.linear, b.linear), wspin_sub(a.angular, b.angular)};
}
