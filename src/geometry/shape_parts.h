// What shape.c and each dimension's shape.c supply to one another.
#pragma once

#include "geometry/shape.h"

#include DIMENSION_FILE(geometry, hull.h)

// Both dimensions number these types alike, and put any others after them.
enum { SHAPE_BALL, SHAPE_CAPSULE, SHAPE_BOX, SHAPE_HULL };

// Hulls of up to this many vertices are measured vertex by vertex.
enum { FEW_VERTICES = 64 };

extern const Field ball_fields[1] PER_DIMENSION(ball_fields);
extern const Field capsule_fields[2] PER_DIMENSION(capsule_fields);
extern const Field box_fields[1] PER_DIMENSION(box_fields);

// For each type, in order; shape_fields looks them up.
extern const FieldTable shape_tables[] PER_DIMENSION(shape_tables);
extern const uint32_t shape_type_count PER_DIMENSION(shape_type_count);

Solid ball_solid(float radius) PER_DIMENSION(ball_solid);
Solid capsule_solid(float radius, float half_height) PER_DIMENSION(capsule_solid);
Solid box_solid(Vec half_extents) PER_DIMENSION(box_solid);

// The tight bounds of a turned hull.
Bounds hull_bounds(const Hull *hull, Rot rotation) PER_DIMENSION(hull_bounds);
