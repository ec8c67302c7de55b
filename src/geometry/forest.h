// Trees that change as items come, move and go. They share their nodes, and all their state is in tables.
#pragma once

#include "base/table.h"
#include "geometry/tree.h"

// An item is a small integer, and is in at most one tree.
typedef struct Forest {
    Table nodes;  // A pool of TreeNode.
    Table leaves; // A uint32_t for each item: its node times TREE_WIDTH, plus its slot.
} Forest;

// Plain data, for the owner to keep in a table. An empty tree is {.root = NONE}.
typedef struct Tree {
    uint32_t root, item_count;
    uint32_t depth; // No path from the root has more nodes.
    uint32_t wear;  // Grows with the changes since the last rebuild.
} Tree;

// After this no change can fail, while items are below `item_limit`: every node but a root has two entries or more.
bool forest_reserve(Memory *memory, Forest *forest, uint32_t item_limit) PER_DIMENSION(forest_reserve);

// Each writes only the nodes that it changes.
void forest_insert(Forest *forest, Tree *tree, uint32_t item, Bounds bounds) PER_DIMENSION(forest_insert);
void forest_remove(Forest *forest, Tree *tree, uint32_t item) PER_DIMENSION(forest_remove);
void forest_move(Forest *forest, Tree *tree, uint32_t item, Bounds bounds) PER_DIMENSION(forest_move);

// Rebuilds the tree if it has worn enough for that to pay, and there is memory for `scratch`.
void forest_maintain(Forest *forest, Tree *tree, Memory *memory, Buffer *scratch) PER_DIMENSION(forest_maintain);

static inline const TreeNode *forest_nodes(const Forest *forest) { return (const TreeNode *)forest->nodes.rows; }

// Starts to fetch the node that holds an item.
ALWAYS_INLINE void forest_prefetch(const Forest *forest, uint32_t item) {
    prefetch(&forest_nodes(forest)[((const uint32_t *)forest->leaves.rows)[item] / TREE_WIDTH], sizeof(TreeNode));
}
