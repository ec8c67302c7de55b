// Poses a block at its bodies' present placements, and works out its matrix and its room to move.
#pragma once

#include "world/kernels/joints/geometry.h"
#include "world/kernels/joints/matrix.h"

void pose_rows(JointBlock *block, const WPlacement *a, const WPlacement *b, const Movers *movers, float seconds,
               Family family) PER_PATH(pose_rows);

ALWAYS_INLINE WPlacement read_placements(const Workbench *bench, const uint32_t *offsets) {
    void *rows[LANES];
    WPlacement placement;
    EACH_LANE(lane) { rows[lane] = bench->placements + offsets[lane] / sizeof(Velocity); }
    W_GATHER(placement, rows, 0);
    return placement;
}

// The bodies have moved at about those velocities for that long since the last time.
ALWAYS_INLINE void pose_block(const Pass *pass, JointBlock *block, const Movers *movers, float seconds,
                              RowShape shape) {
    WPlacement a = read_placements(pass->bench, block->bodies_a), b = read_placements(pass->bench, block->bodies_b);
    block->a.inverse_inertia = a.inverse_inertia;
    block->b.inverse_inertia = b.inverse_inertia;
    block->leads[0] = a.lead;
    block->leads[1] = b.lead;
    if (is_pin(shape)) {
        linkage_pose(&block->linkage, &a, &b, movers, seconds, FAMILY_PIN);
        factor(block, shape);
    } else {
        pose_rows(block, &a, &b, movers, seconds, pass->family);
    }
}
