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

// Moving a point to another frame in floats shifts it by less than this part of the lengths involved.
#define FRAME_ROUNDING 0x1p-20f

// A beam as the slab test wants it (Kay and Kajiya, 1986). It is a little wider than the beam, so that rounding, here
// or in a visitor, never hides a hit: what is found then cannot depend on the tree.
typedef struct Slabs {
    WFloat front[DIMENSION], back[DIMENSION]; // The sides of the bounds that lead and that trail.
    WFloat front_pace[DIMENSION], back_pace[DIMENSION];
    size_t near[DIMENSION], far[DIMENSION]; // Where a node has the sides that are met first, and last.
} Slabs;

ALWAYS_INLINE void slabs_of(const Beam *beam, Vec scale, Slabs *slabs) {
    Vec extent = vec_max(vec_abs(beam->bounds.low), vec_abs(beam->bounds.high));
    float length = float_min(vec_dot(vec_abs(beam->motion), vec_splat(1)) * float_min(beam->limit, 1e18f), 65536);
    float margin = FRAME_ROUNDING * (vec_dot(extent, vec_splat(1)) + length + 1);
#pragma GCC unroll 3
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float stretch = vec_axis(scale, axis), motion = vec_axis(beam->motion, axis);
        float sides[2] = {(vec_axis(beam->bounds.low, axis) - margin) / stretch,
                          (vec_axis(beam->bounds.high, axis) + margin) / stretch};
        float pace = stretch / __builtin_copysignf(float_max(float_abs(motion), 1e-18f), motion);
        size_t falls = pace < 0, across = offsetof(TreeNode, high) - offsetof(TreeNode, low);
        size_t low = offsetof(TreeNode, low) + (size_t)axis * sizeof(float[TREE_WIDTH]);
        slabs->front[axis] = w_splat(sides[1 - falls]);
        slabs->back[axis] = w_splat(sides[falls]);
        slabs->front_pace[axis] = w_splat(pace * (1 - FRAME_ROUNDING));
        slabs->back_pace[axis] = w_splat(pace * (1 + FRAME_ROUNDING));
        slabs->near[axis] = low + falls * across;
        slabs->far[axis] = low + across - falls * across;
    }
}

// A bit for each entry that the beam meets, and the fractions at which it enters them.
ALWAYS_INLINE uint32_t slabs_meet(const Slabs *slabs, const TreeNode *node, float limit, float *fractions) {
    uint32_t hits = 0;
#pragma GCC unroll 8
    for (int first = 0; first < TREE_WIDTH; first += LANES) {
        WFloat enter = w_zero(), leave = w_splat(limit);
#pragma GCC unroll 3
        for (int axis = 0; axis < DIMENSION; ++axis) {
            WFloat near = w_load((const float *)((const char *)node + slabs->near[axis]) + first);
            WFloat far = w_load((const float *)((const char *)node + slabs->far[axis]) + first);
            enter = w_max((near - slabs->front[axis]) * slabs->front_pace[axis], enter);
            leave = w_min((far - slabs->back[axis]) * slabs->back_pace[axis], leave);
        }
        w_store(fractions + first, enter);
        hits |= w_bits(w_less_equal(enter, leave)) << first;
    }
    return hits;
}

typedef struct Waiting {
    float fraction;
    uint32_t entry;
} Waiting;

// Walks several trees as one. A root may be NONE.
ALWAYS_INLINE void trees_beam(const TreeNode *nodes, const uint32_t *roots, uint32_t root_count, Vec scale, Beam *beam,
                              void (*visit)(void *context, uint32_t item), void *context) {
    Slabs slabs;
    slabs_of(beam, scale, &slabs);
    Waiting stack[TREE_MAX_DEPTH * TREE_WIDTH], *top = stack;
    for (uint32_t i = root_count; i-- > 0;) {
        *top = (Waiting){0, roots[i]};
        top += roots[i] != NONE;
    }
    uint32_t node_count = 0;
    while (top > stack) {
        if ((--top)->fraction > beam->limit)
            continue;
        uint32_t entry = top->entry;
        while (!(entry & TREE_ITEM)) {
            const TreeNode *node = &nodes[entry];
            float fractions[TREE_WIDTH];
            uint32_t hits = slabs_meet(&slabs, node, beam->limit, fractions);
            ++node_count;
            if (!hits)
                break;
            entry = node->entries[__builtin_ctz(hits)];
            if (!(hits & (hits - 1)))
                continue;
            // An insertion sort, with the nearest on top.
            const Waiting *base = top;
            for (; hits; hits &= hits - 1) {
                Waiting next = {fractions[__builtin_ctz(hits)], node->entries[__builtin_ctz(hits)]}, *place = top++;
                for (; place > base && place[-1].fraction <= next.fraction; --place)
                    *place = place[-1];
                *place = next;
            }
            entry = (--top)->entry;
        }
        if (entry & TREE_ITEM)
            visit(context, entry & ~TREE_ITEM);
    }
    beam->node_count += node_count;
}

// Calls `visit` for each item whose bounds, times `scale`, the beam meets, and perhaps for others near it. The order
// depends on the tree's shape. `root` may be NONE.
ALWAYS_INLINE void tree_beam(const TreeNode *nodes, uint32_t root, Vec scale, Beam *beam,
                             void (*visit)(void *context, uint32_t item), void *context) {
    trees_beam(nodes, &root, 1, scale, beam, visit, context);
}
