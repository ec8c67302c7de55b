// Vector lanes. Code written with these names compiles at any width, and since lanes never mix it gives the same bits.
//
// A file gets the widest set that its compiler flags allow, or one lane if it defines SCALAR_LANES. Each set supplies:
//   LANES, LANES_SIMD   the width, and which cn_simd it is
//   WFloat, WMask       with + - * / on the first (a float on either side is spread) and & | ~ on the second
//   w_splat, w_less, w_less_equal, w_select, w_min, w_max, w_sqrt, w_abs
//   w_keep              the lanes of a mask, and zero in the others
//   w_bits              a mask as an integer, lane 0 lowest
//   w_gather4, w_scatter4   transpose four floats at an offset in each lane's row
#pragma once

#include "base/compiler.h"
#include "cairn/common.h"

#include <string.h>

#if defined(SCALAR_LANES)
#include "base/lanes/scalar.h"
#elif defined(__AVX2__)
#include "base/lanes/avx2.h"
#elif defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__)
#include "base/lanes/four.h"
#else
#include "base/lanes/scalar.h"
#endif

// Arrays that any width may read are padded to a multiple of this.
enum { MAX_LANES = 8 };

ALWAYS_INLINE WFloat w_load(const float *floats) {
    WFloat lanes;
    memcpy(&lanes, floats, sizeof lanes);
    return lanes;
}

ALWAYS_INLINE void w_store(float *floats, WFloat lanes) { memcpy(floats, &lanes, sizeof lanes); }
ALWAYS_INLINE WFloat w_zero(void) { return w_splat(0); }
ALWAYS_INLINE bool w_any(WMask mask) { return w_bits(mask) != 0; }
ALWAYS_INLINE WMask w_positive(WFloat a) { return w_less(w_zero(), a); }
ALWAYS_INLINE WFloat w_clamp(WFloat x, WFloat low, WFloat high) { return w_min(w_max(x, low), high); }

// 1 / a, or zero where a is too small to have one.
ALWAYS_INLINE WFloat w_reciprocal(WFloat a) { return w_keep(w_less(w_splat(1e-36f), a), 1.0f / a); }

#define W_COUNT(wide) (sizeof(wide) / sizeof(WFloat))

// Transposes a struct of floats in each lane's row into a struct of WFloat with the same members, and back. The narrow
// struct is aligned to 16 bytes, and so padded to a multiple of four floats; the wide one may stop short of its end.
#define W_GATHER(wide, rows, offset) w_gather(rows, offset, W_COUNT(wide), (WFloat *)&(wide))
#define W_SCATTER(wide, rows, offset) w_scatter(rows, offset, W_COUNT(wide), (const WFloat *)&(wide))

ALWAYS_INLINE void w_gather(void *const rows[LANES], size_t offset, size_t count, WFloat *wide) {
    UNROLLED(8)
    for (size_t first = 0; first < count; first += 4) {
        WFloat four[4];
        w_gather4((const void *const *)rows, offset + first * sizeof(float), four);
        UNROLLED(4)
        for (size_t i = 0; i < 4; ++i)
            if (first + i < count)
                wide[first + i] = four[i];
    }
}

ALWAYS_INLINE void w_scatter(void *const rows[LANES], size_t offset, size_t count, const WFloat *wide) {
    UNROLLED(8)
    for (size_t first = 0; first < count; first += 4) {
        WFloat four[4];
        UNROLLED(4)
        for (size_t i = 0; i < 4; ++i)
            four[i] = first + i < count ? wide[first + i] : w_zero();
        w_scatter4(rows, offset + first * sizeof(float), four);
    }
}

// Zeroes a wide struct but in the mask's lanes.
#define W_KEEP(wide, mask) w_keep_all(mask, W_COUNT(wide), (WFloat *)&(wide))

ALWAYS_INLINE void w_keep_all(WMask mask, size_t count, WFloat *wide) {
    UNROLLED(16)
    for (size_t i = 0; i < count; ++i)
        wide[i] = w_keep(mask, wide[i]);
}

// The lanes in which no member is NaN, infinite or about to be.
#define W_IS_SANE(wide) w_are_sane(W_COUNT(wide), (const WFloat *)&(wide))

ALWAYS_INLINE WMask w_are_sane(size_t count, const WFloat *wide) {
    WFloat sum = w_abs(wide[0]);
    UNROLLED(16)
    for (size_t i = 1; i < count; ++i)
        sum += w_abs(wide[i]);
    return w_less(sum, w_splat(1e30f));
}

// Adding zero turns a negative zero into a positive one. Which of the two a sum gives can depend on whether a block ran
// a no-op for its other lanes, so what kernels leave in the world's state goes through this.
#define W_SETTLE_ZEROS(wide) w_settle_zeros(W_COUNT(wide), (WFloat *)&(wide))

ALWAYS_INLINE void w_settle_zeros(size_t count, WFloat *wide) {
    UNROLLED(16)
    for (size_t i = 0; i < count; ++i)
        wide[i] += 0.0f;
}
