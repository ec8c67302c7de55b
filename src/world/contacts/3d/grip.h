// The friction that a 3D contact carries from step to step.
#pragma once

#include "base/algebra.h"

// On body b.
typedef struct Grip {
    Vec force;   // In world axes.
    float twist; // A torque about the normal.
} Grip;
