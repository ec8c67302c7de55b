// The routines that touch_convex chooses among. Each has its contract, for one ordered pair of kinds of shape.
#pragma once

#include "geometry/touch.h"

// A rectangle is a box or a capsule.
float touch_rectangles(const Approach *approach, Patch *patch) PER_DIMENSION(touch_rectangles);
float touch_rectangle_and_hull(const Approach *approach, Patch *patch) PER_DIMENSION(touch_rectangle_and_hull);
float touch_hull_and_rectangle(const Approach *approach, Patch *patch) PER_DIMENSION(touch_hull_and_rectangle);
float touch_hulls(const Approach *approach, TouchCache *cache, Patch *patch) PER_DIMENSION(touch_hulls);

// Takes any pair, but is slower than those above, which take no segment, taper or scaled hull.
float touch_rings(const Approach *approach, Patch *patch) PER_DIMENSION(touch_rings);

// Differences under this decide nothing, so that rounding cannot turn a flat contact into a corner.
static inline float touch_tolerance(const Approach *approach) { return 0.05f * approach->slop; }
static inline float touch_radii(const Approach *approach) { return approach->a->radius + approach->b->radius; }

// Gives the patch its normal and no points yet.
static inline void patch_begin(Patch *patch, Vec normal) {
    patch->normal = normal;
    patch->lead = vec_splat(0);
    patch->point_count = 0;
}

// The square of a length below which a vector has no direction that can be trusted.
#define LEAST_SQUARE 1e-30f

// Dividing, and not scaling by a reciprocal, leaves a vector along an axis exactly on it and of exactly unit length.
static inline Vec vec_divide(Vec v, float length) { return (Vec){v.x / length, v.y / length}; }
