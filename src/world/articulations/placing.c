// Works outwards from the base, and moves each link as a teleport, a new velocity and a force would.
#include "world/articulations/placing.h"

#include "world/articulations/drives.h"
#include "world/bodies/body.h"
#include "world/bodies/notes.h"
#include "world/checkpoints/digest.h"
#include "world/joints/links.h"
#include "world/joints/measure.h"

// Of the link that a member carries, or of the base for NONE.
static LinkChange *change_of(const World *world, uint32_t joint) {
    return (LinkChange *)world->scratch[SCRATCH_LINKS].data + (joint == NONE ? 0 : member_read(world, joint)->link);
}

// A member, as it is to stand.
typedef struct Plan {
    const Membership *member;
    LinkChange *ends[2];
    Pos centres[2];
    Freedoms freedoms;
} Plan;

// Replaces a member's own entries with those of an array, if that was given.
static cn_status take_entries(World *world, const Membership *member, const char *name, const double *array,
                              double *own) {
    for (uint32_t i = 0; array && i < member->coordinate_count; ++i) {
        own[i] = array[member->first_coordinate + i];
        TRY(check_entry(name, member->first_coordinate + i, &own[i], &world->error));
    }
    return CN_OK;
}

static cn_status plan_pose(World *world, uint32_t joint, const double *given, double *positions, Plan *plan) {
    const Membership *member = plan->member;
    const Rig *rig = rig_read(world, joint);
    LinkChange *own = plan->ends[!member->reversed], *parent = plan->ends[member->reversed];
    TRY(take_entries(world, member, "positions", given, positions));
    Posture posture = posture_of(member, positions);
    // The world stands at the anchor of whichever joint ends there.
    if (member->parent == NONE)
        parent->pose = end_pose(world, joint, member->reversed);
    *own = (LinkChange){.pose = end_pose(world, joint, !member->reversed)};
    if (given) {
        own->pose = pose_across(rig, member, &posture, member->reversed, parent->pose);
        own->attitude = rot_to_attitude(own->pose.rotation);
        TRY(body_check_value(BODY_POSITION, "resulting position", &own->pose.position, &world->error));
        TRY(body_check_value(BODY_ROTATION, "resulting rotation", &own->attitude, &world->error));
    }
    LinkPose poses[2] = {plan->ends[0]->pose, plan->ends[1]->pose};
    for (int side = 0; side < 2; ++side) {
        Vec centre = end_motion(world, joint_links(world, joint)->bodies[side])->size.centre;
        plan->centres[side] = pos_add(poses[side].position, rot_apply(poses[side].rotation, centre));
    }
    plan->freedoms = freedoms_of(rig, &posture, poses);
    return CN_OK;
}

// What its parent carries the link at, and what its own coordinates add.
static cn_status plan_velocity(World *world, uint32_t joint, const double *given, double *rates, const Plan *plan) {
    const Membership *member = plan->member;
    const BodyDef *settings = &body_read(world, member_body(world, joint))->settings;
    TRY(take_entries(world, member, "velocities", given, rates));
    Pos centre = plan->centres[!member->reversed];
    Velocity velocity = plan->ends[member->reversed]->velocity;
    velocity.linear =
        vec_add(velocity.linear, spin_cross(velocity.angular, pos_sub(centre, plan->centres[member->reversed])));
    for (uint32_t i = 0; i < member->coordinate_count; ++i) {
        Velocity unit = coordinate_motion(&plan->freedoms, member, i, centre);
        velocity.linear = vec_add_scaled(velocity.linear, unit.linear, (float)rates[i]);
        velocity.angular = spin_add(velocity.angular, spin_scale(unit.angular, (float)rates[i]));
    }
    Velocity *own = &plan->ends[!member->reversed]->velocity;
    *own = settings->kind == CN_STATIC ? (Velocity){0} : velocity_unlocked(velocity, body_locks(settings));
    TRY(body_check_value(BODY_LINEAR_VELOCITY, "resulting linear_velocity", &own->linear, &world->error));
    return body_check_value(BODY_ANGULAR_VELOCITY, "resulting angular_velocity", &own->angular, &world->error);
}

// Both ends are pushed at one point, so the pair adds no momentum.
static cn_status plan_pushes(World *world, uint32_t joint, const double *given, const Plan *plan) {
    double forces[AXES];
    float by_row[AXES] = {0};
    TRY(take_entries(world, plan->member, "forces", given, forces));
    for (uint32_t i = 0; i < plan->member->coordinate_count && joint_links(world, joint)->engaged; ++i)
        by_row[plan->member->rows[i]] = (float)forces[i];
    Vec force = vec_splat(0);
    for (uint32_t row = 0; row < FIRST_TURN; ++row)
        force = vec_add_scaled(force, plan->freedoms.lines[row], by_row[row]);
    Spin torque = torque_from_turns(plan->freedoms.turns, by_row + FIRST_TURN);
    for (int side = 0; side < 2; ++side) {
        Velocity *push = &plan->ends[side]->push;
        Spin moment = spin_add(torque, vec_cross(pos_sub(plan->freedoms.pivot, plan->centres[side]), force));
        push->linear = vec_add_scaled(push->linear, force, side ? 1 : -1);
        push->angular = spin_add(push->angular, spin_scale(moment, side ? 1 : -1));
    }
    return CN_OK;
}

static cn_status plan_link(World *world, uint32_t joint, const CoordinateValues *values) {
    const Membership *member = member_read(world, joint);
    LinkChange *own = change_of(world, joint), *parent = change_of(world, member->parent);
    Plan plan = {member, .ends = {member->reversed ? own : parent, member->reversed ? parent : own}};
    double positions[AXES], rates[AXES];
    member_measure(world, joint, positions, rates);
    TRY(plan_pose(world, joint, values->positions, positions, &plan));
    if (values->positions || values->velocities)
        TRY(plan_velocity(world, joint, values->velocities, rates, &plan));
    return values->forces ? plan_pushes(world, joint, values->forces, &plan) : CN_OK;
}

static cn_status total_push(World *world, uint32_t body, LinkChange *change) {
    change->is_pushed = end_motion(world, body)->kind == CN_DYNAMIC && !velocity_is_zero(change->push);
    return change->is_pushed ? body_total_force(world, body, &change->push) : CN_OK;
}

cn_status placing_plan(World *world, uint32_t index, const CoordinateValues *values) {
    const Articulation *articulation = articulation_read(world, index);
    *change_of(world, NONE) = (LinkChange){.velocity = end_motion(world, articulation->base)->velocity};
    for (uint32_t joint = articulation->innermost; joint != NONE; joint = member_read(world, joint)->outward)
        TRY(plan_link(world, joint, values));
    FOR_EACH_MEMBER(joint, world, index) { TRY(total_push(world, member_body(world, joint), change_of(world, joint))); }
    return total_push(world, articulation->base, change_of(world, NONE));
}

// Poses cannot say which turn a joint is on.
static void count_turns(World *world, uint32_t joint, const double *positions, cn_wake wake) {
    const Membership *member = member_read(world, joint);
    double twist = 0;
    for (uint32_t i = 0; i < member->coordinate_count; ++i)
        if (member->rows[i] == FIRST_TURN)
            twist = positions[member->first_coordinate + i];
    Measure measure = joint_measure(world, joint, FAMILY_AXIAL);
    Strain *strain = strain_write(world, joint);
    strain->turns[0] = nearest_whole((twist - measure.angles[0]) / WHOLE_TURN);
    strain->carry.angles[0] = measure.angles[0] + 0.0f;
    if (wake == CN_WAKE && strain->turns[0] != measure.turns)
        joint_wake_ends(world, joint);
    digest_joint_strain(world, joint);
}

void placing_write(World *world, uint32_t index, const CoordinateValues *values, cn_wake wake) {
    FOR_EACH_MEMBER(joint, world, index) {
        const LinkChange *change = change_of(world, joint);
        uint32_t body = member_body(world, joint);
        if (values->positions)
            body_teleport(world, body, change->pose.position, change->attitude, wake);
        if (values->positions || values->velocities) {
            note_cancel(world, body, NOTE_TARGET | NOTE_ARRIVED);
            body_change_velocity(world, body, change->velocity, wake);
        }
        if (change->is_pushed)
            body_keep_force(world, body, change->push, wake);
    }
    if (change_of(world, NONE)->is_pushed)
        body_keep_force(world, articulation_read(world, index)->base, change_of(world, NONE)->push, wake);
    FOR_EACH_MEMBER(joint, world, index) {
        if (values->positions && rig_read(world, joint)->family == FAMILY_AXIAL)
            count_turns(world, joint, values->positions, wake);
    }
}
