// Vector path names and processor detection.
#include "base/simd.h"

const char *const simd_names[] = {"auto", "scalar", "sse2", "avx2", "neon", "simd128", NULL};

const char *cn_simd_name(cn_simd simd) { return (size_t)simd < COUNT_OF(simd_names) ? simd_names[simd] : NULL; }

#if defined(__SSE2__)
#include <cpuid.h>

// The processor must have the instructions, and the operating system must save the wide registers.
bool processor_has_avx2(void) {
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE) || !(c & bit_AVX))
        return false;
    __asm__("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & 6) == 6 && __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2);
}
#else
bool processor_has_avx2(void) { return false; }
#endif
