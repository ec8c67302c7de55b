// Rays and balls against a triangle.
#pragma once

#include "geometry/probe/faces.h"
#include "geometry/probe/impact.h"

// Shears each corner to where the ray is the third axis (Woop, Benthin and Wald, 2013). A corner's place does not
// depend on the triangle, and an edge's sign is exact or zero, so no ray slips between triangles.
ALWAYS_INLINE Verdict ray_cast_facet(const Ball *ray, const Vec *corners, float limit, Impact *impact) {
    Vec sizes = vec_abs(ray->motion);
    int x = sizes.x >= float_max(sizes.y, sizes.z) ? 1 : sizes.y >= sizes.z ? 2 : 0, y = (x + 1) % 3, z = (x + 2) % 3;
    const float *origin = (const float *)&ray->centre, *motion = (const float *)&ray->motion;
    double across[3], up[3], depth[3];
    UNROLLED(3)
    for (int i = 0; i < 3; ++i) {
        const float *corner = (const float *)&corners[i];
        depth[i] = (double)corner[z] - origin[z];
        across[i] = ((double)corner[x] - origin[x]) * motion[z] - depth[i] * motion[x];
        up[i] = ((double)corner[y] - origin[y]) * motion[z] - depth[i] * motion[y];
    }
    double u = across[1] * up[2] - up[1] * across[2], v = across[2] * up[0] - up[2] * across[0];
    double w = across[0] * up[1] - up[0] * across[1], sum = u + v + w;
    if (((u < 0) | (v < 0) | (w < 0)) & ((u > 0) | (v > 0) | (w > 0)))
        return BALL_MISSES;
    Precise normal = facet_cross(corners);
    double closing = -precise_dot(normal, precise_from(ray->motion));
    if (sum == 0 || closing == 0)
        return BALL_UNDECIDED;
    double fraction = (u * depth[0] + v * depth[1] + w * depth[2]) / (sum * motion[z]);
    if (fraction < 0)
        return BALL_MISSES;
    return impact_at(fraction, precise_scale(normal, closing), limit, impact);
}

// Goes to where the ball first touches the plane. If that is not on the face, only an edge can be met, and later.
ALWAYS_INLINE Verdict ball_cast_facet(const Ball *ball, double radius, const Vec *corners, float limit,
                                      Impact *impact) {
    Precise cross = facet_cross(corners), motion = precise_from(ball->motion);
    double height = precise_dot(cross, precise_between(corners[0], ball->centre)), side = height < 0 ? -1 : 1;
    double clear = side * height - radius * precise_length(cross), closing = -side * precise_dot(cross, motion);
    if (clear > 0 && closing <= 0)
        return BALL_MISSES;
    double start = clear > 0 ? clear / closing : 0;
    if (is_beyond(start, limit))
        return BALL_MISSES;

    Precise offsets[3], edges[3], normal = precise_scale(cross, side);
    bool is_on_face = true;
    UNROLLED(3)
    for (int i = 0; i < 3; ++i) {
        offsets[i] = precise_add_scaled(precise_between(corners[i], ball->centre), motion, start);
        edges[i] = precise_between(corners[i], corners[(i + 1) % 3]);
        is_on_face &= precise_dot(cross, precise_cross(edges[i], offsets[i])) > 0;
    }
    double first = is_on_face ? 0 : NEVER;
    for (int i = 0; i < 3 && !is_on_face; ++i) {
        Precise outward = {0};
        double time = time_to_edge(offsets[i], motion, edges[i], radius, &outward);
        if (time < first)
            first = time, normal = outward;
    }
    return impact_at(start + first, normal, limit, impact);
}
