// Where sections are, and which of them a box meets.
#pragma once

#include "systems/streams/stream.h"

// Sections, ends included. Only NO_BLOCK is empty.
typedef struct Block {
    int32_t low[DIMENSION], high[DIMENSION];
} Block;

#define NO_BLOCK ((Block){{1}, {0}})

// Those that are within a distance of a point along each axis.
Block block_around(const StreamDef *def, Pos centre, double distance) PER_DIMENSION(block_around);

double block_size(const Block *block) PER_DIMENSION(block_size);
bool block_holds(const Block *block, const int32_t *index) PER_DIMENSION(block_holds);

static inline bool block_covers(const Block *block, const Block *other) {
    return block_holds(block, other->low) && block_holds(block, other->high);
}

// Goes on to the next index in order, or returns false after the last.
bool block_advance(const Block *block, int32_t *index) PER_DIMENSION(block_advance);

// Takes an index that is outside a block on to the next that is inside, or returns false if there is none.
bool block_catch_up(const Block *block, int32_t *index) PER_DIMENSION(block_catch_up);

// Negative, zero or positive. The second takes any two structs that begin with an index.
int index_compare(const int32_t *a, const int32_t *b) PER_DIMENSION(index_compare);
static inline bool index_before(const void *a, const void *b) { return index_compare(a, b) < 0; }

// The place of the first that is not before an index, in a sorted array of such structs.
uint32_t index_search(const void *items, uint32_t count, size_t size, const int32_t *index) PER_DIMENSION(index_search);

// Such as "[3, 0, -1]".
typedef struct IndexText {
    char text[16 * DIMENSION];
} IndexText;

IndexText index_text(const int32_t *index) PER_DIMENSION(index_text);

Pos section_corner(const StreamDef *def, const int32_t *index) PER_DIMENSION(section_corner);
uint64_t section_key(const StreamDef *def, const int32_t *index) PER_DIMENSION(section_key);

// NONE if it is not resident.
static inline uint32_t section_body(const World *world, const StreamDef *def, const int32_t *index) {
    return map_find(&world->bodies_by_key, section_key(def, index));
}
