// Finds a flight's next impact.
#pragma once

#include "world/materials/blend.h"
#include "world/sweeps/airspace.h"
#include "world/sweeps/course.h"

// With the last, it seeks no impact, and notes a blow for each collider that it passes through.
enum { LOOK_AT_STATIC = 1, LOOK_AT_MOVING = 2, LOOK_FOR_PASSES = 4 };

// Replaces the flight's impact by any earlier one from that time on. It writes only to the flight, so threads may call
// it, unless it looks for passes. `airspace` is needed only to look at what moves.
void look_out(Step *step, Flight *flight, float from, uint32_t where, const Airspace *airspace) PER_DIMENSION(look_out);

// Whether the first comes before the second: by time, and then by keys.
bool impact_before(const World *world, const Impact *first, const Impact *second) PER_DIMENSION(impact_before);

// The side whose budget an impact is charged to: the mover, unless only the other is dynamic.
static inline int crossing_payer(const Crossing *crossing) {
    int mover = crossing_mover(crossing);
    return crossing->motions[mover]->kind == CN_DYNAMIC ? mover : !mover;
}

// Keeps the patches of a meeting that touch and are solid, and returns how many. `blends` gets one for each.
uint32_t solid_patches(const World *world, const Meeting *meeting, Patch *patches, Blend *blends)
    PER_DIMENSION(solid_patches);
