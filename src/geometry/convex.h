// What each dimension supplies to shape.c about convex shapes.
#pragma once

#include "geometry/shape.h"

#include DIMENSION_FILE(geometry, hull.h)

// Hulls of up to this many vertices are measured vertex by vertex.
enum { FEW_VERTICES = 64 };

Solid convex_solid(const Shape *shape) PER_DIMENSION(convex_solid);

// The tight bounds of a turned hull, and its farthest vertex in a direction.
Bounds hull_bounds(const Hull *hull, Rot rotation) PER_DIMENSION(hull_bounds);
Vec hull_support(const Hull *hull, Vec direction) PER_DIMENSION(hull_support);
