// How a 3D body's orientation and rotational inertia are kept.
#pragma once

#include "base/algebra.h"

typedef struct Pose {
    _Alignas(16) Rot rotation;
    Vec arm; // From the origin to the mass centre, in world axes.
} Pose;

// All zero but for `frame` in a body that is not dynamic.
typedef struct Rotor {
    _Alignas(16) Rot frame; // Turns the principal axes into the body's.
    Vec inverse_moments;
    Vec freedom; // 1 on each world axis that it may turn about, else 0.
} Rotor;

#define FIXED_ROTOR ((Rotor){.frame = {0, 0, 0, 1}})

static inline Attitude pose_attitude(const Pose *pose) { return pose->rotation; }
static inline Pose pose_make(Attitude attitude, Vec centre) { return (Pose){attitude, rot_apply(attitude, centre)}; }

// `locks` are CN_LOCK_ bits.
static inline Spin spin_unlocked(Spin spin, uint32_t locks) {
    return (Spin){locks & CN_LOCK_ROTATION_X ? 0 : spin.x, locks & CN_LOCK_ROTATION_Y ? 0 : spin.y,
                  locks & CN_LOCK_ROTATION_Z ? 0 : spin.z};
}
