// The pairs of colliders that are near each other.
#pragma once

#include "world/world.h"

// Room must have been reserved. The new pair is a copy of `model`, awake and without contacts.
uint32_t pair_create(World *world, const Pair *model) PER_DIMENSION(pair_create);
void pair_destroy(World *world, uint32_t id) PER_DIMENSION(pair_destroy);

// Has the next step collide all of a collider's pairs again.
void pairs_expire(World *world, uint32_t collider) PER_DIMENSION(pairs_expire);

// Puts each of a collider's pairs, and their contacts, on the shelves that its bodies' sleep calls for.
void pairs_reshelve(World *world, uint32_t collider) PER_DIMENSION(pairs_reshelve);

// A pair's place in every order: by its bodies' keys, and then by its colliders'.
typedef struct PairKey {
    uint64_t words[4];
} PairKey;

PairKey pair_key(const World *world, const Pair *pair) PER_DIMENSION(pair_key);

// Negative, zero or positive.
static inline int pair_key_compare(const PairKey *a, const PairKey *b) {
    for (size_t i = 0; i < COUNT_OF(a->words); ++i)
        if (a->words[i] != b->words[i])
            return a->words[i] < b->words[i] ? -1 : 1;
    return 0;
}

static inline uint64_t pair_map_key(uint32_t collider, uint32_t other) {
    return (uint64_t)uint_min(collider, other) << 32 | uint_max(collider, other);
}

static inline uint32_t pair_next_end(const World *world, uint32_t end) {
    return ((const PairLinks *)world->pair_links.rows)[end / 2].next[end % 2];
}

// The body at the other end.
static inline uint32_t pair_other_body(const Pair *pair, uint32_t end) { return end % 2 ? pair->body_a : pair->body_b; }

// The pair is `end / 2`.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is declared.
#define FOR_EACH_END(end, world, collider) \
    for (uint32_t end = proxy_read(world, collider)->first_end; end != NONE; end = pair_next_end(world, end))
// NOLINTEND(bugprone-macro-parentheses)
