// A compound: its children as they were given and as geometry works with them, and the tree over them.
#pragma once

#include "geometry/parts.h"
#include "geometry/shape_def.h"

typedef CN(child_def) ChildDef;

// The depth bounds every recursion, and the leaves every walk, however often one compound holds another.
enum { MAX_CHILDREN = 1 << 20, MAX_COMPOUND_DEPTH = 8, MAX_COMPOUND_LEAVES = 1 << 22 };
#define MAX_COMPOUND_PARTS 0x80000000u

// All of a ChildDef but its shape.
extern const FieldTable child_fields PER_DIMENSION(child_fields);

// What lets most scales be accepted without a look at the children.
typedef struct ScaleLimits {
    uint32_t ties;    // Bit i says that axis i and the next, or after the last the first, must be scaled alike.
    float least_size; // Of any shape in the compound.
} ScaleLimits;

typedef struct Compound {
    Geometry geometry;
    const ChildDef *defs;
    const Part *children;  // Unscaled.
    const TreeNode *nodes; // Its items are children.
    uint32_t root, child_count;
    uint32_t depth;      // One if it holds no compound.
    uint32_t leaf_count; // Of the shapes at any depth that are not compounds.
    ScaleLimits scale_limits;
    Solid solid;
} Compound;

// NULL for other geometry, or for none.
static inline const Compound *as_compound(const Geometry *geometry) {
    return geometry && (int)geometry->type == DEF_COMPOUND ? (const Compound *)geometry : NULL;
}

static inline const Compound *shape_compound(const Shape *shape) { return (const Compound *)shape->geometry; }

// What a child that is so turned takes of a scale, along its own axes.
Vec scale_of_child(Rot rotation, Vec scale) PER_DIMENSION(scale_of_child);

// A child under a scale that compound_check_scale accepts.
Part compound_child(const Compound *compound, uint32_t index, Vec scale) PER_DIMENSION(compound_child);

// The shape that holds one of the numbers of any shape, and has no children, with its pose in the whole.
Part shape_leaf(const Shape *shape, uint32_t number) PER_DIMENSION(shape_leaf);

// These two look at every child.
Solid compound_sum_solids(const Compound *compound, Vec scale) PER_DIMENSION(compound_sum_solids);
ScaleLimits compound_find_scale_limits(const Compound *compound) PER_DIMENSION(compound_find_scale_limits);
