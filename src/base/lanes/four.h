// Four lanes: SSE2, NEON or WebAssembly's SIMD128. See base/lanes.h.
#pragma once

#define LANES 4

typedef float WFloat __attribute__((vector_size(16)));
typedef int32_t WMask __attribute__((vector_size(16)));

ALWAYS_INLINE WFloat w_splat(float s) {
#if defined(__wasm_simd128__)
    // clang 14 fuses this with the load of `s`, and may then move that load past a store to the same place.
    if (!__builtin_constant_p(s))
        __asm__("" : "+r"(s));
#endif
    return (WFloat){s, s, s, s};
}

ALWAYS_INLINE WMask w_less(WFloat a, WFloat b) { return a < b; }
ALWAYS_INLINE WMask w_less_equal(WFloat a, WFloat b) { return a <= b; }
ALWAYS_INLINE WFloat w_keep(WMask mask, WFloat a) { return (WFloat)(mask & (WMask)a); }
ALWAYS_INLINE WFloat w_abs(WFloat a) { return (WFloat)((WMask)a & INT32_MAX); }

ALWAYS_INLINE WFloat w_select(WMask mask, WFloat yes, WFloat no) {
    return (WFloat)((mask & (WMask)yes) | (~mask & (WMask)no));
}

#if defined(__SSE2__)
#include <emmintrin.h>
#define LANES_SIMD CN_SIMD_SSE2
// These two instructions are defined as compare-and-select.
ALWAYS_INLINE WFloat w_min(WFloat a, WFloat b) { return _mm_min_ps(a, b); }
ALWAYS_INLINE WFloat w_max(WFloat a, WFloat b) { return _mm_max_ps(a, b); }
ALWAYS_INLINE WFloat w_sqrt(WFloat a) { return _mm_sqrt_ps(a); }
ALWAYS_INLINE uint32_t w_bits(WMask mask) { return (uint32_t)_mm_movemask_ps((__m128)mask); }
#else
ALWAYS_INLINE WFloat w_min(WFloat a, WFloat b) { return w_select(a < b, a, b); }
ALWAYS_INLINE WFloat w_max(WFloat a, WFloat b) { return w_select(a > b, a, b); }
#endif

#if defined(__aarch64__)
#include <arm_neon.h>
#define LANES_SIMD CN_SIMD_NEON
ALWAYS_INLINE WFloat w_sqrt(WFloat a) { return (WFloat)vsqrtq_f32((float32x4_t)a); }
ALWAYS_INLINE uint32_t w_bits(WMask mask) { return vaddvq_u32((uint32x4_t)(mask & (WMask){1, 2, 4, 8})); }
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define LANES_SIMD CN_SIMD_WASM
ALWAYS_INLINE WFloat w_sqrt(WFloat a) { return (WFloat)wasm_f32x4_sqrt((v128_t)a); }
ALWAYS_INLINE uint32_t w_bits(WMask mask) { return wasm_i32x4_bitmask((v128_t)mask); }
#endif

ALWAYS_INLINE void w_transpose(const WFloat in[4], WFloat out[4]) {
    WFloat low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
    WFloat low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
    WFloat high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
    WFloat high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
    out[0] = __builtin_shufflevector(low01, low23, 0, 1, 4, 5);
    out[1] = __builtin_shufflevector(low01, low23, 2, 3, 6, 7);
    out[2] = __builtin_shufflevector(high01, high23, 0, 1, 4, 5);
    out[3] = __builtin_shufflevector(high01, high23, 2, 3, 6, 7);
}

ALWAYS_INLINE void w_gather4(const void *const rows[LANES], size_t offset, WFloat wide[4]) {
    WFloat narrow[4];
    UNROLLED(4)
    for (int lane = 0; lane < 4; ++lane)
        memcpy(&narrow[lane], (const char *)rows[lane] + offset, sizeof(WFloat));
    w_transpose(narrow, wide);
}

ALWAYS_INLINE void w_scatter4(void *const rows[LANES], size_t offset, const WFloat wide[4]) {
    WFloat narrow[4];
    w_transpose(wide, narrow);
    UNROLLED(4)
    for (int lane = 0; lane < 4; ++lane)
        memcpy((char *)rows[lane] + offset, &narrow[lane], sizeof(WFloat));
}
