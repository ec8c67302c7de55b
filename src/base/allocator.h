// The default allocator.
#pragma once

#include "base/compiler.h"
#include "cairn/common.h"

// A block of this size or more has pages of its own, where the system has such things.
enum { LARGE_BLOCK = 1 << 17 };

cn_allocator default_allocator(void) INTERNAL(default_allocator);

// Lets the system have the whole pages in a part of a large block until they are next touched. What they held is lost.
void default_discard(void *start, size_t size) INTERNAL(default_discard);
