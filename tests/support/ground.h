// Uneven ground: a triangle mesh in 3D, and a low convex mound in 2D.
#pragma once

#include "support/worlds.h"

// It lies between y = -0.5 and y = 0.25, with `cells` unit cells on each side of the origin. Its numbers are exact in
// any rounding mode. The caller releases the shape's geometry.
cn_status make_ground(int cells, const cn_allocator *allocator, ShapeDef *shape);
