// Reads a joint's rows off its bodies' present poses and velocities.
#pragma once

#include "world/world.h"

typedef struct Measure {
    float positions[AXES], speeds[AXES];
    float angles[2];
    double turns; // Or laps.
    double exact; // The row that counts turns or laps, without the rounding that many would bring.
    Vec station;  // From a's anchor to the nearest place on a path.
} Measure;

// By its own family, or as FAMILY_AXIAL.
Measure joint_measure(const World *world, uint32_t id, Family family) PER_DIMENSION(joint_measure);
Pos joint_anchor(const World *world, uint32_t id, int side) PER_DIMENSION(joint_anchor);

// Whether an engaged joint has a motor with somewhere to go, or an end that is kinematic and moving.
bool joint_is_restless(const World *world, uint32_t id) PER_DIMENSION(joint_is_restless);
