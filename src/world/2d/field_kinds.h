// The parts of the field tables that are particular to 2D.
#pragma once

#define ROTATION_FIELD(owner, member, tag) FIELD(owner, member, tag, FIELD_ANGLE, 1), .low = -1e6, .high = 1e6
#define LOCK_NAMES "x", "y"
