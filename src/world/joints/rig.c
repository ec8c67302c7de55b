// Spells each type of joint as a family and a role and a law for each row.
#include "world/joints/joint.h"

#include DIMENSION_FILE(geometry, frames.h)

// A narrower cone would have no direction to push in.
#define LEAST_SWING 1e-3f

static const cn_limits no_limits = {-CN_INFINITY, CN_INFINITY};
static const cn_motor no_motor = {.mode = CN_MOTOR_OFF};
static const cn_spring no_spring = {0};

static float bounded(float value) { return float_clamp(value, -BOUNDLESS, BOUNDLESS); }
static bool has_limits(cn_limits limits) { return float_is_finite(limits.low) || float_is_finite(limits.high); }
static bool has_spring(const cn_spring *spring) {
    return spring->stiffness > 0 || spring->damping > 0 || spring->frequency > 0;
}

static void lock_rows(Rig *rig, uint32_t first, uint32_t end) {
    for (uint32_t row = first; row < end; ++row)
        rig->roles.of[row] = ROLE_LOCKED;
}

static void set_motor(Law *law, const cn_motor *motor) {
    law->cap = motor->mode == CN_MOTOR_OFF ? 0 : bounded(motor->max_force);
    if (motor->mode == CN_MOTOR_VELOCITY)
        law->velocity = motor->velocity;
    if (motor->mode != CN_MOTOR_POSITION)
        return;
    law->servo = float_is_finite(motor->stiffness) || law->cap == 0 ? 0 : 1;
    law->motor_stiffness = float_is_finite(motor->stiffness) ? motor->stiffness : 0;
    law->motor_damping = motor->damping;
    law->target = motor->target;
    law->leeway = bounded(motor->max_speed);
}

// A row with nothing to obey is left free.
static void drive_row(Rig *rig, uint32_t row, cn_limits limits, const cn_motor *motor, const cn_spring *spring) {
    Law *law = &rig->laws[row];
    *law = (Law){bounded(limits.low),        bounded(limits.high),  spring->stiffness,     spring->damping,
                 2 * PI * spring->frequency, spring->damping_ratio, .rest = spring->target};
    set_motor(law, motor);
    bool powered = law->cap > 0 || has_spring(spring);
    rig->powered |= (uint8_t)(powered << row);
    rig->roles.of[row] = powered || has_limits(limits) ? ROLE_DRIVEN : ROLE_FREE;
}

static void rig_fixed(Rig *rig, const JointDef *def) {
    rig->family = FAMILY_BALL;
    lock_rows(rig, 0, AXES);
    for (uint32_t row = 0; row < AXES; ++row)
        if (row < FIRST_TURN ? def->has_linear_spring : def->has_angular_spring)
            drive_row(rig, row, no_limits, &no_motor, row < FIRST_TURN ? &def->linear_spring : &def->angular_spring);
}

// The twist is measured from the middle of its range, so that the two limits share what lies outside it. The cone's
// row is the angle by which the swing is over it.
static void rig_point(Rig *rig, const JointDef *def) {
    cn_limits twist = def->twist_limits, cone = no_limits;
    if (has_limits(twist)) {
        twist = (cn_limits){float_is_finite(twist.low) ? twist.low : float_min(-PI, twist.high),
                            float_is_finite(twist.high) ? twist.high : float_max(PI, twist.low)};
        rig->aim.twist_middle = 0.5f * (twist.low + twist.high);
        twist = (cn_limits){twist.low - rig->aim.twist_middle, twist.high - rig->aim.twist_middle};
    }
    for (int i = 0; i < 2; ++i) {
        rig->aim.inverse_swing[i] = 1 / float_max(def->swing_limits[i], LEAST_SWING);
        if (float_is_finite(def->swing_limits[i]))
            cone.high = 0;
    }
    rig->aim.limited = has_limits(twist) || has_limits(cone) ? 1 : 0;
    rig->aim.drive = def->drive;
    cn_motor motor = def->has_drive ? cn_velocity_motor(0, CN_INFINITY) : no_motor;
    lock_rows(rig, 0, FIRST_TURN);
    for (uint32_t row = FIRST_TURN; row < AXES; ++row)
        drive_row(rig, row, row == FIRST_TURN ? twist : row == FIRST_TURN + 1 ? cone : no_limits, &motor, &def->spring);
    rig->family = rig->powered || rig->aim.limited > 0 ? FAMILY_BALL : FAMILY_PIN;
}

static void rig_motor(Rig *rig, const JointDef *def) {
    rig->family = FAMILY_BALL;
    rig->aim.drive = def->angular_velocity;
    for (uint32_t row = 0; row < AXES; ++row) {
        cn_motor motor =
            cn_velocity_motor(row < FIRST_TURN ? vec_axis(def->linear_velocity, (int)row) : 0, CN_INFINITY);
        drive_row(rig, row, no_limits, &motor, &no_spring);
    }
}

static void rig_one_axis(Rig *rig, const JointDef *def, uint32_t row) {
    rig->family = FAMILY_AXIAL;
    lock_rows(rig, 0, AXES);
    drive_row(rig, row, def->limits, &def->motor, &def->spring);
}

static void rig_wheel(Rig *rig, const JointDef *def) {
    rig->family = FAMILY_AXIAL;
    lock_rows(rig, 0, AXES);
    drive_row(rig, 1, def->limits, &no_motor, &def->spring);
    drive_row(rig, FIRST_TURN, no_limits, &def->motor, &no_spring);
    if (wheel_steers(def))
        drive_row(rig, (FIRST_TURN + 1) % AXES, def->steering_limits, &def->steering, &no_spring);
}

// Only the twist can go round and round, so where just one axis turns, that is solved as X.
static uint8_t first_of_six_axes(const cn_joint_axis *axes) {
    const cn_joint_axis *turns = axes + CN_AXIS_ROTATION_X;
    return turns[0].locked && turns[1].locked != turns[2].locked ? 1 + turns[1].locked : 0;
}

static void rig_six_axis(Rig *rig, const JointDef *def) {
    rig->family = FAMILY_AXIAL;
    for (uint32_t row = 0; row < AXES; ++row) {
        const cn_joint_axis *axis = &def->axes[rig_axis_of_row(rig, row)];
        if (axis->locked)
            lock_rows(rig, row, row + 1);
        else
            drive_row(rig, row, axis->limits, &axis->motor, &axis->spring);
    }
}

static void rig_path(Rig *rig, const JointDef *def, const Path *path) {
    cn_limits limits = def->limits;
    if (!path->closed)
        limits =
            (cn_limits){float_clamp(limits.low, 0, path_length(path)), float_clamp(limits.high, 0, path_length(path))};
    rig->family = FAMILY_PATH;
    lock_rows(rig, 1, def->align ? AXES : FIRST_TURN);
    drive_row(rig, 0, limits, &def->motor, &no_spring);
}

static void rig_line(Rig *rig, Family family, cn_limits limits, cn_spring spring, float length) {
    rig->family = (uint8_t)family;
    spring.target = length;
    drive_row(rig, 0, limits, &no_motor, &spring);
}

static void rig_distance(Rig *rig, const JointDef *def, float length) {
    bool is_rod = !has_limits(def->limits) && def->motor.mode == CN_MOTOR_OFF;
    rig->family = FAMILY_LINE;
    drive_row(rig, 0, is_rod ? (cn_limits){length, length} : def->limits, &def->motor, &no_spring);
}

static void set_rows(Rig *rig, const JointDef *def, float length, const Path *path) {
    switch (def->type) {
    case CN_JOINT_FIXED:
        rig_fixed(rig, def);
        break;
    case CN_JOINT_POINT:
        rig_point(rig, def);
        break;
    case CN_JOINT_HINGE:
    case CN_JOINT_SLIDER:
        rig_one_axis(rig, def, def->type == CN_JOINT_HINGE ? FIRST_TURN : 0);
        break;
    case CN_JOINT_DISTANCE:
        rig_distance(rig, def, length);
        break;
    case CN_JOINT_SPRING:
        rig_line(rig, FAMILY_LINE, def->limits, def->spring, length);
        break;
    case CN_JOINT_PULLEY:
        rig_line(rig, FAMILY_PULLEY, (cn_limits){-CN_INFINITY, length}, no_spring, 0);
        break;
    case CN_JOINT_WHEEL:
        rig_wheel(rig, def);
        break;
    case CN_JOINT_MOTOR:
        rig_motor(rig, def);
        break;
    case CN_JOINT_SIX_AXIS:
        rig_six_axis(rig, def);
        break;
    case CN_JOINT_GEAR:
    case CN_JOINT_RACK:
        rig->family = def->type == CN_JOINT_GEAR ? FAMILY_GEAR : FAMILY_RACK;
        lock_rows(rig, 0, 1);
        break;
    case CN_JOINT_PATH:
        rig_path(rig, def, path);
        break;
    case CN_JOINT_FILTER:
        break;
    }
}

Rot rig_axes(const JointDef *def, uint32_t first_axis) {
    if (first_axis > 0)
        return frame_along(vec_unit(first_axis), vec_unit((first_axis + 1) % DIMENSION));
    if (def->type == CN_JOINT_WHEEL && !(joint_fields_of(def->type) & BIT(JOINT_AXIS)))
        return rot_between(vec_unit(1), vec_direction(def->second_axis));
    return frame_along(vec_direction(def->axis), vec_direction(def->second_axis));
}

// Targets are given in the definition's frames, and the rig's are turned from those to have the axis for X.
static void set_frames(Rig *rig, const JointDef *def, Attitude frame_b) {
    Rot axes = rig_axes(def, rig->first_axis);
    rig->frames = (Frames){rot_mul(rot_from_attitude(def->frame_a), axes), rot_mul(rot_from_attitude(frame_b), axes)};
    if (def->has_axis_b)
        rig->frames.b = frame_along(vec_direction(def->axis_b), vec_unit(1));
    rig->aim.target = rot_mul(rot_mul(rot_invert(axes), rot_from_attitude(def->target_rotation)), axes);
    rig->aim.drive = rot_apply_spin(rot_invert(axes), rig->aim.drive);
}

static void sum_up_roles(Rig *rig, const JointDef *def) {
    for (uint32_t row = 0; row < AXES; ++row) {
        rig->locked |= (uint8_t)((rig->roles.of[row] == ROLE_LOCKED) << row);
        rig->driven |= (uint8_t)((rig->roles.of[row] == ROLE_DRIVEN) << row);
    }
    bool capped = float_is_finite(def->max_force) || float_is_finite(def->max_torque);
    rig->roles.max_force = bounded(def->max_force);
    rig->roles.max_torque = bounded(def->max_torque);
    rig->roles.coupled = (rig->driven & (rig->driven - 1)) || (rig->powered && capped) ? 1 : 0;
}

void joint_rig(World *world, uint32_t id) {
    const Joint *joint = joint_read(world, id);
    const JointDef *def = &joint->settings;
    Vec anchors[2] = {pos_sub(def->anchor_a, (Pos){0}), pos_sub(def->anchor_b, (Pos){0})};
    Rig *rig = table_write(&world->rigs, id);
    const bool had_locks = rig->locked;
    *rig =
        (Rig){.mount = {def->body_a.value ? anchors[0] : vec_splat(0), def->body_b.value ? anchors[1] : vec_splat(0)},
              .strength = {def->break_force, def->break_torque, def->break_impulse},
              .place = def->body_a.value ? def->anchor_b : def->anchor_a,
              .first_axis = first_of_six_axes(def->axes)};
    for (uint32_t row = 0; row < AXES; ++row)
        rig->laws[row] = (Law){.low = -BOUNDLESS, .high = BOUNDLESS};
    set_rows(rig, def, joint->datum.length, joint_path(world, id));
    set_frames(rig, def, joint->datum.frame_b);
    sum_up_roles(rig, def);
    Strain *strain = strain_write(world, id);
    strain->breakable = float_is_finite(float_min(def->break_force, float_min(def->break_torque, def->break_impulse)));
    world->schedule_is_current &= had_locks == (rig->locked != 0);
    if (strain->family != rig->family) {
        strain->family = rig->family;
        strain->carry = (Carry){0};
        world->schedule_is_current = false;
    }
}
