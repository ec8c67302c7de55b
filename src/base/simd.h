// The names of the vector paths, and which of them this processor can run.
#pragma once

#include "base/compiler.h"
#include "cairn/common.h"

// Indexed by cn_simd, with NULL after the last.
extern const char *const simd_names[] INTERNAL(simd_names);

bool processor_has_avx2(void) INTERNAL(processor_has_avx2);
