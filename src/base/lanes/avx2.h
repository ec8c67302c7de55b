// Eight lanes with AVX2. See base/lanes.h.
#pragma once

#include <immintrin.h>

#define LANES 8
#define LANES_SIMD CN_SIMD_AVX2

typedef float WFloat __attribute__((vector_size(32)));
typedef int32_t WMask __attribute__((vector_size(32)));

ALWAYS_INLINE WFloat w_splat(float s) { return _mm256_set1_ps(s); }
ALWAYS_INLINE WMask w_less(WFloat a, WFloat b) { return (WMask)_mm256_cmp_ps(a, b, _CMP_LT_OQ); }
ALWAYS_INLINE WMask w_less_equal(WFloat a, WFloat b) { return (WMask)_mm256_cmp_ps(a, b, _CMP_LE_OQ); }
ALWAYS_INLINE WFloat w_select(WMask mask, WFloat yes, WFloat no) { return _mm256_blendv_ps(no, yes, (__m256)mask); }
ALWAYS_INLINE WFloat w_min(WFloat a, WFloat b) { return _mm256_min_ps(a, b); }
ALWAYS_INLINE WFloat w_max(WFloat a, WFloat b) { return _mm256_max_ps(a, b); }
ALWAYS_INLINE WFloat w_sqrt(WFloat a) { return _mm256_sqrt_ps(a); }
ALWAYS_INLINE WFloat w_keep(WMask mask, WFloat a) { return _mm256_and_ps((__m256)mask, a); }
ALWAYS_INLINE WFloat w_abs(WFloat a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0f), a); }
ALWAYS_INLINE uint32_t w_bits(WMask mask) { return (uint32_t)_mm256_movemask_ps((__m256)mask); }

// Transposes each half by itself. Rows i and i + 4 share a register, so nothing has to cross between the halves.
ALWAYS_INLINE void w_transpose(const WFloat in[4], WFloat out[4]) {
    __m256 low01 = _mm256_unpacklo_ps(in[0], in[1]), low23 = _mm256_unpacklo_ps(in[2], in[3]);
    __m256 high01 = _mm256_unpackhi_ps(in[0], in[1]), high23 = _mm256_unpackhi_ps(in[2], in[3]);
    out[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    out[1] = _mm256_shuffle_ps(low01, low23, 0xee);
    out[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    out[3] = _mm256_shuffle_ps(high01, high23, 0xee);
}

ALWAYS_INLINE void w_gather4(const void *const rows[LANES], size_t offset, WFloat wide[4]) {
    WFloat narrow[4];
    UNROLLED(4)
    for (int i = 0; i < 4; ++i)
        narrow[i] = _mm256_loadu2_m128((const float *)((const char *)rows[i + 4] + offset),
                                       (const float *)((const char *)rows[i] + offset));
    w_transpose(narrow, wide);
}

ALWAYS_INLINE void w_scatter4(void *const rows[LANES], size_t offset, const WFloat wide[4]) {
    WFloat narrow[4];
    w_transpose(wide, narrow);
    UNROLLED(4)
    for (int i = 0; i < 4; ++i)
        _mm256_storeu2_m128((float *)((char *)rows[i + 4] + offset), (float *)((char *)rows[i] + offset), narrow[i]);
}
