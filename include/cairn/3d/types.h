// The quantities of the 3D engine. Units are SI, and angles are radians.
#ifndef CAIRN_3D_TYPES_H
#define CAIRN_3D_TYPES_H

#include "../common.h"

enum { CN3_DIMENSIONS = 3 };

typedef struct cn3_vec {
    float x, y, z;
} cn3_vec;

/// A place in the world.
typedef struct cn3_pos {
    double x, y, z;
} cn3_pos;

/// A unit quaternion. One within 5% of unit length is normalised; any other is refused.
typedef struct cn3_rotation {
    float x, y, z, w;
} cn3_rotation;

/// An angular velocity, torque or angular impulse, right-handed, in world axes.
typedef cn3_vec cn3_spin;

/// The entries of a symmetric inertia tensor.
typedef struct cn3_inertia {
    float xx, yy, zz, xy, xz, yz;
} cn3_inertia;

#endif
