// The world's rows as kernels hold them, a row in each lane. Each matches the narrow struct of the same name.
//
// A block that is not full repeats its last row. The spare lanes then compute and write the very same values, so the
// contact kernels need no mask and no dummy body.
#pragma once

#include "base/wide.h"
#include "world/world.h"

typedef struct WVelocity {
    WVec linear;
    WSpin angular;
} WVelocity;

// The part of a Pose that both dimensions have.
typedef struct WFrame {
    WRot rotation;
    WVec arm;
} WFrame;

typedef struct WResponse {
    WVec inverse_mass;
    WInertia inverse_inertia;
} WResponse;

typedef struct WPacedResponse {
    WResponse response;
    WFloat pace;
} WPacedResponse;

typedef struct WPlacement {
    WRot rotation;
    WVec travel;
    WInertia inverse_inertia;
    WSpin lead;
} WPlacement;

#define EACH_LANE(lane) \
    UNROLLED(8)         \
    for (uint32_t lane = 0; lane < LANES; ++lane) // NOLINT: declares it.

ALWAYS_INLINE uint32_t row_in_lane(uint32_t first, uint32_t lane, uint32_t end) {
    return uint_min(first + lane, end - 1);
}

// From the position at an offset in each lane's row a to that in its row b.
ALWAYS_INLINE WVec origins_apart(void *const rows_a[LANES], size_t offset_a, void *const rows_b[LANES],
                                 size_t offset_b) {
    FloatRow origins[LANES];
    void *rows[LANES];
    EACH_LANE(lane) {
        origins[lane] = pos_sub_row((const Pos *)((const char *)rows_b[lane] + offset_b),
                                    (const Pos *)((const char *)rows_a[lane] + offset_a));
        rows[lane] = &origins[lane];
    }
    WVec apart;
    W_GATHER(apart, rows, 0);
    return apart;
}

ALWAYS_INLINE void *motion_row(const World *world, uint32_t body) {
    uint32_t slot = shelf_slot(&world->motions, body);
    return slot != NONE ? (Motion *)world->motions.awake.rows + slot : (Motion *)world->motions.resting.rows + body;
}

// Of a joint's end, which is NONE for the world.
ALWAYS_INLINE void *end_row(const World *world, uint32_t body) {
    return body == NONE ? (void *)&world->ground : motion_row(world, body);
}
