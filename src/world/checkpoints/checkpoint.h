// A world's checkpoints.
#pragma once

#include "world/world.h"

void checkpoints_destroy(World *world) PER_DIMENSION(checkpoints_destroy);
