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
    uint32_t *numbers; // For each slot: a count of contacts, and then its number within its batch.
    uint32_t *buckets;
} Builder;

// Rem's algorithm: climbs from both slots at once, splicing as it goes, and stops as soon as their paths meet.
static inline void unite(uint32_t *roots, uint32_t a, uint32_t b) {
    while (roots[a] != roots[b]) {
        uint32_t parent_a = roots[a], parent_b = roots[b], high = parent_a > parent_b ? a : b;
        b = parent_a > parent_b ? b : a;
        a = uint_max(parent_a, parent_b);
        roots[high] = uint_min(parent_a, parent_b);
    }
}

// The slot of one of a joint's dynamic ends.
static inline uint32_t joint_link_slot(const Link *link) { return uint_min(link->a, link->b); }

// The first gives colours to the awake joints that lack them, and unites their islands.
void link_joints(World *world, Builder *builder) PER_DIMENSION(link_joints);
void group_joints(World *world, Builder *builder) PER_DIMENSION(group_joints);
