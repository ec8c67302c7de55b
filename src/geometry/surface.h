// What each dimension supplies to collide() and sweep() for a mesh or a height field, against a convex shape.
#pragma once

#include "geometry/collide.h"

// `approach->a` is the surface.
uint32_t collide_surface(const Approach *approach, Patch *patches, float *clearance) PER_DIMENSION(collide_surface);
float sweep_surface(const Shape *obstacle, const Passage *passage, float limit) PER_DIMENSION(sweep_surface);
