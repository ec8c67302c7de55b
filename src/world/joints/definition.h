// The field tables of a joint's definition, and the checks that span its fields.
#pragma once

#include "world/definitions.h"

typedef CN(joint_def) JointDef;

enum { JOINT_TYPE_COUNT = CN_JOINT_PATH + 1 };

// Indices into joint_fields. Some members are there more than once, because types spell them differently.
enum {
    JOINT_TYPE,
    JOINT_KEY,
    JOINT_USER_VALUE,
    JOINT_NAME,
    JOINT_BODY_A,
    JOINT_BODY_B,
    JOINT_ENABLED,
    JOINT_COLLIDE_CONNECTED,
    JOINT_ANCHOR_A,
    JOINT_ANCHOR_B,
    JOINT_FRAME_A,
    JOINT_FRAME_B,
    JOINT_AXIS,
    JOINT_SECOND_AXIS,
    JOINT_BREAK_FORCE,
    JOINT_BREAK_TORQUE,
    JOINT_BREAK_IMPULSE,
    JOINT_LIMITS,
    JOINT_LINEAR_MOTOR,  // `motor`, with `max_force`,
    JOINT_TURNING_MOTOR, // and with `max_torque`.
    JOINT_SPRING,        // `spring`, with a target,
    JOINT_WHOLE_SPRING,  // without one,
    JOINT_STIFFNESS,     // and member by member.
    JOINT_DAMPING,
    JOINT_FREQUENCY,
    JOINT_DAMPING_RATIO,
    JOINT_LENGTH,
    JOINT_MAX_FORCE,
    JOINT_MAX_TORQUE,
    JOINT_TARGET_ROTATION,
    JOINT_LINEAR_SPRING,
    JOINT_ANGULAR_SPRING,
    JOINT_SWING_LIMITS,
    JOINT_TWIST_LIMITS,
    JOINT_DRIVE,
    JOINT_LINEAR_VELOCITY,
    JOINT_ANGULAR_VELOCITY,
    JOINT_STEERING_LIMITS,
    JOINT_STEERING,
    JOINT_AXES,
    JOINT_RATIO,
    JOINT_AXIS_B,
    JOINT_PULLEY_A,
    JOINT_PULLEY_B,
    JOINT_CLOSED,
    JOINT_ALIGN,
};

#define JOINT_BODY_FIELDS (BIT(JOINT_BODY_A) | BIT(JOINT_BODY_B))

// A path's points are not in the table. The bodies' ids are, but undigested.
extern const FieldTable joint_fields PER_DIMENSION(joint_fields);
extern const char *const joint_type_names[JOINT_TYPE_COUNT + 1] PER_DIMENSION(joint_type_names);

// The fields that a type has in this dimension. No member is in it twice.
FieldSet joint_fields_of(cn_joint_type type) PER_DIMENSION(joint_fields_of);

// Otherwise it is held straight, as it always is in 2D.
bool wheel_steers(const JointDef *def) PER_DIMENSION(wheel_steers);

// As definition_import. It checks all that does not depend on a world.
cn_status joint_import(const void *given, JointDef *def, cn_error *error) PER_DIMENSION(joint_import);
