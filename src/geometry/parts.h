// Shapes that are made of many convex parts: what each dimension supplies to collide() and sweep() for them.
#pragma once

#include "geometry/collide.h"

// collide(), for an `a` that is not convex.
uint32_t collide_parts(const Approach *approach, Patch *patches, float *clearance) PER_DIMENSION(collide_parts);

// sweep(), for an obstacle that is not convex.
float sweep_parts(const Shape *obstacle, const Passage *passage, float limit) PER_DIMENSION(sweep_parts);
