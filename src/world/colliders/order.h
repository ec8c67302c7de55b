// Finds a place in a body's list of colliders without walking it. Beside the list they form a search tree by key, which
// is an index: its shape differs between worlds, and never shows.
#pragma once

#include "world/world.h"

// The collider has its key, which no other in the tree has.
void order_insert(World *world, uint32_t body, uint32_t id) PER_DIMENSION(order_insert);
void order_remove(World *world, uint32_t body, uint32_t id) PER_DIMENSION(order_remove);

// The last of a body's colliders whose key is less, or NONE.
uint32_t collider_before(const World *world, uint32_t body, uint64_t key) PER_DIMENSION(collider_before);

// The first, if `before` is NONE.
static inline uint32_t collider_after(const World *world, uint32_t body, uint32_t before) {
    return before == NONE ? body_read(world, body)->first_collider : collider_read(world, before)->next;
}
