// What the engine asks of the compiler, and how its internal functions are named.
#pragma once

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Cairn's results depend on exact IEEE arithmetic: build it without fast-math"
#endif
#if defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__)
#error "Cairn's results depend on exact IEEE arithmetic: build it without unsafe maths optimisations"
#endif
#if FLT_EVAL_METHOD < 0 || FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2 || \
    (defined(__i386__) && !defined(__SSE2_MATH__))
#error "Cairn's results depend on floats being computed as floats: on 32-bit x86 use -msse2 -mfpmath=sse"
#endif

_Static_assert(sizeof 1.0 == sizeof(double), "Cairn's results depend on doubles: build it without single constants");

// Windows exports nothing unasked. MinGW gives C17 a standard printf, but takes `printf` to mean Microsoft's old one.
#if defined(_WIN32)
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#else
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#endif

#define QUOTE_TOKENS(tokens) #tokens
#define QUOTE(tokens) QUOTE_TOKENS(tokens)

// Follows a declaration, and gives its symbol a prefix. The source says `map_find`; the linker sees `cni_map_find`,
// which cannot clash with a name in the game.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define LINKED_AS(prefix, name) __asm__(QUOTE(__USER_LABEL_PREFIX__) prefix #name) HIDDEN
#define INTERNAL(name) LINKED_AS("cni_", name)

// A sanitizer would instrument every copy, and take minutes over a kernel. A build for size is left to choose.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) || defined(__OPTIMIZE_SIZE__)
#define ALWAYS_INLINE static inline
#else
#define ALWAYS_INLINE static inline __attribute__((always_inline))
#endif

// Goes before a loop whose count is a constant, of at most `most`, once its function is inlined. Given a number, clang
// would unroll by that before it knew the count.
#if defined(__OPTIMIZE_SIZE__)
#define UNROLLED(most)
#elif defined(__clang__)
#define UNROLLED(most) _Pragma("clang loop unroll(full)")
#pragma clang diagnostic ignored "-Wpass-failed"
#else
#define UNROLLED(most) _Pragma(QUOTE(GCC unroll most))
#endif

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define FLOAT_COUNT(value) (sizeof(value) >> 2)

// The index of no row.
#define NONE 0xffffffffu
