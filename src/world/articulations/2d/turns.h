// The turning coordinate of a joint in 2D, which is just its angle.
#pragma once

#include "base/algebra.h"

static inline Spin spin_from_axes(const float *axes) { return axes[0]; }

static inline float spin_axis(Spin spin, int axis) {
    (void)axis;
    return spin;
}

static inline Rot turns_to_rotation(const float turns[SPIN_AXES]) { return rot_from_turn(turns[0]); }
static inline void turns_of_rotation(Rot rotation, float turns[SPIN_AXES]) { turns[0] = rot_to_turn(rotation); }

static inline void turns_to_spins(const float turns[SPIN_AXES], Spin spins[SPIN_AXES]) {
    (void)turns;
    spins[0] = 1;
}

static inline Spin torque_from_turns(const Spin spins[SPIN_AXES], const float forces[SPIN_AXES]) {
    return spins[0] * forces[0];
}
