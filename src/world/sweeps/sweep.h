// The last guard against passing through static geometry.
#pragma once

#include "world/world.h"

// A body is swept when its travel in a step, plus the depth it starts at, is over this part of its inner radius. Each
// piece may sink in by the same part of its own.
#define SWEEP_DEPTH 0.5f

// Returns whether the body cannot make the whole shift, which ends at that rotation, and if so changes it to the part
// that it can make at a steady turn. It reads only the body and what is static, so threads may call it.
bool sweep_body(const World *world, const Motion *motion, Rot ending, Velocity *shift) PER_DIMENSION(sweep_body);
