// Chooses a patch's few points from many.
#pragma once

#include "geometry/collide.h"

// Of one or more points in any order, gives the patch the deepest and those that best hold a body steady about it.
// The patch has its normal already.
void patch_choose_points(Patch *patch, const PatchPoint *points, uint32_t count, float slop)
    PER_DIMENSION(patch_choose_points);

// Points this near to each other are one.
static inline bool points_coincide(Vec a, Vec b, float slop) {
    Vec offset = vec_sub(a, b);
    return vec_dot(offset, offset) <= 0.01f * slop * slop;
}

// As patch_choose_points, for any number of points in order round a polygon, where only neighbours can coincide.
static inline void patch_take_polygon(Patch *patch, const PatchPoint *points, uint32_t count, float slop) {
    bool fits = count <= MAX_POINTS;
    for (uint32_t i = 0; fits && i < count; ++i) {
        patch->points[i] = points[i];
        fits = count == 1 || !points_coincide(points[i].position, points[i > 0 ? i - 1 : count - 1].position, slop);
    }
    patch->point_count = count;
    if (!fits)
        patch_choose_points(patch, points, count, slop);
}

// The least separation of the points, or FLT_MAX.
static inline float points_deepest(const PatchPoint *points, uint32_t count) {
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < count; ++i)
        deepest = float_min(deepest, points[i].separation);
    return deepest;
}
