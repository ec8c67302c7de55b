// Mends the patches of two colliders where either one's surface is carried on by a neighbour.
#pragma once

#include "world/world.h"

typedef struct Mending {
    const World *world;
    uint32_t colliders[2];
    const Approach *approach;
    float seconds;     // That its motion takes.
    bool is_in_flight; // For a swept impact, which stands alone: no patch is then left to a neighbour.
    bool has_mended;
} Mending;

// As collide(), for the mending's approach.
uint32_t collide_with_seams(Mending *mending, TouchCache *cache, Patch *patches, float *clearance)
    PER_DIMENSION(collide_with_seams);

// For two convex colliders that have been collided. Returns whether it has changed the patch, as a Mender does.
bool mend_patch(Mending *mending, Patch *patch) PER_DIMENSION(mend_patch);
