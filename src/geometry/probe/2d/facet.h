// Rays and balls against a segment.
#pragma once

#include "geometry/probe/faces.h"
#include "geometry/probe/impact.h"

// Which side of the ray a corner is on does not depend on the segment, so no ray slips between two that share it.
static inline Verdict ray_cast_facet(const Ball *ray, const Vec *corners, float limit, Impact *impact) {
    Precise motion = precise_from(ray->motion), first = precise_between(ray->centre, corners[0]);
    Precise second = precise_between(ray->centre, corners[1]);
    double before = precise_cross(motion, first).z, after = precise_cross(motion, second).z;
    if ((before < 0 && after < 0) || (before > 0 && after > 0))
        return BALL_MISSES;
    if (before == after)
        return BALL_UNDECIDED;
    double fraction = precise_cross(first, second).z / (after - before);
    if (fraction < 0)
        return BALL_MISSES;
    return impact_at(fraction, precise_scale(facet_cross(corners), before - after), limit, impact);
}

static inline Verdict ball_cast_facet(const Ball *ball, double radius, const Vec *corners, float limit,
                                      Impact *impact) {
    Precise normal = {0};
    double fraction = time_to_edge(precise_between(corners[0], ball->centre), precise_from(ball->motion),
                                   precise_between(corners[0], corners[1]), radius, &normal);
    return impact_at(fraction, normal, limit, impact);
}
