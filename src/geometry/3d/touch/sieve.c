// Tests the core of a round shape against four triangles, one in each lane.
#include "geometry/3d/touch/sieve.h"

// A little more than the tangent of the greatest gentle lean.
#define WEDGE_SLOPE 0.1f

ALWAYS_INLINE Bundle gather_corners(const Quad corners[4], Quad origin) {
    return bundle_of(corners[0] - origin, corners[1] - origin, corners[2] - origin, corners[3] - origin);
}

uint32_t sieve_triangles(const Sieve *sieve, const Batch *batch) {
    Bundle corners[3], edges[3];
    UNROLLED(3)
    for (uint32_t i = 0; i < 3; ++i)
        corners[i] = gather_corners(batch->corners[i], sieve->origin);
    UNROLLED(3)
    for (uint32_t i = 0; i < 3; ++i)
        edges[i] = bundle_sub(corners[(i + 1) % 3], corners[i]);
    Bundle areas = bundle_cross(edges[0], edges[1]);

    // Nothing is made a unit: heights come times the area, and distances beyond an edge times its length as well.
    Quad levels = bundle_dot(areas, corners[0]), heights = quad_splat(0);
    for (uint32_t i = 0; i < sieve->point_count; ++i)
        heights = quad_max(heights, quad_abs(bundle_apply(areas, sieve->points[i]) - levels));
    Quad wedges = (WEDGE_SLOPE * WEDGE_SLOPE) * heights * heights +
                  sieve->allowance * sieve->allowance * bundle_dot(areas, areas);
    uint32_t beside = 0;
    UNROLLED(3)
    for (uint32_t edge = 0; edge < 3; ++edge) {
        Bundle outward = bundle_cross(edges[edge], areas);
        Quad beyond = bundle_apply(outward, sieve->points[0]);
        for (uint32_t i = 1; i < sieve->point_count; ++i)
            beyond = quad_min(beyond, bundle_apply(outward, sieve->points[i]));
        beyond -= bundle_dot(outward, corners[edge]);
        beside |= quad_bits(beyond * quad_abs(beyond) > wedges * bundle_dot(edges[edge], edges[edge]));
    }
    return beside;
}
