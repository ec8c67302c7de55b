// The parts of the field tables that are particular to 3D.
#pragma once

#define ROTATION_FIELD(owner, member, tag) FIELD(owner, member, tag, FIELD_QUATERNION, 4), .initial = {0, 0, 0, 1}
#define LOCK_NAMES "x", "y", "z", "rotation_x", "rotation_y", "rotation_z"
#define EACH_POINT(FIELDS) FIELDS(0), FIELDS(1), FIELDS(2), FIELDS(3)
#define TOUCH_CACHE_FIELDS(owner, tag)                                                                     \
    {NUMBERS(owner, cache.axis, tag, 3, 2)}, {FIELD(owner, cache.vertices_a, (tag) + 1, FIELD_UINT16, 3)}, \
        {FIELD(owner, cache.vertices_b, (tag) + 2, FIELD_UINT16, 3)}, {                                    \
        WHOLE(owner, cache.vertex_count, (tag) + 3, 0, 0, 3)                                               \
    }
#define ONLY_IN_3D(fields) (fields)
// clang-format off
#define EACH_AXIS(AXIS)                                                           \
    AXIS("x", CN_AXIS_X) AXIS("y", CN_AXIS_Y) AXIS("z", CN_AXIS_Z)                \
    AXIS("rotation_x", CN_AXIS_ROTATION_X) AXIS("rotation_y", CN_AXIS_ROTATION_Y) \
    AXIS("rotation_z", CN_AXIS_ROTATION_Z)
// clang-format on
