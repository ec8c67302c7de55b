// How a 2D body's orientation and rotational inertia are kept.
#pragma once

#include "base/algebra.h"

typedef struct Pose {
    _Alignas(16) Rot rotation;
    Vec arm; // From the origin to the mass centre, in world axes.
    float angle;
} Pose;

// Zero in a body that cannot be turned.
typedef struct Rotor {
    _Alignas(16) float inverse_moment;
} Rotor;

#define FIXED_ROTOR ((Rotor){0})

static inline Attitude pose_attitude(const Pose *pose) { return pose->angle; }

Pose pose_make(Attitude angle, Vec centre) PER_DIMENSION(pose_make);

// `locks` are CN_LOCK_ bits.
static inline Spin spin_unlocked(Spin spin, uint32_t locks) { return locks & CN_LOCK_ROTATION_Z ? 0 : spin; }
