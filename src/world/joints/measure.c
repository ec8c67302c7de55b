// A joint's state as a game sees it, by the same geometry that the solver uses.
#define SCALAR_LANES
#include "world/joints/measure.h"

#include "world/bodies/body.h"
#include "world/kernels/joints/geometry.h"

// A position motor is at work while it nears its target faster than this, and a motor is stopped by a limit this near.
#define CREEPING_SPEED 1e-3f
#define AT_LIMIT 1e-3f

static void take_end(const Motion *motion, WPlacement *placement, WVelocity *velocity) {
    *placement = (WPlacement){0};
    memcpy(&placement->rotation, &motion->pose.rotation, sizeof placement->rotation);
    memcpy(velocity, &motion->velocity, sizeof *velocity);
}

Measure joint_measure(const World *world, uint32_t id, Family family) {
    Strain strain = *strain_read(world, id);
    if (family != strain.family)
        strain = (Strain){.id = id, .bodies = {strain.bodies[0], strain.bodies[1]}};
    Linkage linkage = {0};
    WPlacement a, b;
    Movers movers;
    take_end(end_motion(world, strain.bodies[0]), &a, &movers.a);
    take_end(end_motion(world, strain.bodies[1]), &b, &movers.b);
    Seat seats[2] = {seat_of(end_motion(world, strain.bodies[0])), seat_of(end_motion(world, strain.bodies[1]))};
    linkage_load(&linkage, world, (void *[]){&strain}, (void *[]){&seats[0]}, (void *[]){&seats[1]}, family);
    linkage_pose(&linkage, &a, &b, &movers, 0, family);

    Measure measure = {.angles = {linkage.angles[0], linkage.angles[1]}};
    for (uint32_t row = 0; row < shape_of(family).count; ++row) {
        measure.positions[row] = joint_row_position(&linkage, row, shape_of(family));
        measure.speeds[row] = joint_row_speed(&linkage, row, &movers, shape_of(family));
    }
    double turns = measure.turns = strain.turns[0] + linkage.turns[0];
    measure.exact = family == FAMILY_AXIAL  ? turns * WHOLE_TURN + linkage.angles[0]
                    : family == FAMILY_PATH ? turns * path_length(joint_path(world, id)) + linkage.track.distance
                                            : measure.positions[0];
    if (family == FAMILY_PATH)
        memcpy(&measure.station, &linkage.track.station, sizeof measure.station);
    return measure;
}

Pos joint_anchor(const World *world, uint32_t id, int side) {
    const Rig *rig = rig_read(world, id);
    uint32_t body = joint_links(world, id)->bodies[side];
    if (body == NONE)
        return rig->place;
    const Motion *motion = motion_read(world, body);
    return pos_add(motion->position,
                   rot_apply(motion->pose.rotation, side ? rig->mount.anchor_b : rig->mount.anchor_a));
}

static bool is_at_work(const Law *law, float position, float speed) {
    if (law->leeway > 0)
        return (law->target > position ? speed : -speed) > float_min(CREEPING_SPEED, 0.5f * law->leeway);
    return (law->velocity > 0 && position < law->high - AT_LIMIT) ||
           (law->velocity < 0 && position > law->low + AT_LIMIT);
}

bool joint_is_restless(const World *world, uint32_t id) {
    const JointLinks *links = joint_links(world, id);
    for (int side = 0; side < 2 && links->towed; ++side) {
        const Motion *motion = motion_read(world, links->bodies[side]);
        if (motion->kind == CN_KINEMATIC && !velocity_is_zero(motion->velocity))
            return true;
    }
    const Rig *rig = rig_read(world, id);
    if (!rig->powered)
        return false;
    Measure measure = joint_measure(world, id, rig->family);
    for (uint32_t row = 0; row < AXES; ++row) {
        bool has_power =
            rig->laws[row].cap > 0 && (row < FIRST_TURN ? rig->roles.max_force : rig->roles.max_torque) > 0;
        bool is_spun = row >= FIRST_TURN && !spin_equal(rig->aim.drive, (Spin){0});
        if (has_power && (is_spun || is_at_work(&rig->laws[row], measure.positions[row], measure.speeds[row])))
            return true;
    }
    return false;
}

static void read_travel(const World *world, uint32_t id, const Measure *axial, CN(joint_state) * state) {
    Family family = rig_read(world, id)->family;
    if (family < FAMILY_PATH) {
        uint32_t row = joint_read(world, id)->settings.type == CN_JOINT_WHEEL;
        state->travel = axial->positions[row];
        state->speed = axial->speeds[row];
        return;
    }
    Measure own = joint_measure(world, id, family);
    state->travel = own.exact;
    state->speed = own.speeds[0];
    state->anchor_a = pos_add(state->anchor_a, own.station);
}

cn_status CN(joint_get_state_sized)(const World *world, JointId given, CN(joint_state) * state, size_t size) {
    ENTER(world);
    REQUIRE(world, state);
    uint32_t id;
    TRY(joint_resolve(world, given, &id));
    const Joint *joint = joint_read(world, id);
    const Reaction *reaction = &strain_read(world, id)->reaction;
    Measure axial = joint_measure(world, id, FAMILY_AXIAL);
    float swing_square = 0;
    for (uint32_t row = FIRST_TURN + 1; row < AXES; ++row)
        swing_square += axial.positions[row] * axial.positions[row];
    bool steers = joint_fields_of(joint->settings.type) & BIT(JOINT_STEERING);
    CN(joint_state)
    whole = {.anchor_a = joint_anchor(world, id, 0),
             .anchor_b = joint_anchor(world, id, 1),
             .angle = axial.exact,
             .angular_speed = axial.speeds[FIRST_TURN],
             .swing = float_sqrt(swing_square),
             .twist = axial.angles[0],
             .steering = steers ? axial.positions[(FIRST_TURN + 1) % AXES] : 0,
             .force = reaction->force,
             .torque = reaction->torque,
             .frame_b = joint->datum.frame_b,
             .length = joint->datum.length,
             .broken = joint->broken};
    read_travel(world, id, &axial, &whole);
    for (uint32_t row = 0; row < AXES && joint->settings.type == CN_JOINT_SIX_AXIS; ++row)
        whole.axes[rig_axis_of_row(rig_read(world, id), row)] =
            (cn_axis_state){axial.positions[row], axial.speeds[row], reaction->impulses[row]};
    copy_sized(state, size, &whole, sizeof whole);
    return CN_OK;
}
