// Every field of a joint: its name, type, range, default and save tag, and the types that have it.
#include "world/joints/definition.h"

#include "base/algebra.h"
#include "base/float_mode.h"
#include "geometry/path.h"
#include "geometry/shape_def.h"

#include DIMENSION_FILE(world, field_kinds.h)

#define UNLIMITED __builtin_inf()
#define MAX_TRAVEL 1e9
#define LEAST_RATIO 1e-6f

#define CAP(owner, member, tag) NUMBER(owner, member, tag, UNLIMITED, 0, MAX_PUSH), .flags = FIELD_UNBOUNDED
#define LIMITS(owner, member, tag, most) \
    NUMBERS(owner, member, tag, 2, most), .initial = {-UNLIMITED, UNLIMITED}, .flags = FIELD_UNBOUNDED | FIELD_INTERVAL
#define DIRECTION(member, tag, ...) \
    NUMBERS(JointDef, member, tag, DIMENSION, 1e12), .initial = {__VA_ARGS__}, .flags = FIELD_DIRECTION
#define SWITCH(member) .switch_offset = offsetof(JointDef, member)

const char *const joint_type_names[JOINT_TYPE_COUNT + 1] = {"fixed",  "point", "hinge",  "slider",   "distance",
                                                            "spring", "wheel", "motor",  "six_axis", "filter",
                                                            "gear",   "rack",  "pulley", "path"};
static const char *const mode_names[] = {"off", "velocity", "position", NULL};

#define MOTOR_ROWS(cap)                                                                                             \
    {                                                                                                               \
        {FIELD(cn_motor, mode, 1, FIELD_ENUM, 1), .names = mode_names},                                             \
            {NUMBER(cn_motor, velocity, 2, 0, -MAX_SPEED, MAX_SPEED)},                                              \
            {NUMBER(cn_motor, target, 3, 0, -MAX_TRAVEL, MAX_TRAVEL)}, {CAP(cn_motor, stiffness, 4)},               \
            {NUMBER(cn_motor, damping, 5, 0, 0, MAX_PUSH)}, {CAP(cn_motor, max_speed, 6)}, {CAP(cn_motor, cap, 7)}, \
    }
static const Field linear_motor_rows[] = MOTOR_ROWS(max_force), turning_motor_rows[] = MOTOR_ROWS(max_torque);
static const FieldTable linear_motor = FIELD_TABLE("motor", linear_motor_rows, cn_motor);
static const FieldTable turning_motor = FIELD_TABLE("motor", turning_motor_rows, cn_motor);

// For a spring that lies at `base` in the struct that is described.
#define SPRING_PART(base, member, save_tag, most)                                                            \
    .name = #member, .offset = (base) + offsetof(cn_spring, member), .tag = (save_tag), .type = FIELD_FLOAT, \
    .count = 1, .high = (most)
#define SPRING_PARTS(base, tag)                                                                       \
    {SPRING_PART(base, stiffness, tag, MAX_PUSH)}, {SPRING_PART(base, damping, (tag) + 1, MAX_PUSH)}, \
        {SPRING_PART(base, frequency, (tag) + 2, 1e4)}, {                                             \
        SPRING_PART(base, damping_ratio, (tag) + 3, 1e3)                                              \
    }

static const Field spring_rows[] = {SPRING_PARTS(0, 1), {NUMBER(cn_spring, target, 5, 0, -MAX_TRAVEL, MAX_TRAVEL)}};
static const FieldTable axis_spring = FIELD_TABLE("spring", spring_rows, cn_spring);
static const FieldTable whole_spring = {"spring", spring_rows, COUNT_OF(spring_rows) - 1, sizeof(cn_spring)};

#define AXIS_ROWS(motor_table)                                                                             \
    {                                                                                                      \
        {FLAG(cn_joint_axis, locked, 1, false)}, {LIMITS(cn_joint_axis, limits, 2, MAX_TRAVEL)},           \
            {GROUP(cn_joint_axis, motor, 3, motor_table)}, {GROUP(cn_joint_axis, spring, 4, axis_spring)}, \
    }
static const Field linear_axis_rows[] = AXIS_ROWS(linear_motor), turning_axis_rows[] = AXIS_ROWS(turning_motor);
static const FieldTable linear_axis = FIELD_TABLE("axis", linear_axis_rows, cn_joint_axis);
static const FieldTable turning_axis = FIELD_TABLE("axis", turning_axis_rows, cn_joint_axis);

#define AXIS_ROW(text, index)                   \
    {.name = (text),                            \
     .offset = (index) * sizeof(cn_joint_axis), \
     .tag = (index) + 1,                        \
     .type = FIELD_GROUP,                       \
     .count = 1,                                \
     .group = (index) < CN_AXIS_ROTATION_X ? &linear_axis : &turning_axis},
static const Field axes_rows[] = {EACH_AXIS(AXIS_ROW)};
static const FieldTable axes = FIELD_TABLE("axes", axes_rows, cn_joint_axis[CN_AXIS_COUNT]);

static const Field joint_rows[] = {
    [JOINT_TYPE] = {FIELD(JointDef, type, 1, FIELD_ENUM, 1), .names = joint_type_names, .flags = FIELD_FIXED},
    [JOINT_KEY] = {KEY_FIELD(JointDef, 2)},
    [JOINT_USER_VALUE] = {USER_VALUE_FIELD(JointDef, 3)},
    [JOINT_NAME] = {NAME_FIELD(JointDef, 4)},
    [JOINT_BODY_A] = {FIELD(JointDef, body_a, 5, FIELD_UINT64, 1), .flags = FIELD_UNDIGESTED},
    [JOINT_BODY_B] = {FIELD(JointDef, body_b, 6, FIELD_UINT64, 1), .flags = FIELD_UNDIGESTED},
    [JOINT_ENABLED] = {FLAG(JointDef, enabled, 7, true)},
    [JOINT_COLLIDE_CONNECTED] = {FLAG(JointDef, collide_connected, 8, false)},
    [JOINT_ANCHOR_A] = {POSITION_FIELD(JointDef, anchor_a, 9)},
    [JOINT_ANCHOR_B] = {POSITION_FIELD(JointDef, anchor_b, 10)},
    [JOINT_FRAME_A] = {ROTATION_FIELD(JointDef, frame_a, 11)},
    [JOINT_FRAME_B] = {ROTATION_FIELD(JointDef, frame_b, 12), SWITCH(has_frame_b)},
    [JOINT_AXIS] = {DIRECTION(axis, 13, 1)},
    [JOINT_SECOND_AXIS] = {DIRECTION(second_axis, 14, 0, 1)},
    [JOINT_BREAK_FORCE] = {CAP(JointDef, break_force, 15)},
    [JOINT_BREAK_TORQUE] = {CAP(JointDef, break_torque, 16)},
    [JOINT_BREAK_IMPULSE] = {CAP(JointDef, break_impulse, 17)},
    [JOINT_LIMITS] = {LIMITS(JointDef, limits, 18, MAX_TRAVEL)},
    [JOINT_LINEAR_MOTOR] = {GROUP(JointDef, motor, 19, linear_motor)},
    [JOINT_TURNING_MOTOR] = {GROUP(JointDef, motor, 20, turning_motor)},
    [JOINT_SPRING] = {GROUP(JointDef, spring, 21, axis_spring)},
    [JOINT_WHOLE_SPRING] = {GROUP(JointDef, spring, 22, whole_spring)},
    [JOINT_STIFFNESS] = SPRING_PARTS(offsetof(JointDef, spring), 23),
    [JOINT_LENGTH] = {NUMBER(JointDef, length, 27, CN_UNSET, 0, MAX_TRAVEL), .flags = FIELD_MAY_BE_UNSET},
    [JOINT_MAX_FORCE] = {CAP(JointDef, max_force, 28)},
    [JOINT_MAX_TORQUE] = {CAP(JointDef, max_torque, 29)},
    [JOINT_TARGET_ROTATION] = {ROTATION_FIELD(JointDef, target_rotation, 30)},
    [JOINT_LINEAR_SPRING] = {GROUP(JointDef, linear_spring, 31, whole_spring), SWITCH(has_linear_spring)},
    [JOINT_ANGULAR_SPRING] = {GROUP(JointDef, angular_spring, 32, whole_spring), SWITCH(has_angular_spring)},
    [JOINT_SWING_LIMITS] = {FIELD(JointDef, swing_limits, 33, FIELD_FLOAT, 2), .initial = {UNLIMITED, UNLIMITED},
                            .high = PI, .flags = FIELD_UNBOUNDED},
    [JOINT_TWIST_LIMITS] = {LIMITS(JointDef, twist_limits, 34, 2 * PI)},
    [JOINT_DRIVE] = {NUMBERS(JointDef, drive, 35, SPIN_AXES, MAX_SPEED), SWITCH(has_drive)},
    [JOINT_LINEAR_VELOCITY] = {NUMBERS(JointDef, linear_velocity, 36, DIMENSION, MAX_SPEED)},
    [JOINT_ANGULAR_VELOCITY] = {NUMBERS(JointDef, angular_velocity, 37, SPIN_AXES, MAX_SPEED)},
    [JOINT_STEERING_LIMITS] = {LIMITS(JointDef, steering_limits, 38, PI)},
    [JOINT_STEERING] = {GROUP(JointDef, steering, 39, turning_motor)},
    [JOINT_AXES] = {GROUP(JointDef, axes, 40, axes)},
    [JOINT_RATIO] = {NUMBER(JointDef, ratio, 41, 1, -1e6, 1e6)},
    [JOINT_AXIS_B] = {DIRECTION(axis_b, 42, 1), SWITCH(has_axis_b)},
    [JOINT_PULLEY_A] = {POSITION_FIELD(JointDef, pulley_a, 43)},
    [JOINT_PULLEY_B] = {POSITION_FIELD(JointDef, pulley_b, 44)},
    [JOINT_CLOSED] = {FLAG(JointDef, closed, 45, false)},
    [JOINT_ALIGN] = {FLAG(JointDef, align, 46, false)},
};

const FieldTable joint_fields = FIELD_TABLE("joint", joint_rows, JointDef);

#define HAS(field) BIT(JOINT_##field)
#define IDENTITY (HAS(TYPE) | HAS(KEY) | HAS(USER_VALUE) | HAS(NAME) | JOINT_BODY_FIELDS | HAS(ENABLED))
#define COMMON                                                                                         \
    (IDENTITY | HAS(COLLIDE_CONNECTED) | HAS(ANCHOR_A) | HAS(ANCHOR_B) | HAS(FRAME_A) | HAS(FRAME_B) | \
     HAS(BREAK_FORCE) | HAS(BREAK_TORQUE) | HAS(BREAK_IMPULSE))
#define CAPS (HAS(MAX_FORCE) | HAS(MAX_TORQUE))

FieldSet joint_fields_of(cn_joint_type type) {
    static const FieldSet sets[JOINT_TYPE_COUNT] = {
        [CN_JOINT_FIXED] = COMMON | HAS(TARGET_ROTATION) | HAS(LINEAR_SPRING) | HAS(ANGULAR_SPRING) | CAPS,
        [CN_JOINT_POINT] = COMMON | HAS(TARGET_ROTATION) | HAS(WHOLE_SPRING) | HAS(DRIVE) | HAS(MAX_TORQUE) |
                           ONLY_IN_3D(HAS(AXIS) | HAS(SECOND_AXIS) | HAS(SWING_LIMITS) | HAS(TWIST_LIMITS)),
        [CN_JOINT_HINGE] = COMMON | HAS(LIMITS) | HAS(TURNING_MOTOR) | HAS(SPRING) | ONLY_IN_3D(HAS(AXIS)),
        [CN_JOINT_SLIDER] = COMMON | HAS(AXIS) | HAS(LIMITS) | HAS(LINEAR_MOTOR) | HAS(SPRING),
        [CN_JOINT_DISTANCE] = COMMON | HAS(LENGTH) | HAS(LIMITS) | HAS(LINEAR_MOTOR),
        [CN_JOINT_SPRING] =
            COMMON | HAS(LENGTH) | HAS(LIMITS) | HAS(STIFFNESS) | HAS(DAMPING) | HAS(FREQUENCY) | HAS(DAMPING_RATIO),
        [CN_JOINT_WHEEL] = COMMON | HAS(SECOND_AXIS) | HAS(LIMITS) | HAS(TURNING_MOTOR) | HAS(SPRING) |
                           ONLY_IN_3D(HAS(AXIS) | HAS(STEERING_LIMITS) | HAS(STEERING)),
        [CN_JOINT_MOTOR] = COMMON | HAS(LINEAR_VELOCITY) | HAS(ANGULAR_VELOCITY) | CAPS,
        [CN_JOINT_SIX_AXIS] = COMMON | HAS(AXES) | CAPS,
        [CN_JOINT_FILTER] = IDENTITY,
        [CN_JOINT_GEAR] = COMMON | HAS(RATIO) | ONLY_IN_3D(HAS(AXIS) | HAS(AXIS_B)),
        [CN_JOINT_RACK] = COMMON | HAS(RATIO) | HAS(SECOND_AXIS) | ONLY_IN_3D(HAS(AXIS)),
        [CN_JOINT_PULLEY] = COMMON | HAS(RATIO) | HAS(LENGTH) | HAS(PULLEY_A) | HAS(PULLEY_B),
        [CN_JOINT_PATH] = COMMON | HAS(LIMITS) | HAS(LINEAR_MOTOR) | HAS(CLOSED) | HAS(ALIGN),
    };
    return sets[type];
}

bool wheel_steers(const JointDef *def) {
    return def->steering.mode != CN_MOTOR_OFF || float_is_finite(def->steering_limits.low) ||
           float_is_finite(def->steering_limits.high);
}

void CN(joint_defaults_sized)(cn_joint_type type, JointDef *def, size_t size) {
    EXACT_FLOATS;
    JointDef whole;
    fields_set_defaults(&joint_fields, &whole);
    whole.type = type;
    definition_export(&joint_fields, &whole, def, size);
}

static cn_status refuse_unused(const JointDef *def, const char *field, cn_error *error) {
    return FAIL(error, CN_INVALID_ARGUMENT, field, "has no use in a %dD %s joint", DIMENSION,
                joint_type_names[def->type]);
}

static cn_status check_anchor(const char *field, Pos anchor, CN(body_id) body, cn_error *error) {
    if (body.value != 0 && -vec_least(vec_negate(vec_abs(pos_sub(anchor, (Pos){0})))) > MAX_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is over %g from its body's origin", (double)MAX_SHAPE_SIZE);
    return CN_OK;
}

static bool are_parallel(Vec a, Vec b) { return spin_length(vec_cross(vec_direction(a), vec_direction(b))) < 1e-3f; }

static cn_status check_together(const JointDef *def, cn_error *error) {
    FieldSet fields = joint_fields_of(def->type);
    bool is_elliptical = def->swing_limits[0] != def->swing_limits[1];
    bool needs_both_axes = is_elliptical || (def->type == CN_JOINT_WHEEL && (fields & HAS(AXIS)));
    float twist_range = def->twist_limits.high - def->twist_limits.low;
    if (def->body_a.value == def->body_b.value)
        return FAIL(error, CN_INVALID_ARGUMENT, "body_b", "is %s, as body_a is; a joint needs two ends",
                    def->body_a.value ? "the same body" : "the world");
    TRY(check_anchor("anchor_a", def->anchor_a, def->body_a, error));
    TRY(check_anchor("anchor_b", def->anchor_b, def->body_b, error));
    if (needs_both_axes && are_parallel(def->axis, def->second_axis))
        return FAIL(error, CN_INVALID_ARGUMENT, "second_axis", "is parallel to axis; must be across it");
    if (twist_range > 2 * PI && float_is_finite(twist_range))
        return FAIL(error, CN_INVALID_ARGUMENT, "twist_limits", "span more than a turn");
    if ((fields & HAS(LENGTH)) && def->limits.high < 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "limits", "end below zero, which no length can");
    if (def->type == CN_JOINT_PULLEY ? def->ratio < LEAST_RATIO : float_abs(def->ratio) < LEAST_RATIO)
        return FAIL(error, CN_INVALID_ARGUMENT, "ratio", "is %g; must be %s", def->ratio,
                    def->type == CN_JOINT_PULLEY ? "positive" : "other than zero");
    if (def->type == CN_JOINT_PATH)
        return path_check(def->points, def->point_count, def->closed, error);
    return def->points || def->point_count ? refuse_unused(def, "points", error) : CN_OK;
}

// The type's fields are copied over the defaults. Whatever then differs from what was given would have been dropped.
cn_status joint_import(const void *given, JointDef *def, cn_error *error) {
    JointDef raw;
    TRY(definition_widen(&joint_fields, given, &raw, error));
    TRY(fields_check_some(&joint_fields, HAS(TYPE) | HAS(NAME), &raw, error));
    FieldSet fields = joint_fields_of(raw.type);
    CN(joint_defaults_sized)(raw.type, def, sizeof *def);
    fields_copy(&joint_fields, fields, &raw, def);
    def->points = raw.points;
    def->point_count = raw.point_count;
    FieldSet unused = fields_compare(&joint_fields, &raw, def);
    if (unused) {
        uint32_t first = (uint32_t)__builtin_ctzll(unused);
        bool has_spring = fields & (HAS(WHOLE_SPRING) | HAS(STIFFNESS));
        return refuse_unused(def, first == JOINT_SPRING && has_spring ? "spring.target" : joint_rows[first].name,
                             error);
    }
    TRY(fields_check_some(&joint_fields, fields, def, error));
    return check_together(def, error);
}
