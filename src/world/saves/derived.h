// What a cooked file holds beside its makers' input, so that it need not be worked out again.
#pragma once

#include "geometry/tree.h"
#include "world/saves/library.h"

// Writes a record of it, or nothing for geometry that is quick to build.
void write_derived(Writer *writer, const Geometry *geometry) PER_DIMENSION(write_derived);

// Has the maker take it from this record, which must outlast the making. Geometry that has no use for it leaves it
// unread.
void use_derived(Maker *maker, Reader *record) PER_DIMENSION(use_derived);

// Each dimension has these for all but compounds. The input is a hull's points, or a mesh's one definition.
void write_derived_rest(Writer *writer, const Geometry *geometry) PER_DIMENSION(write_derived_rest);
cn_status make_from_derived_rest(const Maker *maker, ShapeDefType type, const void *input, uint32_t count,
                                 Geometry **geometry) PER_DIMENSION(make_from_derived_rest);

// A tree's shape is stored, and its bounds are not.
void write_tree(Writer *writer, const TreeNode *nodes, uint32_t index) PER_DIMENSION(write_tree);

// Gives an item's bounds the first time that it is asked, and false after that or if the tree should not hold it.
typedef bool ItemClaim(void *context, uint64_t item, Bounds *bounds);

// Fills tree_node_count() nodes at most, with the root first. False unless the tree is shallow and has that many items.
bool read_tree(Reader *reader, uint32_t item_count, ItemClaim *claim, void *context, TreeNode *nodes)
    PER_DIMENSION(read_tree);
