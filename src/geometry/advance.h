// Advances a convex shape along its path, towards one convex thing: a shape, or a triangle of a mesh.
#pragma once

#include "geometry/touch.h"

// As touch_convex, with `context` saying what stands in the place of `approach->a`.
typedef float Toucher(const void *context, const Approach *approach, TouchCache *cache, Patch *patch);

// The Toucher for an `a` that is itself convex. It needs no context.
static inline float touch_whole(const void *context, const Approach *approach, TouchCache *cache, Patch *patch) {
    (void)context;
    return touch_convex(approach, cache, patch);
}

// A gap that needs no closer look. It is under the slop, so that what clears by the slop is never taken for a hit.
static inline float touching_gap(const Approach *approach) { return 0.5f * approach->slop; }

// The slow path of look_ahead: `patch` and `gap` are those of the present pose, and the motion closes that gap.
bool find_impact(Toucher *touch, const void *context, const Approach *approach, TouchCache *cache, Patch *patch,
                 float gap) PER_DIMENSION(find_impact);

// collide() for one convex thing: returns whether there is a patch, and always sets `clearance`.
ALWAYS_INLINE bool look_ahead(Toucher *touch, const void *context, const Approach *approach, TouchCache *cache,
                              Patch *patch, float *clearance) {
    float gap = touch(context, approach, cache, patch);
    *clearance = float_max(gap, 0);
    if (gap > touching_gap(approach) && gap < -vec_dot(approach->motion, patch->normal))
        return find_impact(touch, context, approach, cache, patch, gap);
    return gap < approach->margin && patch->point_count > 0;
}

// collide() for two convex shapes that are not both sheets.
ALWAYS_INLINE bool collide_convex(const Approach *approach, TouchCache *cache, Patch *patch, float *clearance) {
    patch->parts[0] = patch->parts[1] = 0;
    return look_ahead(touch_whole, NULL, approach, cache, patch, clearance);
}

// sweep() for one convex thing. `touch` is given `obstacle` as `a`, and as `b` the passage's shape or a small ball.
float sweep_convex(Toucher *touch, const void *context, const Shape *obstacle, const Passage *passage, float limit)
    PER_DIMENSION(sweep_convex);

// Holds all that the shape passes through, up to the fraction `limit`.
Bounds passage_bounds(const Passage *passage, float limit) PER_DIMENSION(passage_bounds);
