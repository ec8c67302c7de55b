// Lists of material ids, in rising order and each once, for triangles and cells to choose from.
#pragma once

#include "base/sort.h"

#include <stdint.h>

static inline bool palette_id_before(const void *a, const void *b) {
    return *(const uint64_t *)a < *(const uint64_t *)b;
}

// Makes any ids into a palette, and returns its length. `spare` has room for as many.
static inline uint32_t palette_make(uint64_t *ids, uint64_t *spare, uint32_t count) {
    sort_items(ids, spare, count, sizeof *ids, palette_id_before);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i)
        if (kept == 0 || ids[i] != ids[kept - 1])
            ids[kept++] = ids[i];
    return kept;
}

// How many of the palette's ids are at most this one. In a palette without zero, that numbers them from 1.
static inline uint32_t palette_rank(const uint64_t *palette, uint32_t count, uint64_t id) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (palette[middle] <= id)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
