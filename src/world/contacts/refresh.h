// Works out one pair's contacts afresh, without changing the world.
#pragma once

#include "world/step.h"

// The pair that two colliders would make.
Pair pair_propose(const World *world, Candidate candidate) PER_DIMENSION(pair_propose);

// `outcome->pair` is the pair as it stands, and `contacts` has room for all that it can have.
void pair_refresh(const World *world, float seconds, Outcome *outcome, Contact *contacts) PER_DIMENSION(pair_refresh);
