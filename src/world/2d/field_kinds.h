// The parts of the field tables that are particular to 2D.
#pragma once

#define ROTATION_FIELD(owner, member, tag) FIELD(owner, member, tag, FIELD_ANGLE, 1), .low = -1e6, .high = 1e6
#define LOCK_NAMES "x", "y"
#define EACH_POINT(FIELDS) FIELDS(0), FIELDS(1)
#define TOUCH_CACHE_FIELDS(owner, tag) \
    {FIELD(owner, cache.edge_a, tag, FIELD_UINT16, 1)}, { FIELD(owner, cache.edge_b, (tag) + 1, FIELD_UINT16, 1) }
#define ONLY_IN_3D(fields) 0
#define EACH_AXIS(AXIS) AXIS("x", CN_AXIS_X) AXIS("y", CN_AXIS_Y) AXIS("rotation_z", CN_AXIS_ROTATION_Z)
