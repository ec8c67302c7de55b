// A contact's need, which is kept by its body b.
#pragma once

#include "world/kernels/block.h"
#include "world/kernels/need.h"

// Between bodies of like mass, an overlap is hidden by the distance that they move past each other in this many
// seconds. That leaves out heaps that are being churned, where a stiffer contact would only meet a greater force. It
// counts by its square, so that the sway of a tower hides nothing.
#define BLURRING_TIME 0.6f
#define LIKE_MASS_RATIO 2.0f

ALWAYS_INLINE WFloat blur_of(const Pass *pass, const Block *block) {
    Movers shifts = read_movers(block, pass->bench->shifts, pass->fixed);
    WFloat blur = wvec_length(relative_linear(&shifts, pass->fixed)) * (BLURRING_TIME / pass->bench->solver->seconds);
    if (pass->fixed)
        return blur;
    WFloat a = wvec_largest(block->masses.a), b = wvec_largest(block->masses.b);
    return w_keep(w_less(w_max(a, b), LIKE_MASS_RATIO * w_min(a, b)), blur);
}

// How far the contact would sink at level zero, by its load and by its overlap. Each alone can mislead: a blow has no
// overlap to show for it, and bodies that were placed inside each other have no load. A direct solve leaves only the
// load.
ALWAYS_INLINE void note_needs(const Pass *pass, const Block *block) {
    const Gauge *gauge = &pass->bench->solver->gauge;
    WFloat deepest = block->points[0].separation, visible = gauge->visible * scale_of_block(block);
    for (uint32_t i = 1; i < block->point_count; ++i)
        deepest = w_min(deepest, block->points[i].separation);
    WFloat overlap = pass->direct ? w_splat(FLT_MAX) : deepest * -gauge->stiffening, speed = w_zero();
    WMask sunk = w_less(NEED_HOLD * visible, overlap);
    if (__builtin_expect(!w_any(sunk), 1))
        return;
    for (uint32_t i = 0; i < block->point_count; ++i)
        speed = w_max(block->points[i].impulse * w_reciprocal(block->points[i].mass), speed);
    WFloat blur = blur_of(pass, block);
    visible += blur * blur / visible;
    WFloat need = w_min(overlap, speed * gauge->contact_give[pass->fixed]) / visible;
    float needs[LANES];
    w_store(needs, w_min(need, w_splat(GREATEST_NEED)));
    for (uint32_t lanes = w_bits(sunk & w_less(w_splat(NEED_HOLD), need)); lanes; lanes &= lanes - 1) {
        float *noted = &pass->bench->needs[block->bodies_b[__builtin_ctz(lanes)] / sizeof(Velocity)];
        *noted = float_max(*noted, needs[__builtin_ctz(lanes)]);
    }
}
