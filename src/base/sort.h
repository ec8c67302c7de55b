// A stable sort, for orders that must not depend on the C library.
#pragma once

#include "base/compiler.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

// A bottom-up merge sort. `spare` holds as many items as `items`. It is inlined so that `before` is.
ALWAYS_INLINE void sort_items(void *items, void *spare, size_t count, size_t size,
                              bool (*before)(const void *a, const void *b)) {
    char *from = items, *to = spare;
    size_t sorted = 1;
    while (sorted < count && !before(from + sorted * size, from + (sorted - 1) * size))
        ++sorted;
    if (sorted >= count)
        return;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t middle = start + run < count ? start + run : count;
            size_t end = middle + run < count ? middle + run : count;
            for (size_t left = start, right = middle, out = start; out < end; ++out) {
                bool take_right = left == middle || (right < end && before(from + right * size, from + left * size));
                memcpy(to + out * size, from + (take_right ? right++ : left++) * size, size);
            }
        }
        char *merged = to;
        to = from;
        from = merged;
    }
    if (from != items)
        memcpy(items, from, count * size);
}

static inline bool word_before(const void *a, const void *b) { return *(const uint64_t *)a < *(const uint64_t *)b; }

// The array has room for twice as many.
static inline void sort_words(uint64_t *words, size_t count) {
    sort_items(words, words + count, count, sizeof *words, word_before);
}
