// The table of this path's kernels.
#include "world/kernels/path.h"

#include "world/kernels/block.h"
#include "world/kernels/joints/block.h"

#define TABLE_OF(path) path##_kernels
#define TABLE(path) TABLE_OF(path)
#define PER_LANE(bytes) (((bytes) + LANES - 1) / LANES)

const Kernels TABLE(KERNEL_PATH) = {
    .simd = LANES_SIMD,
    .lane_bytes = {PER_LANE(sizeof(Block) + sizeof(Annex)), PER_LANE(PIN_BLOCK_BYTES), PER_LANE(sizeof(JointBlock))},
    .find_stale_pairs = find_stale_pairs,
    .load_bodies = load_bodies,
    .accelerate = accelerate,
    .drift = drift,
    .store_bodies = store_bodies,
    .load_turners = load_turners,
    .turn_bodies = turn_bodies,
    .contact_passes = {load_contacts, push, relax},
    .joint_passes = {load_joints, push_joints, relax_joints},
    .cast_ball = cast_ball,
};
