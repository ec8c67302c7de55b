// Frames in 2D that have a given direction for X. They have no roll.
#pragma once

#include "base/algebra.h"

// The turn from one unit vector to another.
static inline Rot rot_between(Vec from, Vec to) { return (Rot){vec_dot(from, to), vec_cross(from, to)}; }

static inline Rot frame_rolled(Rot frame, float roll) {
    (void)roll;
    return frame;
}

static inline float roll_to(Rot frame, Rot goal) {
    (void)frame, (void)goal;
    return 0;
}

static inline float roll_to_level(Rot frame) { return roll_to(frame, frame); }

static inline Rot frame_along(Vec x, Vec y) {
    (void)y;
    return (Rot){x.x, x.y};
}

// Every shaft is along Z.
static inline Spin frame_shaft(Rot frame) {
    (void)frame;
    return 1;
}

static inline Vec across_shafts(Rot a, Rot b) {
    (void)b;
    return rot_apply(a, vec_unit(1));
}
