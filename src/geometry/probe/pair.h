// Distances and casts between two shapes without parts, in the first one's frame. Each fills in a finding but for its
// parts, and returns whether it is within the limit.
#pragma once

#include "geometry/probe.h"

typedef struct ShapePair {
    const Shape *a, *b;
    Transform pose;
} ShapePair;

// In overlap the normal takes a search, which is left out unless it is wanted.
bool convex_gap(const ShapePair *pair, float limit, bool wants_normal, Finding *finding) PER_DIMENSION(convex_gap);

// For shapes that start in overlap it gives only that and the distance.
bool convex_cast(const ShapePair *pair, Vec motion, float limit, Finding *finding) PER_DIMENSION(convex_cast);

// Whether a face of either shape keeps them from overlapping by more than the probe's skin, all the way.
bool convex_slides(const ShapePair *pair, Vec motion, const Probe *probe) PER_DIMENSION(convex_slides);

// Either shape is a plane, or both are.
bool plane_gap(const ShapePair *pair, float limit, Finding *finding) PER_DIMENSION(plane_gap);
bool plane_cast(const ShapePair *pair, Vec motion, float limit, Finding *finding) PER_DIMENSION(plane_cast);

// Whether motion runs along a surface or leaves it, given how deep it starts below it.
static inline bool runs_along(Vec normal, double depth, Vec motion, const Probe *probe) {
    float sinking = -vec_dot(normal, motion);
    return sinking <= 1e-3f * vec_length(motion) && depth + (sinking > 0 ? sinking * probe->way : 0) <= probe->skin;
}
