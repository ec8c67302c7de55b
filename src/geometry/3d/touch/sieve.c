// Tests the core of a round shape against four triangles, one in each lane.
#include "geometry/3d/touch/sieve.h"

// A little more than the tangent of the greatest gentle lean.
#define WEDGE_SLOPE 0.1f

ALWAYS_INLINE Bundle gather_corners(const Mesh *mesh, const uint32_t triangles[4], uint32_t corner, Quad origin) {
    return bundle_of(mesh_corner(mesh, triangles[0], corner) - origin, mesh_corner(mesh, triangles[1], corner) - origin,
                     mesh_corner(mesh, triangles[2], corner) - origin,
                     mesh_corner(mesh, triangles[3], corner) - origin);
}

uint32_t sieve_triangles(const Sieve *sieve, const Mesh *mesh, const uint32_t triangles[4]) {
    Bundle corners[3], edges[3];
#pragma GCC unroll 3
    for (uint32_t i = 0; i < 3; ++i)
        corners[i] = gather_corners(mesh, triangles, i, sieve->origin);
#pragma GCC unroll 3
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
#pragma GCC unroll 3
    for (uint32_t edge = 0; edge < 3; ++edge) {
        Bundle outward = bundle_cross(edges[edge], areas);
        Quad beyond = bundle_apply(outward, sieve->points[0]);
        for (uint32_t i = 1; i < sieve->point_count; ++i)
            beyond = quad_min(beyond, bundle_apply(outward, sieve->points[i]));
        beyond -= bundle_dot(outward, corners[edge]);
        beside |= quad_bits(beyond * quad_abs(beyond) > wedges * bundle_dot(edges[edge], edges[edge]));
    }

    uint32_t gentle = 0;
    for (uint32_t i = 0; i < 4; ++i) {
        const TriangleEdges *leans = &mesh->edges[triangles[i]];
        gentle |= (uint32_t)(is_gentle(leans->lean[0]) && is_gentle(leans->lean[1])) << i;
    }
    return 15 & ~(beside & gentle);
}
