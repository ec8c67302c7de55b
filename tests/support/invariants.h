// Checks a world's tables against each other. All of it holds between any two calls, failed ones included.
#pragma once

#include "support/worlds.h"

// NULL if all is well, and otherwise the text of a condition that does not hold. It writes nothing to the world, and
// takes time as the square of the number of colliders.
const char *broken_invariant(const World *world);

// The same, less what a file can get wrong with no harm but to its own collisions: that bounds cover their shapes, and
// that neighbours have pairs.
const char *broken_structure(const World *world);

#define assert_invariants(world)                      \
    do {                                              \
        const char *broken = broken_invariant(world); \
        if (broken)                                   \
            fail_msg("%s", broken);                   \
    } while (0)
