// What 2D and 3D articulations share: the arrays that have an entry for each coordinate.
//
// A coordinate is one line or turn that a joint leaves free, and is that of the joint's B against its A. On a turn,
// metres become radians and forces become torques.
#ifndef CAIRN_ARTICULATIONS_H
#define CAIRN_ARTICULATIONS_H

#include "joints.h"

/// The caller's arrays, each of `capacity` entries. Those left NULL are not filled.
typedef struct cn_coordinate_arrays {
    uint32_t capacity;
    double *positions;
    double *velocities;
    double *targets;    ///< Of each coordinate's position motor, or else of its spring.
    cn_motor *motors;   ///< A coordinate's drive is its motor
    cn_spring *springs; ///< and its spring, as its joint's definition has them.
    cn_limits *limits;
    double *forces; ///< The mean of what its drive and limits did to B in the last tick that the joint was awake.
} cn_coordinate_arrays;

/// What to write. `count` must be the number of coordinates, and what is left NULL stays as it is.
typedef struct cn_coordinate_values {
    uint32_t count;
    const double *positions; ///< Teleports every link but the base.
    const double *velocities;
    const double *targets; ///< These replace the targets in `motors` and `springs`.
    const cn_motor *motors;
    const cn_spring *springs;
    const double *forces; ///< Each pushes its joint's B and, the other way, its A in the next step, beside the drive.
} cn_coordinate_values;

typedef struct cn_reach_result {
    bool reached;         ///< Whether both errors are within their tolerances.
    float position_error; ///< What is left, in metres,
    float rotation_error; ///< and in radians. It is zero for a goal without a rotation.
    uint32_t iterations;
} cn_reach_result;

#endif
