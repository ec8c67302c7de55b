// Drives have no state of their own: they are read from the joints' definitions, and written into them.
#include "world/articulations/drives.h"

#include "world/articulations/kinematics.h"

#include <stdio.h>

// Where a coordinate's parts are in a definition. Zero stands for one that it lacks, or that a point joint shares.
typedef struct Offsets {
    size_t limits, motor, spring;
} Offsets;

#define AT(member) offsetof(JointDef, member)

static Offsets offsets_of(const World *world, uint32_t joint, uint32_t coordinate) {
    uint32_t row = member_read(world, joint)->rows[coordinate];
    size_t axis = AT(axes) + rig_axis_of_row(rig_read(world, joint), row) * sizeof(cn_joint_axis);
    switch (joint_read(world, joint)->settings.type) {
    case CN_JOINT_POINT:
        return (Offsets){.limits = row == FIRST_TURN ? AT(twist_limits) : 0, .spring = AT(spring)};
    case CN_JOINT_WHEEL:
        return row < FIRST_TURN    ? (Offsets){.limits = AT(limits), .spring = AT(spring)}
               : row == FIRST_TURN ? (Offsets){.motor = AT(motor)}
                                   : (Offsets){.limits = AT(steering_limits), .motor = AT(steering)};
    case CN_JOINT_SIX_AXIS:
        return (Offsets){axis + offsetof(cn_joint_axis, limits), axis + offsetof(cn_joint_axis, motor),
                         axis + offsetof(cn_joint_axis, spring)};
    default:
        return (Offsets){AT(limits), AT(motor), AT(spring)};
    }
}

static void get_point_drives(const JointDef *def, const Aim *aim, cn_joint_axis *drives) {
    float targets[SPIN_AXES];
    turns_of_rotation(aim->target, targets);
    targets[0] = (float)angle_near(targets[0], aim->twist_middle);
    for (int i = 0; i < SPIN_AXES; ++i) {
        drives[i].motor = cn_velocity_motor(spin_axis(aim->drive, i) + 0.0f, def->max_torque);
        drives[i].motor.mode = def->has_drive ? CN_MOTOR_VELOCITY : CN_MOTOR_OFF;
        drives[i].spring.target = targets[i] + 0.0f;
        if (i > 0)
            drives[i].limits = (cn_limits){0 - def->swing_limits[i - 1], def->swing_limits[i - 1]};
    }
}

void member_get_drives(const World *world, uint32_t joint, cn_joint_axis drives[AXES]) {
    const JointDef *def = &joint_read(world, joint)->settings;
    for (uint32_t i = 0; i < member_read(world, joint)->coordinate_count; ++i) {
        Offsets offsets = offsets_of(world, joint, i);
        cn_joint_axis *drive = &drives[i];
        *drive = (cn_joint_axis){.limits = {-CN_INFINITY, CN_INFINITY}, .motor = cn_velocity_motor(0, CN_INFINITY)};
        drive->motor.mode = CN_MOTOR_OFF;
        if (offsets.limits)
            drive->limits = *(const cn_limits *)((const char *)def + offsets.limits);
        if (offsets.motor)
            drive->motor = *(const cn_motor *)((const char *)def + offsets.motor);
        if (offsets.spring)
            drive->spring = *(const cn_spring *)((const char *)def + offsets.spring);
    }
    if (def->type == CN_JOINT_POINT)
        get_point_drives(def, &rig_read(world, joint)->aim, drives);
}

bool aims_by_motor(const World *world, uint32_t joint, uint32_t coordinate, const cn_joint_axis *drive) {
    return drive->motor.mode == CN_MOTOR_POSITION || !offsets_of(world, joint, coordinate).spring;
}

cn_status check_entry(const char *array, uint32_t index, double *value, cn_error *error) {
    *value += 0.0;
    if (double_abs(*value) <= MAX_POSITION)
        return CN_OK;
    char name[32];
    (void)snprintf(name, sizeof name, "%s[%u]", array, index);
    return field_check(&(Field){name, .type = FIELD_DOUBLE, .count = 1, .low = -MAX_POSITION, .high = MAX_POSITION},
                       value, error);
}

static cn_status check_part(int like, const char *array, uint32_t index, void *part, cn_error *error) {
    cn_status status = fields_check(joint_fields.fields[like].group, part, error);
    if (status != CN_OK)
        error_nest(error, "%s[%u]", array, index);
    return status;
}

static cn_status refuse_entry(World *world, const char *array, uint32_t index, const char *text) {
    char field[32];
    (void)snprintf(field, sizeof field, "%s[%u]", array, index);
    return REFUSE(world, CN_INVALID_ARGUMENT, field, text);
}

// Lays the values over one coordinate's drive.
static cn_status take_values(World *world, uint32_t joint, uint32_t coordinate, const CoordinateValues *values,
                             cn_joint_axis *drive) {
    const Membership *member = member_read(world, joint);
    uint32_t index = member->first_coordinate + coordinate;
    if (values->motors) {
        drive->motor = values->motors[index];
        TRY(check_part(member->rows[coordinate] < FIRST_TURN ? JOINT_LINEAR_MOTOR : JOINT_TURNING_MOTOR, "motors",
                       index, &drive->motor, &world->error));
    }
    if (values->springs) {
        drive->spring = values->springs[index];
        TRY(check_part(JOINT_SPRING, "springs", index, &drive->spring, &world->error));
    }
    if (values->targets) {
        double target = values->targets[index];
        TRY(check_entry("targets", index, &target, &world->error));
        *(aims_by_motor(world, joint, coordinate, drive) ? &drive->motor.target : &drive->spring.target) =
            (float)target + 0.0f;
    }
    return CN_OK;
}

static bool are_as_strong(const cn_spring *a, const cn_spring *b) {
    return a->stiffness == b->stiffness && a->damping == b->damping && a->frequency == b->frequency &&
           a->damping_ratio == b->damping_ratio;
}

// The target and the drive pass through a rotation, so each is kept unless it differs from what would be read.
static cn_status put_point_drives(World *world, uint32_t first, const cn_joint_axis *old, const cn_joint_axis *drives,
                                  JointDef *def) {
    float targets[SPIN_AXES], velocities[SPIN_AXES];
    bool aims = false, spins = drives->motor.mode != old->motor.mode;
    for (uint32_t i = 0; i < SPIN_AXES; ++i) {
        const cn_motor *motor = &drives[i].motor;
        if (motor->mode == CN_MOTOR_POSITION)
            return refuse_entry(world, "motors", first + i,
                                "is a position motor, which a point joint cannot have; give it a spring");
        if (motor->mode != drives->motor.mode || motor->max_torque != drives->motor.max_torque)
            return refuse_entry(world, "motors", first + i,
                                "must have the mode and cap of the one before, since a point joint has one motor");
        if (!are_as_strong(&drives[i].spring, &drives->spring))
            return refuse_entry(world, "springs", first + i,
                                "must be as strong as the one before, since a point joint has one spring");
        targets[i] = drives[i].spring.target;
        velocities[i] = motor->mode == CN_MOTOR_OFF ? 0 : motor->velocity;
        aims |= targets[i] != old[i].spring.target;
        spins |= velocities[i] != old[i].motor.velocity;
    }
    Rot axes = rig_axes(def, 0);
    def->spring = drives->spring;
    def->spring.target = 0;
    def->max_torque = drives->motor.max_torque;
    def->has_drive = drives->motor.mode == CN_MOTOR_VELOCITY;
    if (aims)
        def->target_rotation = rot_to_attitude(rot_mul(rot_mul(axes, turns_to_rotation(targets)), rot_invert(axes)));
    if (spins)
        def->drive = rot_apply_spin(axes, spin_from_axes(velocities));
    return fields_check_some(&joint_fields, BIT(JOINT_TARGET_ROTATION) | BIT(JOINT_DRIVE), def, &world->error);
}

static cn_status put_drive(World *world, uint32_t joint, uint32_t coordinate, const cn_joint_axis *drive,
                           JointDef *def) {
    const Membership *member = member_read(world, joint);
    Offsets offsets = offsets_of(world, joint, coordinate);
    uint32_t index = member->first_coordinate + coordinate;
    if (offsets.motor)
        *(cn_motor *)((char *)def + offsets.motor) = drive->motor;
    else if (drive->motor.mode != CN_MOTOR_OFF)
        return refuse_entry(world, "motors", index, "must be off, since a wheel's suspension has only a spring");
    if (offsets.spring)
        *(cn_spring *)((char *)def + offsets.spring) = drive->spring;
    else if (!are_as_strong(&drive->spring, &(cn_spring){0}))
        return refuse_entry(world, "springs", index, "must be zero, since a wheel turns only by its motors");
    if (offsets.motor == AT(steering) && !wheel_steers(def))
        return refuse_entry(world, "motors", index, "cannot be off, since a wheel without steering limits would lock");
    return CN_OK;
}

// Gives the definition that a member has with the values in it.
static cn_status redefine(World *world, uint32_t joint, const CoordinateValues *values, JointDef *def) {
    const Membership *member = member_read(world, joint);
    cn_joint_axis old[AXES] = {0}, drives[AXES];
    member_get_drives(world, joint, old);
    memcpy(drives, old, sizeof old);
    memcpy(def, &joint_read(world, joint)->settings, sizeof *def);
    for (uint32_t i = 0; i < member->coordinate_count; ++i)
        TRY(take_values(world, joint, i, values, &drives[i]));
    if (def->type == CN_JOINT_POINT)
        return put_point_drives(world, member->first_coordinate, old, drives, def);
    for (uint32_t i = 0; i < member->coordinate_count; ++i)
        TRY(put_drive(world, joint, i, &drives[i], def));
    return CN_OK;
}

cn_status drives_check(World *world, uint32_t index, const CoordinateValues *values) {
    JointDef def;
    FOR_EACH_MEMBER(joint, world, index) { TRY(redefine(world, joint, values, &def)); }
    return CN_OK;
}

void drives_write(World *world, uint32_t index, const CoordinateValues *values, cn_wake wake) {
    JointDef def;
    FOR_EACH_MEMBER(joint, world, index) {
        (void)redefine(world, joint, values, &def);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it began as a copy, and checked values have one form.
        if (memcmp(&def, &joint_read(world, joint)->settings, sizeof def) != 0)
            joint_retune(world, joint, &def, wake);
    }
}
