// A case for each row of the joints' field table. A new field without one fails the tests.
#include "support/random_joints.h"

static float draw_cap(Draw *draw, float most) {
    return one_in(draw, 3) ? CN_INFINITY : one_in(draw, 10) ? 0 : draw_float(draw, 0, most);
}

static cn_limits draw_limits(Draw *draw, float most) {
    cn_limits limits = {-CN_INFINITY, CN_INFINITY};
    if (!one_in(draw, 4))
        limits.low = draw_float(draw, -most, most / 2);
    if (!one_in(draw, 4))
        limits.high = draw_float(draw, limits.low > 0 && limits.low < most ? limits.low : 0, most);
    return limits;
}

cn_motor draw_motor(Draw *draw) {
    cn_motor motor = {.mode = (cn_motor_mode)random_below(&draw->random, 3)};
    motor.velocity = one_in(draw, 3) ? 0 : draw_float(draw, -4, 4);
    motor.target = one_in(draw, 6) ? draw_float(draw, -8, 8) : draw_float(draw, -1, 1);
    motor.stiffness = draw_cap(draw, 20000);
    motor.damping = draw_float(draw, 0, 2000);
    motor.max_speed = draw_cap(draw, 5);
    motor.max_force = draw_cap(draw, 5000);
    return motor;
}

cn_spring draw_spring(Draw *draw, bool has_target) {
    cn_spring spring = {0};
    if (one_in(draw, 2)) {
        spring.stiffness = draw_float(draw, 0, 30000);
        spring.damping = draw_float(draw, 0, 2000);
    }
    if (one_in(draw, 2)) {
        spring.frequency = draw_float(draw, 0, 8);
        spring.damping_ratio = draw_float(draw, 0, 2);
    }
    spring.target = has_target ? draw_float(draw, -1, 1) : 0;
    return spring;
}

static void vary_axis(Draw *draw, cn_joint_axis *axis) {
    axis->locked = one_in(draw, 2);
    if (one_in(draw, 2))
        axis->limits = draw_limits(draw, 1);
    if (one_in(draw, 3))
        axis->motor = draw_motor(draw);
    if (one_in(draw, 3))
        axis->spring = draw_spring(draw, true);
}

static void vary_axes(Draw *draw, JointDef *def) {
    const FieldTable *axes = joint_fields.fields[JOINT_AXES].group;
    for (uint32_t i = 0; i < axes->count; ++i)
        if (!one_in(draw, 4))
            vary_axis(draw, &def->axes[axes->fields[i].offset / sizeof(cn_joint_axis)]);
}

static Vec draw_direction(Draw *draw) {
    return one_in(draw, 2) ? vec_unit(random_below(&draw->random, DIMENSION)) : draw_vec(draw, 2);
}

static void draw_path(Draw *draw, JointDef *def) {
    def->point_count = 2 + random_below(&draw->random, COUNT_OF(draw->points) - 1);
    for (uint32_t i = 0; i < def->point_count; ++i)
        draw->points[i] = draw_vec(draw, 1);
    def->points = draw->points;
}

// Returns whether the field is one of those that say what and where a joint is.
static bool vary_placing(Draw *draw, JointDef *def, uint32_t field) {
    static const char *const names[] = {NULL, "", "door", "axle", "rope"};
    switch (field) {
    case JOINT_TYPE:
        def->type = one_in(draw, 8) ? (cn_joint_type)random_below(&draw->random, JOINT_TYPE_COUNT + 1) : def->type;
        return true;
    case JOINT_KEY:
        def->key = one_in(draw, 4) ? random_below(&draw->random, 40) : def->key;
        return true;
    case JOINT_USER_VALUE:
        def->user_value = random_bits(&draw->random);
        return true;
    case JOINT_NAME:
        def->name = PICK(draw, names);
        return true;
    case JOINT_ENABLED:
        def->enabled = !def->enabled;
        return true;
    case JOINT_COLLIDE_CONNECTED:
        def->collide_connected = !def->collide_connected;
        return true;
    case JOINT_ANCHOR_A:
        def->anchor_a = draw_place_near(draw, def->anchor_a, 0.3f);
        return true;
    case JOINT_ANCHOR_B:
        def->anchor_b = draw_place_near(draw, def->anchor_b, 0.3f);
        return true;
    case JOINT_FRAME_A:
        def->frame_a = draw_attitude(draw);
        return true;
    case JOINT_FRAME_B:
        def->has_frame_b = !one_in(draw, 3);
        def->frame_b = draw_attitude(draw);
        return true;
    case JOINT_AXIS:
        def->axis = draw_direction(draw);
        return true;
    case JOINT_SECOND_AXIS:
        def->second_axis = draw_direction(draw);
        return true;
    case JOINT_AXIS_B:
        def->has_axis_b = !def->has_axis_b;
        def->axis_b = draw_direction(draw);
        return true;
    case JOINT_PULLEY_A:
    case JOINT_PULLEY_B:
        *(field == JOINT_PULLEY_A ? &def->pulley_a : &def->pulley_b) = draw_place(draw);
        return true;
    case JOINT_CLOSED:
        def->closed = !def->closed;
        return true;
    default:
        return BIT(field) & JOINT_BODY_FIELDS;
    }
}

// Likewise for those that say what it allows.
static bool vary_bounds(Draw *draw, JointDef *def, uint32_t field) {
    switch (field) {
    case JOINT_BREAK_FORCE:
    case JOINT_MAX_FORCE:
        *(field == JOINT_MAX_FORCE ? &def->max_force : &def->break_force) = draw_cap(draw, 20000);
        return true;
    case JOINT_BREAK_TORQUE:
    case JOINT_MAX_TORQUE:
        *(field == JOINT_MAX_TORQUE ? &def->max_torque : &def->break_torque) = draw_cap(draw, 3000);
        return true;
    case JOINT_BREAK_IMPULSE:
        def->break_impulse = draw_cap(draw, 300);
        return true;
    case JOINT_LIMITS:
        def->limits = draw_limits(draw, one_in(draw, 4) ? 12 : 2);
        return true;
    case JOINT_LENGTH:
        def->length = one_in(draw, 3) ? CN_UNSET : draw_float(draw, 0, 3);
        return true;
    case JOINT_SWING_LIMITS:
        def->swing_limits[0] = draw_cap(draw, 3);
        def->swing_limits[1] = one_in(draw, 2) ? def->swing_limits[0] : draw_cap(draw, 3);
        return true;
    case JOINT_TWIST_LIMITS:
        def->twist_limits = draw_limits(draw, 3);
        return true;
    case JOINT_STEERING_LIMITS:
        def->steering_limits = draw_limits(draw, 1);
        return true;
    case JOINT_RATIO:
        def->ratio = draw_float(draw, def->type == CN_JOINT_PULLEY ? 0 : -3, 3);
        return true;
    case JOINT_ALIGN:
        def->align = !def->align;
        return true;
    default:
        return false;
    }
}

static void vary_drives(Draw *draw, JointDef *def, uint32_t field) {
    switch (field) {
    case JOINT_LINEAR_MOTOR:
    case JOINT_TURNING_MOTOR:
    case JOINT_STEERING:
        *(field == JOINT_STEERING ? &def->steering : &def->motor) = draw_motor(draw);
        break;
    case JOINT_SPRING:
    case JOINT_WHOLE_SPRING:
    case JOINT_STIFFNESS:
    case JOINT_DAMPING:
    case JOINT_FREQUENCY:
    case JOINT_DAMPING_RATIO:
        def->spring = draw_spring(draw, field == JOINT_SPRING);
        break;
    case JOINT_TARGET_ROTATION:
        def->target_rotation = draw_attitude(draw);
        break;
    case JOINT_LINEAR_SPRING:
        def->has_linear_spring = !def->has_linear_spring;
        def->linear_spring = draw_spring(draw, false);
        break;
    case JOINT_ANGULAR_SPRING:
        def->has_angular_spring = !def->has_angular_spring;
        def->angular_spring = draw_spring(draw, false);
        break;
    case JOINT_DRIVE:
        def->has_drive = !def->has_drive;
        def->drive = draw_spin(draw, 3);
        break;
    case JOINT_LINEAR_VELOCITY:
        def->linear_velocity = draw_vec(draw, 1);
        break;
    case JOINT_ANGULAR_VELOCITY:
        def->angular_velocity = draw_spin(draw, 3);
        break;
    case JOINT_AXES:
        vary_axes(draw, def);
        break;
    default:
        fail_msg("a field of a joint has no case here");
    }
}

static void vary_field(Draw *draw, JointDef *def, uint32_t field) {
    if (!vary_placing(draw, def, field) && !vary_bounds(draw, def, field))
        vary_drives(draw, def, field);
}

void vary_joint(Draw *draw, JointDef *def) {
    if (def->type == CN_JOINT_PATH && one_in(draw, 6)) {
        draw_path(draw, def);
        return;
    }
    bool any = (uint32_t)def->type >= JOINT_TYPE_COUNT || one_in(draw, 100);
    FieldSet fields = any ? ALL_FIELDS : joint_fields_of(def->type);
    uint32_t field;
    do
        field = random_below(&draw->random, joint_fields.count);
    while (!(fields & BIT(field)));
    vary_field(draw, def, field);
}

// What makes a type differ from the others is varied more often than what they share.
JointDef draw_joint(Draw *draw, cn_joint_type type) {
    JointDef def = CN(joint_defaults)(type);
    if (type == CN_JOINT_PATH)
        draw_path(draw, &def);
    for (uint32_t field = JOINT_USER_VALUE; field < joint_fields.count; ++field)
        if ((joint_fields_of(type) & BIT(field)) && one_in(draw, field == JOINT_ENABLED ? 12
                                                                 : field < JOINT_LIMITS ? 5
                                                                                        : 2))
            vary_field(draw, &def, field);
    return def;
}
