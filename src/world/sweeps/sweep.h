// The last guard against passing through static geometry.
#pragma once

#include "world/world.h"

// A body is swept when its travel in a step, plus the depth it starts at, is over this part of its inner radius. Each
// piece may sink in by the same part of its own.
#define SWEEP_DEPTH 0.5f

// The fraction of a shift that a body can make. It reads only the body and what is static, so threads may call it.
float sweep_body(const World *world, const Motion *motion, Velocity shift) PER_DIMENSION(sweep_body);
