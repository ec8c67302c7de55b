// The table of this path's kernels.
#include "world/kernels/path.h"

#include "world/kernels/block.h"

#define TABLE_OF(path) path##_kernels
#define TABLE(path) TABLE_OF(path)

const Kernels TABLE(KERNEL_PATH) = {
    .simd = LANES_SIMD,
    .lane_bytes = (sizeof(Block) + LANES - 1) / LANES,
    .find_stale_pairs = find_stale_pairs,
    .load_bodies = load_bodies,
    .accelerate = accelerate,
    .drift = drift,
    .store_bodies = store_bodies,
    .load_contacts = load_contacts,
    .push = push,
    .relax = relax,
};
