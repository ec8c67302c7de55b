// The turning coordinates of a joint in 3D: a twist about X, and then a swing whose rotation vector is across X.
#pragma once

#include "base/algebra.h"

static inline Spin spin_from_axes(const float *axes) { return vec_from_axes(axes); }
static inline float spin_axis(Spin spin, int axis) { return vec_axis(spin, axis); }

// Most joints cannot swing.
static inline bool has_swing(const float turns[SPIN_AXES]) { return turns[1] != 0 || turns[2] != 0; }

static inline Rot turns_to_rotation(const float turns[SPIN_AXES]) {
    Rot twist = rot_from_turn((Spin){turns[0], 0, 0});
    return has_swing(turns) ? rot_mul(rot_from_turn((Spin){0, turns[1], turns[2]}), twist) : twist;
}

static inline void turns_of_rotation(Rot q, float turns[SPIN_AXES]) {
    turns[0] = 2 * cn_atan2(q.w < 0 ? -q.x : q.x, float_abs(q.w));
    Spin swing = rot_to_turn(rot_mul(q, rot_from_turn((Spin){-turns[0], 0, 0})));
    turns[1] = swing.y;
    turns[2] = swing.z;
}

// The spin that a unit rate of each gives. The twist's is the swung X. With v the swing and f its length, a rate r of
// the swing gives r + (1 - cos f) / f^2 v x r + (f - sin f) / f^3 v x (v x r).
static inline void turns_to_spins(const float turns[SPIN_AXES], Spin spins[SPIN_AXES]) {
    for (uint32_t axis = 0; axis < SPIN_AXES; ++axis)
        spins[axis] = vec_unit(axis);
    if (!has_swing(turns))
        return;
    Spin swing = {0, turns[1], turns[2]};
    float angle = spin_length(swing), square = angle * angle;
    float first = 0.5f - square / 24, second = 1.f / 6 - square / 120;
    if (angle > 0.1f) {
        first = (1 - cn_cos(angle)) / square;
        second = (angle - cn_sin(angle)) / (square * angle);
    }
    spins[0] = rot_apply(rot_from_turn(swing), vec_unit(0));
    for (uint32_t axis = 1; axis < SPIN_AXES; ++axis) {
        Vec across = vec_cross(swing, vec_unit(axis));
        spins[axis] = vec_add_scaled(vec_add_scaled(vec_unit(axis), across, first), vec_cross(swing, across), second);
    }
}

// The torque that does that much work on each of those spins. They fall into one plane as the swing nears half a turn,
// so there it is cut off, as the solver's rows are.
static inline Spin torque_from_turns(const Spin spins[SPIN_AXES], const float forces[SPIN_AXES]) {
    Spin torque = {0};
    for (uint32_t axis = 0; axis < SPIN_AXES; ++axis)
        torque = vec_add_scaled(torque, vec_cross(spins[(axis + 1) % 3], spins[(axis + 2) % 3]), forces[axis]);
    float volume = vec_dot(spins[0], vec_cross(spins[1], spins[2]));
    return vec_scale(torque, 1 / (volume < 0 ? float_min(volume, -0.03f) : float_max(volume, 0.03f)));
}
