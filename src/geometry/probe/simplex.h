// Up to four points of a Minkowski difference, and the nearest point of their hull to a target.
#pragma once

#include "geometry/3d/precise.h"

typedef struct Corner {
    Precise point;
    Vec on_a;
} Corner;

typedef struct Corners {
    Corner at[4];
    double weights[4]; // Of the nearest point. They add up to one.
    uint32_t count;
} Corners;

// Keeps the corners that the nearest point needs, and returns the vector from that point to the target.
Precise corners_reduce(Corners *corners, Precise target) PER_DIMENSION(corners_reduce);

static inline Precise precise_add_scaled(Precise a, Precise b, double s) { return precise_add(a, precise_scale(b, s)); }
