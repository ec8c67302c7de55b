// Finds the way out for what is buried in a grid. Each box alone would only push it into the next.
#pragma once

#include "world/world.h"

static inline bool may_be_buried(const Shape *a, const Shape *b) {
    return a->type == SHAPE_GRID || b->type == SHAPE_GRID;
}

// If the lesser shape is buried in the other, which is a grid, this makes their deepest patch one that leads it to the
// nearest open face, and returns true. Their other patches would only hold it back. `frame` is a's, in the world.
bool exhume(const World *world, const uint32_t colliders[2], const Approach *approach, Rot frame, Patch *deepest)
    PER_DIMENSION(exhume);
