// Making a compound whose tree is known already.
#pragma once

#include "geometry/compound.h"

// Fills tree_node_count() nodes, with the root first, over items that are in the children's order. It may reorder them.
typedef cn_status TreePlanter(void *context, TreeItem *items, uint32_t item_count, TreeNode *nodes, cn_error *error);

// As the public maker, which builds the tree, as this does if `plant` is NULL.
cn_status compound_make(const ChildDef *children, uint32_t child_count, const cn_allocator *allocator,
                        TreePlanter *plant, void *context, Geometry **compound, cn_error *error)
    PER_DIMENSION(compound_make);
