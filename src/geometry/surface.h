// What each dimension supplies to collide() and sweep() for a mesh or a height field, against a convex shape.
#pragma once

#include "geometry/collide.h"

// `approach->a` is the surface. The mender may be NULL.
uint32_t collide_surface(const Approach *approach, const Mender *mender, Patch *patches, float *clearance)
    PER_DIMENSION(collide_surface);
float sweep_surface(const Shape *obstacle, const Passage *passage, float limit) PER_DIMENSION(sweep_surface);

// These take the number of a facet that the surface has. It is smooth there if it goes on past every edge, and has no
// ridge of over 30 degrees.
Shape surface_facet(const Shape *surface, uint32_t number) PER_DIMENSION(surface_facet);
bool surface_is_smooth_at(const Shape *surface, uint32_t number) PER_DIMENSION(surface_is_smooth_at);

// Shows a mender a patch whose points are on b's core and measured from `origin`, and returns what it does.
bool mend_find(const Approach *approach, const Mender *mender, Vec origin, Patch *patch) PER_DIMENSION(mend_find);
