// The arithmetic of the lattice, in doubles.
#include "systems/streams/lattice.h"

#include <stdio.h>

enum { SEED_SECTION = 0x5ec7 };

static double clamp(double x, double low, double high) { return x > low ? x < high ? x : high : low; }

// A section whose corner would be past the edge of the world can have no body, so the last that can stands for it.
static int32_t index_at(double place, double origin, double size) {
    double quotient = (clamp(place, size - MAX_POSITION, MAX_POSITION - 1) - origin) / size;
    quotient = clamp(quotient, -MOST_INDEX, MOST_INDEX);
    int32_t whole = (int32_t)quotient;
    return whole - (whole > quotient);
}

Block block_around(const StreamDef *def, Pos centre, double distance) {
    Block block = {{0}, {0}};
    double places[DIMENSION], origins[DIMENSION];
    memcpy(places, &centre, sizeof places);
    memcpy(origins, &def->origin, sizeof origins);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float size = vec_axis(def->section_size, axis);
        if (size > 0) {
            block.low[axis] = index_at(places[axis] - distance, origins[axis], size);
            block.high[axis] = index_at(places[axis] + distance, origins[axis], size);
        }
    }
    return block;
}

double block_size(const Block *block) {
    double size = 1;
    for (int axis = 0; axis < DIMENSION; ++axis)
        size *= (double)block->high[axis] - block->low[axis] + 1;
    return size;
}

bool block_holds(const Block *block, const int32_t *index) {
    bool holds = true;
    for (int axis = 0; axis < DIMENSION; ++axis)
        holds &= index[axis] >= block->low[axis] && index[axis] <= block->high[axis];
    return holds;
}

bool block_advance(const Block *block, int32_t *index) {
    for (int axis = DIMENSION; axis-- > 0;) {
        if (index[axis]++ < block->high[axis])
            return true;
        index[axis] = block->low[axis];
    }
    return false;
}

bool block_catch_up(const Block *block, int32_t *index) {
    int axis = 0;
    while (axis + 1 < DIMENSION && index[axis] >= block->low[axis] && index[axis] <= block->high[axis])
        ++axis;
    bool is_past = index[axis] > block->high[axis];
    for (; axis < DIMENSION; ++axis)
        index[axis] = is_past ? block->high[axis] : block->low[axis];
    return !is_past || block_advance(block, index);
}

int index_compare(const int32_t *a, const int32_t *b) {
    for (int axis = 0; axis < DIMENSION; ++axis)
        if (a[axis] != b[axis])
            return a[axis] < b[axis] ? -1 : 1;
    return 0;
}

uint32_t index_search(const void *items, uint32_t count, size_t size, const int32_t *index) {
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = low + (count - low) / 2;
        if (index_before((const char *)items + middle * size, index))
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

IndexText index_text(const int32_t *index) {
    IndexText result;
    size_t length = 0;
    for (int axis = 0; axis < DIMENSION; ++axis)
        length += (size_t)snprintf(result.text + length, sizeof result.text - length, "%s%d%s", axis ? ", " : "[",
                                   index[axis], axis + 1 < DIMENSION ? "" : "]");
    return result;
}

Pos section_corner(const StreamDef *def, const int32_t *index) {
    Pos corner;
    double places[DIMENSION];
    memcpy(places, &def->origin, sizeof places);
    for (int axis = 0; axis < DIMENSION; ++axis)
        places[axis] += (double)index[axis] * vec_axis(def->section_size, axis);
    memcpy(&corner, places, sizeof corner);
    return corner;
}

uint64_t section_key(const StreamDef *def, const int32_t *index) {
    uint64_t hash = hash_finish(def->key + SEED_SECTION);
    for (int axis = 0; axis < DIMENSION; ++axis)
        hash = hash_word(hash, (uint32_t)index[axis]);
    return hash_finish(hash) >> 1;
}
