// What 2D and 3D joints share: their types, and the limits, motors and springs that act along one axis.
//
// An axis is a line or a turn. On a turn, metres become radians and forces become torques.
#ifndef CAIRN_JOINTS_H
#define CAIRN_JOINTS_H

#include "common.h"

#include <math.h>

/// As a cap or a limit: there is none. Zero is a real cap.
#define CN_INFINITY HUGE_VALF

typedef enum cn_joint_type {
    CN_JOINT_FIXED,    ///< Holds the two frames together, rigidly or by springs.
    CN_JOINT_POINT,    ///< Holds the anchors together.
    CN_JOINT_HINGE,    ///< B turns about the axis.
    CN_JOINT_SLIDER,   ///< B moves along the axis, and does not turn.
    CN_JOINT_DISTANCE, ///< A rod between the anchors; with limits a rope, and with a motor a winch.
    CN_JOINT_SPRING,   ///< A spring and a damper between the anchors.
    CN_JOINT_WHEEL,    ///< B spins about the axis, and moves along and steers about the second axis.
    CN_JOINT_MOTOR,    ///< Drives B's velocity against A's.
    CN_JOINT_SIX_AXIS, ///< Each axis is set up by itself. In 2D there are three.
    CN_JOINT_FILTER,   ///< Only stops the two bodies colliding.
    CN_JOINT_GEAR,     ///< Couples A's turning to B's. Other joints must hold them in place.
    CN_JOINT_RACK,     ///< Couples the turning of a pinion, A, to the travel of a rack, B.
    CN_JOINT_PULLEY,   ///< A rope from A's anchor over two fixed points to B's.
    CN_JOINT_PATH,     ///< Keeps B's anchor on a curve that A carries.
} cn_joint_type;

/// Either end may be infinite, as both are by default.
typedef struct cn_limits {
    float low, high;
} cn_limits;

typedef enum cn_motor_mode {
    CN_MOTOR_OFF,
    CN_MOTOR_VELOCITY, ///< Drives at `velocity`. At zero it is a brake.
    CN_MOTOR_POSITION, ///< Drives to `target`.
} cn_motor_mode;

typedef struct cn_motor {
    cn_motor_mode mode;
    float velocity;
    float target;
    /// The position motor's, in N/m and N s/m. Infinite stiffness, the default, is that of a locked axis; such a motor
    /// also brakes in time to stop within its cap.
    float stiffness, damping;
    float max_speed; ///< The position motor's top speed.
    union {
        float max_force; ///< The cap, in both modes. It is infinite by default.
        float max_torque;
    };
} cn_motor;

/// Whole motors, since one that is zeroed has a cap of zero. `cap` may be CN_INFINITY.
static inline cn_motor cn_velocity_motor(float velocity, float cap) {
    cn_motor motor = {CN_MOTOR_VELOCITY, velocity, 0, CN_INFINITY, 0, CN_INFINITY, {cap}};
    return motor;
}

static inline cn_motor cn_position_motor(float target, float cap) {
    cn_motor motor = {CN_MOTOR_POSITION, 0, target, CN_INFINITY, 0, CN_INFINITY, {cap}};
    return motor;
}

/// Give it in SI units or by frequency; if both are given, they add. All zero, the default, exerts nothing.
typedef struct cn_spring {
    float stiffness, damping;       ///< In N/m and N s/m.
    float frequency, damping_ratio; ///< In hertz, of the two bodies alone; a ratio of 1 is critical damping.
    float target;                   ///< Where it exerts nothing. For the springs of single axes only.
} cn_spring;

/// Indices of a six-axis joint's axes. 2D has X, Y and ROTATION_Z, and ignores the others.
enum { CN_AXIS_X, CN_AXIS_Y, CN_AXIS_Z, CN_AXIS_ROTATION_X, CN_AXIS_ROTATION_Y, CN_AXIS_ROTATION_Z, CN_AXIS_COUNT };

typedef struct cn_joint_axis {
    bool locked; ///< Holds the axis at zero, whatever the rest says.
    cn_limits limits;
    cn_motor motor;
    cn_spring spring;
} cn_joint_axis;

typedef struct cn_axis_state {
    float position, velocity;
    float impulse; ///< On B in the last tick, from the lock or from the limits, motor and spring together.
} cn_axis_state;

/// The first of these thresholds that a joint passed.
typedef enum cn_break_reason { CN_BROKE_BY_FORCE, CN_BROKE_BY_TORQUE, CN_BROKE_BY_IMPULSE } cn_break_reason;

#endif
