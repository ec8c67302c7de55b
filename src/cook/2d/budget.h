// Chooses which corners a polygon keeps, and makes the engine's hull of them.
#pragma once

#include "cook/2d/points.h"

// Sets `kept` to at most `budget` of a convex polygon's corners, and fewer once the rest are within `slack` of those.
// Returns the distance to the farthest of the rest.
double budget_reduce(Workshop *shop, const Pile *hull, uint32_t budget, double slack, Pile *kept)
    PER_DIMENSION(budget_reduce);

// There are 1 to MOST_BUDGET corners, unless the workshop has failed.
cn_status budget_make_hull(Workshop *shop, const Pile *corners, Geometry **hull, cn_error *error)
    PER_DIMENSION(budget_make_hull);
