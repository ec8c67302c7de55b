// What new positions, velocities and forces of the coordinates do to the links.
#pragma once

#include "world/articulations/kinematics.h"

// What a link is to have. SCRATCH_LINKS always has room for those of any one articulation, by their numbers.
typedef struct LinkChange {
    LinkPose pose;
    Attitude attitude;
    Velocity velocity;
    Velocity push; // A force, and a torque about the mass centre.
    bool is_pushed;
} LinkChange;

// The first checks those three among the values and works out what follows. The second then writes it.
cn_status placing_plan(World *world, uint32_t index, const CoordinateValues *values) PER_DIMENSION(placing_plan);
void placing_write(World *world, uint32_t index, const CoordinateValues *values, cn_wake wake)
    PER_DIMENSION(placing_write);
