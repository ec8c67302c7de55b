// Groups of colliders, and the lists of definitions that they are made from.
#pragma once

#include "world/world.h"

// A run of a caller's list of colliders, whose items are as far apart as the first says.
typedef struct Pieces {
    const ColliderDef *list;
    uint32_t first, count;
} Pieces;

// Makes a checked copy of one item of the list. An error names it.
cn_status piece_import(const ColliderDef *list, uint32_t index, ColliderDef *def, cn_error *error)
    PER_DIMENSION(piece_import);

// Makes the pieces a group of a body's. It may fail part way, so it is for a transaction.
cn_status group_replace(World *world, uint32_t body, uint64_t group, Pieces pieces, cn_wake wake)
    PER_DIMENSION(group_replace);
