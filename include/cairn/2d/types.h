// The quantities of the 2D engine. Units are SI, and angles are radians.
#ifndef CAIRN_2D_TYPES_H
#define CAIRN_2D_TYPES_H

#include "../common.h"

enum { CN2_DIMENSIONS = 2 };

typedef struct cn2_vec {
    float x, y;
} cn2_vec;

/// A place in the world.
typedef struct cn2_pos {
    double x, y;
} cn2_pos;

/// An angle, counter-clockwise. It reads back in [-pi, pi].
typedef float cn2_rotation;

/// An angular velocity, torque or angular impulse, counter-clockwise.
typedef float cn2_spin;

/// A moment of inertia.
typedef float cn2_inertia;

#endif
