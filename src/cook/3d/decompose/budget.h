// Chooses which vertices a hull keeps, and makes the engine's hull of them.
#pragma once

#include "cook/3d/decompose/wrapper.h"
#include "cook/settings.h"

// Keeps at most `budget` points, and fewer once the rest are within `slack` of their hull. Returns the distance from
// that hull to the farthest of the rest.
double budget_reduce(Wrapper *wrapper, Cloud *cloud, uint32_t budget, double slack) PER_DIMENSION(budget_reduce);

// The cloud has at most MOST_BUDGET points.
cn_status budget_make_hull(Workshop *shop, const Cloud *cloud, Scaling scaling, Geometry **hull, cn_error *error)
    PER_DIMENSION(budget_make_hull);
