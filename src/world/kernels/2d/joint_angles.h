// The turning row of a joint in 2D.
#pragma once

#include "base/lanes_angles.h"
#include "world/kernels/joints/linkage.h"

// A frame's axes in the world.
typedef struct WAxes {
    WVec lines[2];
    WSpin turns[1];
} WAxes;

ALWAYS_INLINE WAxes axes_of(WRot frame) { return (WAxes){{{frame.c, frame.s}, {-frame.s, frame.c}}, {w_splat(1)}}; }

ALWAYS_INLINE WSpin axes_spin(const WAxes *axes, WSpin local) {
    (void)axes;
    return local;
}

ALWAYS_INLINE WSpin wrot_to_turn(WRot rotation) { return w_atan2(rotation.s, rotation.c); }

ALWAYS_INLINE void swing_twist_rows(JointRow *rows, const WAxes *axes, WRot relative) {
    rows->arm_b = axes->turns[0];
    rows->position = wrot_to_turn(relative);
}

// A shaft cannot tip.
ALWAYS_INLINE WSpin shaft_arc(WSpin spin, WSpin shaft, WFloat scale, float substep) {
    (void)spin, (void)shaft, (void)scale, (void)substep;
    return w_zero();
}

// There is no cone to follow.
ALWAYS_INLINE void follow_limits(const JointRow *rows, const Ball *ball, const WAxes *axes, WRot relative) {
    (void)rows, (void)ball, (void)axes, (void)relative;
}

// The angle of a line in a frame, and its gradient by the line.
ALWAYS_INLINE WFloat azimuth(WRot frame, WVec line, WVec *slope) {
    WVec local = wrot_unapply(frame, line);
    *slope = wspin_cross(1.0f / w_max(wvec_dot(line, line), w_splat(1e-8f)), line);
    return w_atan2(local.y, local.x);
}
