// What every test includes: cmocka, a comparison of numbers, seeded random numbers and an allocator that counts.
#pragma once

// cmocka.h needs these before it.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "cairn/common.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// ThreadSanitizer makes a run some thirty times slower, and has nothing to find in one that stays on one thread.
#ifdef __SANITIZE_THREAD__
enum { SEEKS_RACES = true };
#else
enum { SEEKS_RACES = false };
#endif

// Fails unless |actual - expected| <= tolerance, and so fails on NaN.
#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)

static inline void check_near(double actual, double expected, double tolerance, const char *text, const char *file,
                              int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.17g; expected %.17g within %g\n", text, actual, expected, tolerance);
    _fail(file, line);
}

// SplitMix64 (Steele, Lea and Flood). Any seed will do: `Random random = {42};`
typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15u;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebu;
    return bits ^ (bits >> 31);
}

// In [0, limit).
static inline uint32_t random_below(Random *random, uint32_t limit) {
    return (uint32_t)((random_bits(random) >> 32) * limit >> 32);
}

// In [low, high].
static inline float random_float(Random *random, float low, float high) {
    return (float)(low + ((double)high - low) * ((double)(random_bits(random) >> 11) * 0x1p-53));
}

// The books of counting_allocator(). Start from zero.
typedef struct Allocations {
    uint64_t count;   // Requests so far, refused ones included.
    uint64_t fail_at; // The request that is refused, counting from one; zero for none.
    bool failed;      // Whether that request has come.
    size_t held_blocks, held_bytes;
} Allocations;

// Each block follows a cache line that holds its size, so that a release with the wrong size is caught.
enum { COUNTED_HEAD_SIZE = 64 };

static inline void *counted_allocate(void *context, size_t size, size_t alignment) {
    Allocations *allocations = context;
    assert_true(alignment > 0 && COUNTED_HEAD_SIZE % alignment == 0);
    if (++allocations->count == allocations->fail_at) {
        allocations->failed = true;
        return NULL;
    }
    size_t lines = 1 + (size + COUNTED_HEAD_SIZE - 1) / COUNTED_HEAD_SIZE;
    char *head = aligned_alloc(COUNTED_HEAD_SIZE, lines * COUNTED_HEAD_SIZE);
    if (!head)
        return NULL;
    memcpy(head, &size, sizeof size);
    memset(head + COUNTED_HEAD_SIZE, 0xa5, size); // So that nothing can rely on fresh memory being zero.
    allocations->held_blocks += 1;
    allocations->held_bytes += size;
    return head + COUNTED_HEAD_SIZE;
}

static inline void counted_release(void *context, void *block, size_t size) {
    Allocations *allocations = context;
    char *head = (char *)block - COUNTED_HEAD_SIZE;
    assert_memory_equal(head, &size, sizeof size);
    allocations->held_blocks -= 1;
    allocations->held_bytes -= size;
    free(head);
}

static inline cn_allocator counting_allocator(Allocations *allocations) {
    return (cn_allocator){counted_allocate, counted_release, allocations};
}

// Refuses the nth request from now, and no other.
static inline void fail_nth_allocation(Allocations *allocations, uint64_t nth) {
    allocations->fail_at = allocations->count + nth;
    allocations->failed = false;
}

#define assert_nothing_held(allocations) \
    (assert_int_equal((allocations)->held_blocks, 0), assert_int_equal((allocations)->held_bytes, 0))
