// The contact between two convex shapes at one pose: what each dimension supplies to collide() and sweep().
#pragma once

#include "geometry/collide.h"

// Sets the patch's normal, and returns the shapes' separation along it, which is never more than their distance.
//
// The patch gets the points whose separation is under touch_reach(), at most MAX_POINTS and the deepest among them,
// and no lead. If the result is under that reach, the normal is the axis of least overlap or greatest distance, within
// a small part of the slop, and there is at least one point. Otherwise any axis that shows as much will do.
float touch_convex(const Approach *approach, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_convex);

// The separation along an axis beyond which there is no contact in this step.
static inline float touch_reach(const Approach *approach, Vec axis) {
    return float_max(approach->margin, approach->margin - vec_dot(approach->motion, axis));
}
