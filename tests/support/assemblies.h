// Shapes that have parts, alike in both dimensions. All are about the origin, and last until release_assemblies().
#pragma once

#include "base/algebra.h"
#include "support/test.h"

typedef CN(shape) ShapeDef;
typedef CN(geometry) Geometry;
typedef CN(child_def) ChildDef;

// Takes the caller's reference.
const Geometry *kept(const Geometry *geometry);

// It has the form of a cmocka teardown.
int release_assemblies(void **state);

ChildDef child_at(ShapeDef shape, Vec offset);
ShapeDef compound_of(const ChildDef *children, uint32_t count);
ShapeDef hull_box(Vec half_extents);

// Each dimension has the rest. They are meshes, or in 2D chains.

// Closed, with each side cut `cuts` times each way. Its facets are wound either way.
ShapeDef hollow_box(Vec half_extents, uint32_t cuts);

// Closed: a level torus, or in 2D a loop round an oval. It goes `radius + tube` out, and `tube` up and down.
ShapeDef hollow_ring(float radius, float tube, uint32_t sides);

// Open: a flat bottom at y = 0 that goes `bottom` out, and a wall that slopes to `rim` out at `height`.
ShapeDef open_bowl(float bottom, float rim, float height, uint32_t sides);

// Open and level, at y = 0.
ShapeDef flat_sheet(float half_width, uint32_t cuts);

// The same, with one material where x is negative and another where it is positive.
ShapeDef halved_sheet(float half_width, cn_material_id left, cn_material_id right);

// A height field, level at y = 0. Its origin is at a corner, so it is to be placed at field_corner().
ShapeDef flat_field(float half_width, uint32_t cuts);
Vec field_corner(float half_width);

// Of the convex types that only this dimension has: a tapered cylinder and a rounded cone, or a bare and a rounded
// segment.
ShapeDef own_shape(bool is_rounded);
