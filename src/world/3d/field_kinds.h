// The parts of the field tables that are particular to 3D.
#pragma once

#define ROTATION_FIELD(owner, member, tag) FIELD(owner, member, tag, FIELD_QUATERNION, 4), .initial = {0, 0, 0, 1}
#define LOCK_NAMES "x", "y", "z", "rotation_x", "rotation_y", "rotation_z"
