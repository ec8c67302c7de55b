// A world's checkpoints.
#pragma once

#include "world/world.h"

void checkpoints_destroy(World *world) PER_DIMENSION(checkpoints_destroy);

// Makes a checkpoint the live state for a moment, to be read. Nothing may be changed before coming back.
cn_status checkpoint_visit(World *world, cn_checkpoint_id id) PER_DIMENSION(checkpoint_visit);
void checkpoint_come_back(World *world) PER_DIMENSION(checkpoint_come_back);
