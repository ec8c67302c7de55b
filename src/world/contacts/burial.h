// Finds the way out for what is buried in a grid. Each box alone would only push it into the next.
#pragma once

#include "world/world.h"

static inline bool may_be_buried(const Shape *a, const Shape *b) {
    return a->type == SHAPE_GRID || b->type == SHAPE_GRID;
}

// Whether any of the lesser shape is buried in the other, which is then a grid. Where their patches would not get it
// out, they are replaced with some that lead to the nearest open face. `frame` is a's, in the world.
bool exhume(const World *world, const uint32_t colliders[2], const Approach *approach, Rot frame, Patch *patches,
            uint32_t *count) PER_DIMENSION(exhume);
