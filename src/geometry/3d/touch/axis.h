// The axis along which two cores are farthest apart, or overlap least.
#pragma once

#include "geometry/3d/touch/core.h"

typedef struct Axis {
    Quad normal;                 // From a towards b.
    Quad witness;                // The point of b's core where they are nearest or deepest.
    float separation;            // Of the surfaces, radii included.
    uint32_t vertex_a, vertex_b; // The highest of a and the lowest of b.
} Axis;

// Returns whether the separation is under touch_reach(). If not, the search stops at the first axis that shows it, and
// there is no witness. In an overlap the axis is the best of those near it, and no face's normal is better;
// for a point or a segment it is the best of all.
bool axis_search(const CorePair *pair, TouchCache *cache, Axis *axis) PER_DIMENSION(axis_search);

// The same for a pair with a taper or a drum. It starts from `axis`, whose vertices need only be in range. `is_warm`
// says that this was the best axis a moment ago.
bool curved_axis_search(const CorePair *pair, bool is_warm, Axis *axis) PER_DIMENSION(curved_axis_search);
