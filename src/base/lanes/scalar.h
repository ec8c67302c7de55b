// One lane, for any processor. See base/lanes.h.
#pragma once

#include "base/maths.h"

#define LANES 1
#define LANES_SIMD CN_SIMD_SCALAR

typedef float WFloat;
typedef int32_t WMask;

ALWAYS_INLINE WFloat w_splat(float s) { return s; }
ALWAYS_INLINE WMask w_less(WFloat a, WFloat b) { return -(WMask)(a < b); }
ALWAYS_INLINE WMask w_less_equal(WFloat a, WFloat b) { return -(WMask)(a <= b); }
ALWAYS_INLINE WFloat w_select(WMask mask, WFloat yes, WFloat no) { return mask ? yes : no; }
ALWAYS_INLINE WFloat w_min(WFloat a, WFloat b) { return float_min(a, b); }
ALWAYS_INLINE WFloat w_max(WFloat a, WFloat b) { return float_max(a, b); }
ALWAYS_INLINE WFloat w_sqrt(WFloat a) { return float_sqrt(a); }
ALWAYS_INLINE WFloat w_keep(WMask mask, WFloat a) { return mask ? a : 0; }
ALWAYS_INLINE WFloat w_abs(WFloat a) { return float_abs(a); }
ALWAYS_INLINE uint32_t w_bits(WMask mask) { return (uint32_t)mask & 1; }

ALWAYS_INLINE void w_gather4(const void *const rows[LANES], size_t offset, WFloat wide[4]) {
    memcpy(wide, (const char *)rows[0] + offset, 4 * sizeof(float));
}

ALWAYS_INLINE void w_scatter4(void *const rows[LANES], size_t offset, const WFloat wide[4]) {
    memcpy((char *)rows[0] + offset, wide, 4 * sizeof(float));
}
