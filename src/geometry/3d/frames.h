// Frames in 3D that have a given direction for X, and their roll about it.
#pragma once

#include "base/algebra.h"

// The shortest turn from one unit vector to another.
static inline Rot rot_between(Vec from, Vec to) {
    Vec axis = vec_cross(from, to);
    float w = 1 + vec_dot(from, to);
    if (w < 1e-6f)
        axis = vec_cross(from, vec_unit(float_abs(from.y) < 0.7f ? 1 : 0)), w = 0;
    return rot_normalise((Rot){axis.x, axis.y, axis.z, w});
}

static inline Rot frame_rolled(Rot frame, float roll) {
    return roll == 0 ? frame : rot_normalise(rot_mul(frame, rot_from_turn((Spin){roll, 0, 0})));
}

// The roll that brings a frame's Y nearest to a direction.
static inline float roll_towards(Rot frame, Vec direction) {
    Vec local = rot_unapply(frame, direction);
    return local.y * local.y + local.z * local.z > 1e-8f ? cn_atan2(local.z, local.y) : 0;
}

static inline float roll_to(Rot frame, Rot goal) { return roll_towards(frame, rot_apply(goal, vec_unit(1))); }

// The least roll that makes Z level, whichever way up that leaves it; none if X is steep.
static inline float roll_to_level(Rot frame) {
    Vec up = rot_unapply(frame, vec_unit(1));
    return float_abs(up.x) > 0.7f ? 0 : roll_towards(frame, vec_scale(vec_unit(1), up.y < 0 ? -1 : 1));
}

// X is along the first unit vector, and Y as near to the second as it can be.
static inline Rot frame_along(Vec x, Vec y) {
    Rot frame = rot_between(vec_unit(0), x);
    return frame_rolled(frame, roll_towards(frame, y));
}

// The axis that a frame's roll is about.
static inline Spin frame_shaft(Rot frame) { return rot_apply(frame, vec_unit(0)); }

// A unit vector at right angles to both frames' shafts.
static inline Vec across_shafts(Rot a, Rot b) {
    Vec across = vec_cross(frame_shaft(a), frame_shaft(b));
    return vec_length(across) > 0.01f ? vec_direction(across) : rot_apply(a, vec_unit(1));
}
