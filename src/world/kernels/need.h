// Keeps the needs of bodies and joints from step to step. See solver/effort.h.
#pragma once

#include "world/kernels/path.h"
#include "world/kernels/rows.h"

// A need holds while half of its cause remains, so that an island near a threshold keeps to one level.
#define NEED_HOLD 0.5f

// A need that passes a level's threshold goes at once to this many times that, so that the level outlasts the stir
// that it makes by stiffening.
#define NEED_LEAP 3.5f

// A body's need climbs towards at most this many times what it is, so that a load must last a third of a second to get
// a level. A jam is over by then; to stiffen one would only store more energy in it, and fling its bodies when it
// gives.
#define NEED_CLIMB 1.3f

// A need over this does not wait, since bodies would sink into each other meanwhile.
#define URGENT_NEED 8.0f

// A passing jolt is over before help could come, so a need rises slowly. A trace is dropped, so that what is at ease
// stops changing.
ALWAYS_INLINE WFloat need_followed(const Gauge *gauge, WFloat old, WFloat measured) {
    WFloat need = w_select(w_less(old, measured), old + (measured - old) * gauge->rising,
                           w_max(w_min(old, measured * (1 / NEED_HOLD)), old * gauge->fading));
    return w_keep(w_less(w_splat(0.01f), need), need);
}

// Tells the batch of a change from one need to another, and gives the one to keep.
ALWAYS_INLINE WFloat need_reported(const Workbench *bench, WFloat old, WFloat need) {
    if (__builtin_expect(!w_any(w_less(w_splat(1), w_max(old, need))), 1))
        return need;
    uint32_t news = w_any(w_less(w_splat(1), need)) ? NEEDS_PRESENT : 0;
    for (uint32_t level = 0; level < TOP_LEVEL; ++level) {
        WFloat threshold = w_splat((float)(1u << 2 * level));
        WMask was_over = w_less(threshold, old), is_over = w_less(threshold, need);
        if (!w_any(was_over | is_over))
            break;
        news |= w_any(was_over ^ is_over) ? NEEDS_REGRADED : 0;
        need = w_select(is_over & ~was_over, w_max(need, NEED_LEAP * threshold), need);
    }
    if (news & ~atomic_load_explicit(bench->news, memory_order_relaxed))
        atomic_fetch_or_explicit(bench->news, news, memory_order_relaxed);
    return need;
}
