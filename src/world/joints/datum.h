// What a joint captures from its bodies' poses.
#pragma once

#include "world/world.h"

enum { CAPTURE_FRAME = 1, CAPTURE_LENGTH = 2, CAPTURE_PLACE = 4 };

// Follows any change to the settings. It takes those parts of the datum again, from the settings where they are given,
// and makes the rig.
void joint_capture(World *world, uint32_t id, uint32_t parts) PER_DIMENSION(joint_capture);

// Has a gear or a rack mesh as it now stands, a path joint find its nearest place, and a hinge the turn that it is on.
void joint_take_bearings(World *world, uint32_t id) PER_DIMENSION(joint_take_bearings);
void joints_follow_teleport(World *world, uint32_t body) PER_DIMENSION(joints_follow_teleport);

// An angle cannot be taken against a bearing that a shaft has swung round to. This takes another in good time.
void gear_keep_bearing(World *world, uint32_t id) PER_DIMENSION(gear_keep_bearing);
