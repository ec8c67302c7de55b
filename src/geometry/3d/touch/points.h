// Chooses a patch's few points from many. A point here is a Quad with its separation in the spare lane.
#pragma once

#include "geometry/3d/touch/quad.h"
#include "geometry/collide.h"

enum { MAX_CANDIDATES = 128 };

_Static_assert(sizeof(PatchPoint) == sizeof(Quad), "points are copied into patches whole");

// Of 1 to MAX_CANDIDATES points in any order, gives the patch the deepest and those that best hold a body steady about
// it. The patch has its normal already.
void patch_choose_points(Patch *patch, const Quad *points, uint32_t count, float slop)
    PER_DIMENSION(patch_choose_points);

ALWAYS_INLINE Quad point_at(Quad position, float separation) {
    return quad_select((QuadMask){-1, -1, -1, 0}, position, quad_splat(separation));
}

ALWAYS_INLINE Quad patch_point(const Patch *patch, uint32_t index) {
    Quad point;
    memcpy(&point, &patch->points[index], sizeof point);
    return point;
}

ALWAYS_INLINE void patch_set_point(Patch *patch, uint32_t index, Quad point) {
    memcpy(&patch->points[index], &point, sizeof point);
}

// Points this near to each other are one.
static inline float welding_distance(float slop) { return 0.1f * slop; }

// As patch_choose_points, for any number of points in order round a polygon, where only neighbours can coincide.
ALWAYS_INLINE void patch_take_polygon(Patch *patch, const Quad *points, uint32_t count, float slop) {
    if (count > MAX_POINTS) {
        patch_choose_points(patch, points, count, slop);
        return;
    }
    patch->point_count = count;
    bool has_twins = false;
    for (uint32_t i = 0, last = count - 1; i < count; last = i++) {
        patch_set_point(patch, i, points[i]);
        has_twins |= (quad_bits(quad_abs(points[i] - points[last]) > welding_distance(slop)) & 7) == 0;
    }
    if (has_twins && count > 1)
        patch_choose_points(patch, points, count, slop);
}

// The least separation of the points, or FLT_MAX.
static inline float patch_deepest(const Patch *patch) {
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        deepest = float_min(deepest, patch->points[i].separation);
    return deepest;
}
