// The wide code of the step and of queries, which is compiled once for each vector path.
#pragma once

#include "world/solver/workbench.h"

typedef enum BlockKind { CONTACT_BLOCK, PIN_BLOCK, JOINT_BLOCK, BLOCK_KINDS } BlockKind;

struct Inquiry;

typedef struct Kernels {
    cn_simd simd;
    uint32_t lane_bytes[BLOCK_KINDS];

    // Lists the awake slots in a range whose pairs must collide again, and returns how many.
    uint32_t (*find_stale_pairs)(const Step *step, uint32_t first, uint32_t end, uint32_t *stale);

    // Over a Workbench's bodies.
    RangeTask *load_bodies, *accelerate, *drift, *store_bodies; // The third takes a Drift.
    RangeTask *load_turners, *turn_bodies;                      // Only where there are joints.

    // Over a Pass's contacts or joints, for each PassKind.
    RangeTask *contact_passes[PASS_KINDS], *joint_passes[PASS_KINDS];

    // Runs a query for the closest hit, or any, of a ray or a ball.
    void (*cast_ball)(struct Inquiry *inquiry);
} Kernels;

// The native path is the widest that every processor of the target has.
extern const Kernels scalar_kernels PER_DIMENSION(scalar_kernels);
extern const Kernels native_kernels PER_DIMENSION(native_kernels);
extern const Kernels avx2_kernels PER_DIMENSION(avx2_kernels);
