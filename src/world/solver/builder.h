// What the passes that build a schedule share.
#pragma once

#include "world/solver/schedule.h"

// What the passes need of a contact or a joint, packed.
typedef struct Link {
    uint32_t a, b; // Awake slots. A fixed contact's `a` is the body's id, and a joint's fixed end is NONE.
    uint32_t bucket;
} Link;

typedef struct Builder {
    Schedule *schedule;
    Link *links, *joint_links;
    uint32_t *roots;   // For each slot: its parent, then its island, and last its batch.
    uint32_t *numbers; // For each slot: its number within its batch.
    uint32_t *buckets;
} Builder;

static inline uint32_t find_root(uint32_t *roots, uint32_t slot) {
    while (roots[slot] != slot)
        slot = roots[slot] = roots[roots[slot]];
    return slot;
}

static inline void unite(uint32_t *roots, uint32_t a, uint32_t b) {
    uint32_t root_a = find_root(roots, a), root_b = find_root(roots, b);
    roots[uint_max(root_a, root_b)] = uint_min(root_a, root_b);
}

// The slot of one of a joint's dynamic ends.
static inline uint32_t joint_link_slot(const Link *link) { return uint_min(link->a, link->b); }

// The first gives colours to the awake joints that lack them, and unites their islands.
void link_joints(World *world, Builder *builder) PER_DIMENSION(link_joints);
void group_joints(World *world, Builder *builder) PER_DIMENSION(group_joints);
