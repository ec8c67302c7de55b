// Collects the patches of any number of pairs of parts, and boils them down to a few.
#pragma once

#include "geometry/collide.h"
#include "geometry/parts.h"

enum { MAX_SHEAVES = 32 };

// A one-way cell's patch may yet be refused, above all if it is deep. So it is merged only with its like, and shields
// nothing that is surer than itself.
typedef enum SheafGate { GATE_NONE, GATE_MET, GATE_PASSED } SheafGate;

// One pair's patch, or several that have been merged.
typedef struct Sheaf {
    Patch patch; // Its points are on b's core, which does not move when normals are merged. With none it is gone.
    uint64_t materials[2];
    float deepest;
    float weight; // Of its normal in a merged one.
    bool is_merged;
    SheafGate gate;
} Sheaf;

typedef struct Harvest {
    const Approach *approach;
    float clearance; // The least gap so far.
    uint32_t count;
    Sheaf sheaves[MAX_SHEAVES];
} Harvest;

// Member by member, to spare clearing the array.
static inline void harvest_begin(Harvest *harvest, const Approach *approach) {
    harvest->approach = approach;
    harvest->clearance = approach->margin;
    harvest->count = 0;
}

// Along its normal.
static inline void patch_shift_points(Patch *patch, float distance) {
    for (uint32_t i = 0; i < patch->point_count; ++i)
        patch->points[i].position = vec_add_scaled(patch->points[i].position, patch->normal, distance);
}

// The patch has at least one point.
void harvest_add(Harvest *harvest, const Patch *patch) PER_DIMENSION(harvest_add);

// Writes at most MAX_PATCHES, the deepest first, and returns how many.
uint32_t harvest_finish(Harvest *harvest, Patch *patches) PER_DIMENSION(harvest_finish);

// Each dimension has this. Of up to MAX_SHEAVES patches' points, it gives a patch that has its normal those that best
// hold a body steady.
void patch_keep_best(Patch *patch, const PatchPoint *points, uint32_t count, float slop) PER_DIMENSION(patch_keep_best);
