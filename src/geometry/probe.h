// What queries and sensors ask of any two shapes. Everything is in the first shape's frame, and nothing is remembered.
#pragma once

#include "geometry/shape.h"

typedef struct Proximity {
    float distance;       // Zero where they touch or overlap.
    Vec point_a, point_b; // The nearest points. In overlap both are one point that the shapes share.
    Vec normal;           // From a towards b. In overlap, a way out.
    uint32_t parts[2];
} Proximity;

// Whether b, at `pose`, is within `limit` of a. With a limit of zero that is whether they overlap.
bool shapes_are_within(const Shape *a, const Shape *b, Transform pose, float limit, Proximity *proximity)
    PER_DIMENSION(shapes_are_within);

typedef struct Strike {
    float fraction; // Of the motion.
    Vec point;      // On a.
    Vec normal;     // From a towards b.
    uint32_t parts[2];
    bool starts_inside; // The fraction is then zero.
} Strike;

// Whether b meets a as it moves from `pose` by all of `motion`, the far end included, and where it first does.
bool shapes_strike(const Shape *a, const Shape *b, Transform pose, Vec motion, Strike *strike)
    PER_DIMENSION(shapes_strike);
