// Finds a flight's next impact.
#pragma once

#include "world/materials/blend.h"
#include "world/sweeps/course.h"

enum { LOOK_AT_STATIC = 1, LOOK_AT_MOVING = 2 };

// Where the flights are: a tree over those that the solver made, and a list that has all which have changed since.
typedef struct Airspace {
    const TreeNode *nodes;
    uint32_t root;
    uint32_t first_listed;
} Airspace;

cn_status lookouts_reserve(World *world) PER_DIMENSION(lookouts_reserve);
Airspace airspace_build(Step *step) PER_DIMENSION(airspace_build);

// Replaces the flight's impact by any earlier one from that time on. It writes nothing else, so threads may call it.
// `airspace` is needed only to look at what moves.
void look_out(const Step *step, Flight *flight, float from, uint32_t where, const Airspace *airspace)
    PER_DIMENSION(look_out);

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
