// Scalar maths that gives the same bits everywhere. The sine and its kin are public: see cairn/common.h.
#pragma once

#include "base/compiler.h"
#include "cairn/common.h"

#define PI 3.14159265358979323846f

// Compare and select, because instruction sets disagree on the minimum of zeros and of NaN.
#if defined(__SSE2_MATH__) && !defined(__AVX__) && !defined(__clang__)
// These instructions are defined as just that. Left to itself gcc often branches instead, and the branch is a toss-up.
static inline float float_min(float a, float b) {
    __asm__("minss {%1, %0|%0, %1}" : "+x"(a) : "xm"(b));
    return a;
}

static inline float float_max(float a, float b) {
    __asm__("maxss {%1, %0|%0, %1}" : "+x"(a) : "xm"(b));
    return a;
}
#else
static inline float float_min(float a, float b) { return a < b ? a : b; }
static inline float float_max(float a, float b) { return a > b ? a : b; }
#endif

static inline float float_clamp(float x, float low, float high) { return float_min(float_max(x, low), high); }
static inline float float_abs(float x) { return __builtin_fabsf(x); }
static inline float float_sqrt(float x) { return __builtin_sqrtf(x); }
static inline double double_abs(double x) { return __builtin_fabs(x); }
static inline double double_sqrt(double x) { return __builtin_sqrt(x); }
static inline bool float_is_finite(float x) { return float_abs(x) <= FLT_MAX; }

// Adding 1.5 * 2^52 leaves no bits for a fraction. Good below 2^51.
static inline double nearest_whole(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

static inline uint32_t uint_min(uint32_t a, uint32_t b) { return a < b ? a : b; }
static inline uint32_t uint_max(uint32_t a, uint32_t b) { return a > b ? a : b; }
static inline uint32_t round_up(uint32_t x, uint32_t multiple) { return (x + multiple - 1) / multiple * multiple; }

// The same direction as an angle in [-PI, PI]. An angle already there is returned as it is.
float wrap_angle(float radians) INTERNAL(wrap_angle);
