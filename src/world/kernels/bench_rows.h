// Reading and writing a run of the workbench's rows, one in each lane.
#pragma once

#include "world/kernels/path.h"
#include "world/kernels/rows.h"

// Of the first `count` rows, which repeat the last to fill the lanes.
ALWAYS_INLINE void find_motions(const Workbench *bench, uint32_t first, uint32_t count, void *motions[LANES]) {
    const World *world = bench->solver->world;
    EACH_LANE(lane) {
        uint32_t row = row_in_lane(first, lane, count);
        motions[lane] = row < bench->body_count ? (Motion *)world->motions.awake.rows + bench->slots[row]
                                                : end_row(world, bench->anchors[row - bench->body_count]);
    }
}

#define WITH_ROWS(rows, array, first)             \
    void *rows[LANES]; /* NOLINT: declares it. */ \
    EACH_LANE(lane) { (rows)[lane] = (array) + (first) + lane; }

ALWAYS_INLINE WVelocity read_velocities(Velocity *array, uint32_t first) {
    WITH_ROWS(rows, array, first)
    WVelocity velocity;
    W_GATHER(velocity, rows, 0);
    return velocity;
}

ALWAYS_INLINE void write_velocities(Velocity *array, uint32_t first, WVelocity velocity) {
    WITH_ROWS(rows, array, first)
    W_SCATTER(velocity, rows, 0);
}

ALWAYS_INLINE WMask jointed_lanes(void *const motions[LANES]) {
    float flags[LANES];
    EACH_LANE(lane) { flags[lane] = ((const Motion *)motions[lane])->jointed; }
    return w_positive(w_load(flags));
}
