// Walks a tree along the path of moving bounds, nearest entries first.
#pragma once

#include "geometry/tree.h"

// Bounds that move by `motion` times each fraction from zero to `limit`. With no motion it is the bounds alone. A
// visitor may lower the limit as it finds things, and ends the walk by making it negative.
typedef struct Beam {
    Bounds bounds;
    Vec motion;
    float limit;
    uint32_t node_count; // Raised for each node that is tested.
} Beam;

static inline Beam beam_at(Bounds bounds) { return (Beam){bounds, vec_splat(0), 0, 0}; }
static inline Bounds beam_bounds(const Beam *beam) {
    return bounds_sweep(beam->bounds, vec_scale(beam->motion, beam->limit));
}

// Calls `visit` for each item whose bounds, times `scale`, the beam meets, and perhaps for others near it. The order
// depends on the tree's shape. `root` may be NONE.
ALWAYS_INLINE void tree_beam(const TreeNode *nodes, uint32_t root, Vec scale, Beam *beam,
                             void (*visit)(void *context, uint32_t item), void *context) {
    float inverse[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        inverse[axis] = 1 / vec_axis(scale, axis);
    Bounds all = beam_bounds(beam);
    all = (Bounds){vec_mul(all.low, vec_from_axes(inverse)), vec_mul(all.high, vec_from_axes(inverse))};
    tree_query(nodes, root, all, visit, context);
}
