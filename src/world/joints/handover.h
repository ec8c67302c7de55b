// Hands the joints of a body that has come apart to the offshoots that have what they were fixed to.
#pragma once

#include "world/world.h"

// Takes an anchor in the old body's axes, and gives the offshoot that has the matter there, or NONE.
typedef uint32_t HeirFinder(const void *context, Vec anchor);

// In a transaction, before the body moves. The joints of articulations stay.
cn_status joints_hand_over(World *world, uint32_t body, HeirFinder *find_heir, const void *context)
    PER_DIMENSION(joints_hand_over);
