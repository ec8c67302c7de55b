// Sets round-to-nearest with denormals kept and traps off for one scope, and then puts the host's mode back.
#pragma once

#include <stdint.h>

#if defined(__i386__)
// Arithmetic is SSE's, but the x87 unit still converts 64-bit integers, under a control word of its own: the high half.
typedef uint64_t FloatMode;
#define FLOAT_MODE_CONTROLS 0x0f3f0000ffc0u
#define FLOAT_MODE_EXACT 0x033f00001f80u

static inline FloatMode float_mode_get(void) {
    uint32_t sse;
    uint16_t x87;
    __asm__ volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
    return (FloatMode)x87 << 32 | sse;
}

// Flags are cleared first, because x87 traps on one that was raised while it was masked.
static inline void float_mode_set(FloatMode mode) {
    uint32_t sse = (uint32_t)mode;
    uint16_t x87 = (uint16_t)(mode >> 32);
    __asm__ volatile("ldmxcsr %0; fnclex; fldcw %1" : : "m"(sse), "m"(x87) : "memory");
}

#elif defined(__SSE2__)
typedef uint32_t FloatMode;
#define FLOAT_MODE_CONTROLS 0xffc0u
#define FLOAT_MODE_EXACT 0x1f80u

static inline FloatMode float_mode_get(void) {
    FloatMode mode;
    __asm__ volatile("stmxcsr %0" : "=m"(mode));
    return mode;
}
static inline void float_mode_set(FloatMode mode) { __asm__ volatile("ldmxcsr %0" : : "m"(mode) : "memory"); }

#elif defined(__aarch64__)
typedef uint64_t FloatMode;
#define FLOAT_MODE_CONTROLS 0x1c09f07u
#define FLOAT_MODE_EXACT 0u

static inline FloatMode float_mode_get(void) {
    FloatMode mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
}
static inline void float_mode_set(FloatMode mode) { __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory"); }

#elif defined(__wasm__)
// WebAssembly has one mode.
typedef uint32_t FloatMode;
#define FLOAT_MODE_CONTROLS 0u
#define FLOAT_MODE_EXACT 0u

static inline FloatMode float_mode_get(void) { return 0; }
static inline void float_mode_set(FloatMode mode) { (void)mode; }

#else
// Standard C reaches the rounding direction only.
#include <fenv.h>
typedef uint32_t FloatMode;
#define FLOAT_MODE_CONTROLS 0xffffffffu
#define FLOAT_MODE_EXACT ((FloatMode)FE_TONEAREST)

static inline FloatMode float_mode_get(void) { return (FloatMode)fegetround(); }
static inline void float_mode_set(FloatMode mode) { fesetround((int)mode); }
#endif

static inline FloatMode float_mode_enter(void) {
    FloatMode host = float_mode_get();
    if ((host & FLOAT_MODE_CONTROLS) != FLOAT_MODE_EXACT)
        float_mode_set((host & ~(FloatMode)FLOAT_MODE_CONTROLS) | FLOAT_MODE_EXACT);
    return host;
}

static inline void float_mode_leave(const FloatMode *host) {
    if ((*host & FLOAT_MODE_CONTROLS) != FLOAT_MODE_EXACT)
        float_mode_set(*host);
}

// The first statement of every entry point that computes, and of every task.
#define EXACT_FLOATS __attribute__((cleanup(float_mode_leave), unused)) const FloatMode host_mode = float_mode_enter()
