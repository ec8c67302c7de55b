// Lifts the bodies that an edit of a height field would bury.
#pragma once

#include "world/world.h"

// Works out what must rise when a collider's height field gives way to `field`, which differs from it only in `region`
// of the world. It changes no state, and leaves `count` lifts in SCRATCH_LIFTS.
cn_status lifts_plan(World *world, uint32_t ground, const Shape *field, Bounds region, uint32_t *count)
    PER_DIMENSION(lifts_plan);

// Cannot fail.
void lifts_apply(World *world, uint32_t count, cn_wake wake) PER_DIMENSION(lifts_apply);
