// Floating-point modes that a host might leave the processor in.
#pragma once

#include "base/float_mode.h"

#include <fenv.h>
#include <stdlib.h>

#if defined(__SSE2__)
#define FLUSH_DENORMALS 0x8040u // Results and operands.
#elif defined(__aarch64__)
#define FLUSH_DENORMALS 0x1000000u
#else
#define FLUSH_DENORMALS 0u
#endif

// Each rounding direction, with denormals kept and flushed. Mode 0 is the usual one.
enum { HOST_MODE_COUNT = 8 };

static inline FloatMode host_mode_now(void) { return float_mode_get() & FLOAT_MODE_CONTROLS; }

static inline FloatMode set_host_mode(int mode) {
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    if (fesetround(directions[mode % 4]) != 0)
        abort();
    float_mode_set((float_mode_get() & ~(FloatMode)FLUSH_DENORMALS) | (mode >= 4 ? FLUSH_DENORMALS : 0));
    return host_mode_now();
}

// A cmocka teardown, so that a failure does not spoil the next test.
static inline int reset_host_mode(void **state) {
    (void)state;
    set_host_mode(0);
    return 0;
}
