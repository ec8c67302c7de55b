// A bounding-volume tree with eight entries a node: its layout, building one in bulk, and walking it.
#pragma once

#include "base/algebra.h"
#include "base/lanes.h"

enum { TREE_WIDTH = 8, TREE_MAX_DEPTH = 32 };

// Marks an entry as an item and not a node.
#define TREE_ITEM 0x80000000u

// The first `count` entries are in use. The others have bounds that overlap nothing.
typedef struct TreeNode {
    uint32_t parent; // NONE at the root.
    uint32_t slot;   // Which of the parent's entries this is.
    uint32_t count;
    uint32_t entries[TREE_WIDTH];
    _Alignas(32) float low[DIMENSION][TREE_WIDTH];
    float high[DIMENSION][TREE_WIDTH];
} TreeNode;

typedef struct TreeItem {
    Bounds bounds;
    uint32_t item;
} TreeItem;

static inline Bounds tree_entry_bounds(const TreeNode *node, uint32_t slot) {
    float low[DIMENSION], high[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis) {
        low[axis] = node->low[axis][slot];
        high[axis] = node->high[axis][slot];
    }
    return (Bounds){vec_from_axes(low), vec_from_axes(high)};
}

static inline void tree_set_entry_bounds(TreeNode *node, uint32_t slot, Bounds bounds) {
    for (int axis = 0; axis < DIMENSION; ++axis) {
        node->low[axis][slot] = vec_axis(bounds.low, axis);
        node->high[axis][slot] = vec_axis(bounds.high, axis);
    }
}

// Bounds that overlap nothing, and that add nothing to a merge.
static inline Bounds bounds_empty(void) { return (Bounds){vec_splat(__builtin_inff()), vec_splat(-__builtin_inff())}; }

// The sum of the sides. Unlike volume, it still tells flat bounds apart.
static inline float bounds_girth(Bounds bounds) { return vec_dot(vec_sub(bounds.high, bounds.low), vec_splat(1)); }

// Makes a node with no entries.
void tree_node_init(TreeNode *node, uint32_t parent, uint32_t slot) PER_DIMENSION(tree_node_init);

// The bounds of all its entries.
Bounds tree_node_bounds(const TreeNode *node) PER_DIMENSION(tree_node_bounds);

// Reorders the items so that the first `first_count` lie before the others, along the axis where they spread most.
void tree_divide(TreeItem *items, uint32_t item_count, uint32_t first_count) PER_DIMENSION(tree_divide);

// The number of nodes that tree_build makes: at least 1, and under `item_count` when that is over 1.
uint32_t tree_node_count(uint32_t item_count) PER_DIMENSION(tree_node_count);

// Builds over one or more items, which it reorders, and returns the root. The nth node made is nodes[places[n]], or
// nodes[n] when `places` is NULL. Equal input gives an equal tree on every platform.
uint32_t tree_build(TreeItem *items, uint32_t item_count, TreeNode *nodes, const uint32_t *places)
    PER_DIMENSION(tree_build);

// A bit for each entry that overlaps.
ALWAYS_INLINE uint32_t tree_node_overlaps(const TreeNode *node, Bounds bounds) {
    uint32_t hits = 0;
    UNROLLED(8)
    for (int first = 0; first < TREE_WIDTH; first += LANES) {
        WMask inside = w_less(w_zero(), w_splat(1));
        UNROLLED(3)
        for (int axis = 0; axis < DIMENSION; ++axis)
            inside &= w_less_equal(w_load(&node->low[axis][first]), w_splat(vec_axis(bounds.high, axis))) &
                      w_less_equal(w_splat(vec_axis(bounds.low, axis)), w_load(&node->high[axis][first]));
        hits |= w_bits(inside) << first;
    }
    return hits;
}

// Calls `visit` for each item that overlaps, in an order that depends on the tree's shape. `root` may be NONE.
ALWAYS_INLINE void tree_query(const TreeNode *nodes, uint32_t root, Bounds bounds,
                              void (*visit)(void *context, uint32_t item), void *context) {
    uint32_t stack[TREE_MAX_DEPTH * TREE_WIDTH];
    uint32_t height = root != NONE;
    stack[0] = root;
    while (height > 0) {
        const TreeNode *node = &nodes[stack[--height]];
        for (uint32_t hits = tree_node_overlaps(node, bounds); hits; hits &= hits - 1) {
            uint32_t entry = node->entries[__builtin_ctz(hits)];
            if (entry & TREE_ITEM)
                visit(context, entry & ~TREE_ITEM);
            else
                stack[height++] = entry;
        }
    }
}
