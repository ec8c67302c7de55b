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
    UNROLLED(3)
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

// Nodes are aligned for this. With w_load, gcc passes some of them through the stack.
ALWAYS_INLINE WFloat node_sides(const TreeNode *node, size_t offset, int first) {
    return *(const WFloat *)((const float *)((const char *)node + offset) + first);
}

// A bit for each entry that the beam meets, and the fractions at which it enters them.
ALWAYS_INLINE uint32_t slabs_meet(const Slabs *slabs, const TreeNode *node, float limit, float *fractions) {
    uint32_t hits = 0;
    UNROLLED(8)
    for (int first = 0; first < TREE_WIDTH; first += LANES) {
        WFloat enter = w_zero(), leave = w_splat(limit);
        UNROLLED(3)
        for (int axis = 0; axis < DIMENSION; ++axis) {
            WFloat near = node_sides(node, slabs->near[axis], first);
            WFloat far = node_sides(node, slabs->far[axis], first);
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

typedef void ItemVisit(void *context, uint32_t item);

// In a large tree most of a walk's time goes in waiting for memory, so all that a node leads to is asked for at once.
ALWAYS_INLINE void foresee_entry(const TreeNode *nodes, uint32_t entry, ItemVisit *foresee, void *context) {
    if (!(entry & TREE_ITEM)) {
        UNROLLED(4)
        for (size_t offset = 0; offset < sizeof(TreeNode); offset += 64)
            __builtin_prefetch((const char *)&nodes[entry] + offset);
    } else if (foresee) {
        foresee(context, entry & ~TREE_ITEM);
    }
}

// Goes down by the nearest entries, and leaves the others on the stack. Gives the item that it ends at, or else a node.
ALWAYS_INLINE Waiting descend_nearest(const TreeNode *nodes, const Slabs *slabs, Waiting at, Waiting **top, Beam *beam,
                                      ItemVisit *foresee, void *context) {
    while (!(at.entry & TREE_ITEM)) {
        const TreeNode *node = &nodes[at.entry];
        float fractions[TREE_WIDTH];
        uint32_t hits = slabs_meet(slabs, node, beam->limit, fractions), rest = hits & (hits - 1);
        ++beam->node_count;
        if (!hits)
            break;
        uint32_t near = (uint32_t)__builtin_ctz(hits);
        if (!rest) {
            at = (Waiting){fractions[near], node->entries[near]};
            foresee_entry(nodes, at.entry, foresee, context);
        } else if (!(rest & (rest - 1))) {
            uint32_t other = (uint32_t)__builtin_ctz(rest), both = near + other;
            near = fractions[other] < fractions[near] ? other : near;
            at = (Waiting){fractions[near], node->entries[near]};
            *(*top)++ = (Waiting){fractions[both - near], node->entries[both - near]};
            foresee_entry(nodes, at.entry, foresee, context);
            foresee_entry(nodes, node->entries[both - near], foresee, context);
        } else {
            // An insertion sort, with the nearest on top.
            for (const Waiting *base = *top; hits; hits &= hits - 1) {
                Waiting next = {fractions[__builtin_ctz(hits)], node->entries[__builtin_ctz(hits)]}, *place = (*top)++;
                foresee_entry(nodes, next.entry, foresee, context);
                for (; place > base && place[-1].fraction <= next.fraction; --place)
                    *place = place[-1];
                *place = next;
            }
            at = *--*top;
        }
    }
    return at;
}

// Walks several trees as one, the last first. A root may be NONE.
//
// `foresee`, unless it is NULL, is told of items that may be visited. An item is then held back while the walk goes on
// into what starts before it, which has to be walked in any case, so that its memory has time to arrive.
ALWAYS_INLINE void trees_beam(const TreeNode *nodes, const uint32_t *roots, uint32_t root_count, Vec scale, Beam *beam,
                              ItemVisit *foresee, ItemVisit *visit, void *context) {
    Slabs slabs;
    slabs_of(beam, scale, &slabs);
    Waiting stack[TREE_MAX_DEPTH * TREE_WIDTH], *top = stack;
    for (uint32_t i = 0; i < root_count; ++i) {
        *top = (Waiting){0, roots[i]};
        top += roots[i] != NONE;
    }
    const Waiting nothing = {__builtin_inff(), 0};
    for (Waiting held = nothing; top > stack || held.entry;) {
        Waiting found = nothing;
        if (top > stack && top[-1].fraction <= held.fraction) {
            if ((--top)->fraction > beam->limit)
                continue;
            found = descend_nearest(nodes, &slabs, top[0], &top, beam, foresee, context);
            if (!(found.entry & TREE_ITEM))
                continue;
        }
        if (foresee) {
            Waiting due = held;
            held = found, found = due;
        }
        if (found.entry && found.fraction <= beam->limit)
            visit(context, found.entry & ~TREE_ITEM);
    }
}

// Calls `visit` for each item whose bounds, times `scale`, the beam meets, and perhaps for others near it. The order
// depends on the tree's shape. `root` may be NONE.
ALWAYS_INLINE void tree_beam(const TreeNode *nodes, uint32_t root, Vec scale, Beam *beam, ItemVisit *visit,
                             void *context) {
    trees_beam(nodes, &root, 1, scale, beam, NULL, visit, context);
}
