// What the closed forms for a moving ball share. A ray is a ball with no radius.
#pragma once

#include "geometry/probe.h"
#include "geometry/probe/simplex.h"

typedef struct Ball {
    Vec centre, motion;
    float radius;
} Ball;

typedef enum Verdict {
    BALL_MISSES,
    BALL_HITS,
    BALL_OVERLAPS,  // Where it starts.
    BALL_UNDECIDED, // There is no closed form for the case.
} Verdict;

typedef struct Impact {
    float fraction;
    Vec normal;
} Impact;

// Below this, rounding would leave a radius no direction.
#define LEAST_RADIUS 1e-7
#define NEVER 1e300

// The limit applies to the fraction as it is reported, so that a cast as far as a hit finds that hit.
static inline bool is_beyond(double fraction, float limit) { return fraction > FLT_MAX || (float)fraction > limit; }

// The normal may have any length.
static inline Verdict impact_at(double fraction, Precise normal, float limit, Impact *impact) {
    if (fraction <= 0)
        return BALL_OVERLAPS;
    if (is_beyond(fraction, limit))
        return BALL_MISSES;
    *impact = (Impact){(float)fraction, precise_round(precise_unit(normal))};
    return BALL_HITS;
}

// The least t, from zero up, for which |offset + t motion|^2 is at most `square`; or NEVER.
static inline double time_to_reach(Precise offset, Precise motion, double square) {
    double excess = precise_square(offset) - square, closing = -precise_dot(offset, motion);
    if (excess <= 0)
        return 0;
    double discriminant = closing * closing - precise_square(motion) * excess;
    return closing <= 0 || discriminant < 0 ? NEVER : excess / (closing + double_sqrt(discriminant));
}

// When a point, at `offset` from the start of an edge, first comes within a radius of it, and from which direction.
static inline double time_to_edge(Precise offset, Precise motion, Precise edge, double radius, Precise *normal) {
    double square = precise_square(edge);
    double time = time_to_reach(precise_cross(edge, offset), precise_cross(edge, motion), radius * radius * square);
    if (time == NEVER)
        return NEVER;
    Precise there = precise_add_scaled(offset, motion, time);
    double along = precise_dot(there, edge);
    if (along > 0 && along < square) {
        *normal = precise_cross(edge, precise_cross(there, edge));
        return time;
    }
    if (along > 0)
        there = precise_sub(there, edge);
    double more = time_to_reach(there, motion, radius * radius);
    if (more == NEVER)
        return NEVER;
    *normal = precise_add_scaled(there, motion, more);
    return time + more;
}
