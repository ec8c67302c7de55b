// Teleports, velocities, targets, forces and impulses.
#include "world/bodies/body.h"
#include "world/bodies/mass.h"
#include "world/bodies/notes.h"
#include "world/checkpoints/digest.h"
#include "world/edits/call.h"
#include "world/islands/sleep.h"
#include "world/joints/datum.h"
#include "world/pairs/proxy.h"

cn_status body_check_value(int like, const char *name, void *value, cn_error *error) {
    Field field = body_fields.fields[like];
    field.name = name;
    return field_check(&field, value, error);
}

static cn_status check_as(World *world, int like, const char *name, void *value) {
    return body_check_value(like, name, value, &world->error);
}

static cn_status check_pose(World *world, Pos *position, Attitude *rotation) {
    TRY(check_as(world, BODY_POSITION, "position", position));
    return check_as(world, BODY_ROTATION, "rotation", rotation);
}

static bool has_pose(const Motion *motion, Pos position, Attitude rotation) {
    return vec_equal(pos_sub(position, motion->position), vec_splat(0)) &&
           attitude_equal(pose_attitude(&motion->pose), rotation);
}

void body_look_ahead(World *world, uint32_t body) {
    if (note_has(world, body, NOTE_TARGET))
        proxies_cover(world, body, note_velocity(note_find(world, body), motion_read(world, body), 1));
    else
        proxies_follow(world, body, world_tick_seconds(world));
}

void body_placed(World *world, uint32_t body, cn_wake wake) {
    if (wake == CN_LET_SLEEP)
        note_write(world, body)->flags |= NOTE_UNSEEN;
    body_look_ahead(world, body);
}

void body_teleport(World *world, uint32_t body, Pos position, Attitude rotation, cn_wake wake) {
    if (has_pose(motion_read(world, body), position, rotation))
        return;
    if (wake == CN_WAKE) {
        wake_body(world, body);
        wake_around_body(world, body);
    }
    Motion *motion = motion_write(world, body);
    motion->position = position;
    motion->pose = pose_make(rotation, motion->size.centre);
    ++motion->teleports;
    note_moved(world, body);
    joints_follow_teleport(world, body);
    proxies_place(world, body, wake);
    body_placed(world, body, wake);
    digest_body_motion(world, body);
}

cn_status edit_teleport(World *world, const Call *call) {
    Pos position = call->position;
    Attitude rotation = call->rotation;
    uint32_t body;
    TRY(body_resolve(world, (BodyId){call->id}, &body));
    TRY(check_pose(world, &position, &rotation));
    body_teleport(world, body, position, rotation, call->wake);
    return CN_OK;
}

void body_change_velocity(World *world, uint32_t body, Velocity velocity, cn_wake wake) {
    const Motion *old = motion_read(world, body);
    if (velocity_equal(velocity, old->velocity))
        return;
    bool kinematic = old->kind == CN_KINEMATIC;
    if (wake == CN_WAKE || kinematic)
        wake_body(world, body);
    if (wake == CN_WAKE && kinematic)
        wake_around_body(world, body);
    note_cancel(world, body, NOTE_TARGET | NOTE_ARRIVED);
    motion_write(world, body)->velocity = velocity;
    body_look_ahead(world, body);
    digest_body_motion(world, body);
}

cn_status edit_set_velocity(World *world, const Call *call) {
    Vec linear = call->linear;
    Spin angular = call->angular;
    uint32_t body;
    TRY(body_resolve(world, (BodyId){call->id}, &body));
    TRY(check_as(world, BODY_LINEAR_VELOCITY, "linear", &linear));
    TRY(check_as(world, BODY_ANGULAR_VELOCITY, "angular", &angular));
    const BodyDef *settings = &body_read(world, body)->settings;
    Velocity velocity = velocity_unlocked((Velocity){linear, angular}, body_locks(settings));
    if (settings->kind == CN_STATIC && !velocity_is_zero(velocity))
        return REFUSE(world, CN_WRONG_KIND, "id", "names a static body, which cannot have velocity; make it kinematic");
    // A body that was following targets now keeps this velocity, even if it is the one that it has.
    note_cancel(world, body, NOTE_TARGET | NOTE_ARRIVED);
    body_change_velocity(world, body, velocity, call->wake);
    return CN_OK;
}

cn_status edit_set_target(World *world, const Call *call) {
    Pos position = call->position;
    Attitude rotation = call->rotation;
    uint32_t body;
    TRY(body_resolve(world, (BodyId){call->id}, &body));
    TRY(check_pose(world, &position, &rotation));
    const Motion *motion = motion_read(world, body);
    if (motion->kind != CN_KINEMATIC || !motion->enabled)
        return REFUSE(world, CN_WRONG_KIND, "id", "must name an enabled kinematic body to take a target");
    if (has_pose(motion, position, rotation) && velocity_is_zero(motion->velocity)) {
        note_cancel(world, body, NOTE_TARGET);
        return CN_OK;
    }
    wake_body(world, body);
    wake_around_body(world, body);
    Note *note = note_write(world, body);
    note->flags |= NOTE_TARGET;
    note->target_position = position;
    note->target_rotation = rotation;
    body_look_ahead(world, body);
    return CN_OK;
}

typedef enum PushKind { FORCE, IMPULSE } PushKind;

cn_status body_total_force(World *world, uint32_t body, Velocity *push) {
    const Note *pending = note_find(world, body);
    if (pending)
        *push = (Velocity){vec_add(pending->force, push->linear), spin_add(pending->torque, push->angular)};
    TRY(check_as(world, BODY_LASTING_FORCE, "total force", &push->linear));
    return check_as(world, BODY_LASTING_TORQUE, "total torque", &push->angular);
}

void body_keep_force(World *world, uint32_t body, Velocity total, cn_wake wake) {
    if (wake == CN_WAKE)
        wake_body(world, body);
    Note *note = note_write(world, body);
    note->flags |= NOTE_PUSHED;
    note->force = total.linear;
    note->torque = total.angular;
    body_derive(world, body);
}

static cn_status add_force(World *world, uint32_t body, Velocity push, cn_wake wake) {
    TRY(body_total_force(world, body, &push));
    body_keep_force(world, body, push, wake);
    return CN_OK;
}

static cn_status add_impulse(World *world, uint32_t body, Velocity push, cn_wake wake) {
    const Motion *motion = motion_read(world, body);
    Velocity velocity = {
        vec_add(motion->velocity.linear, vec_mul(motion->heft.inverse_mass, push.linear)),
        spin_add(motion->velocity.angular, rotor_respond(&motion->rotor, motion->pose.rotation, push.angular))};
    TRY(check_as(world, BODY_LINEAR_VELOCITY, "resulting linear_velocity", &velocity.linear));
    TRY(check_as(world, BODY_ANGULAR_VELOCITY, "resulting angular_velocity", &velocity.angular));
    body_change_velocity(world, body, velocity, wake);
    return CN_OK;
}

static cn_status push_body(World *world, const Call *call, PushKind kind) {
    Velocity push = {call->linear, call->angular};
    Pos point = call->position;
    uint32_t body;
    TRY(body_resolve(world, (BodyId){call->id}, &body));
    TRY(check_as(world, BODY_LASTING_FORCE, kind == FORCE ? "force" : "impulse", &push.linear));
    TRY(check_as(world, BODY_LASTING_TORQUE, kind == FORCE ? "torque" : "impulse", &push.angular));
    const Motion *motion = motion_read(world, body);
    if (motion->kind != CN_DYNAMIC || !motion->enabled)
        return REFUSE(world, CN_WRONG_KIND, "id", "must name an enabled dynamic body to take a push");
    if (call->has_position) {
        TRY(check_as(world, BODY_POSITION, "point", &point));
        push.angular = vec_cross(motion_arm_to(motion, point), push.linear);
    }
    if (velocity_is_zero(push))
        return CN_OK;
    return kind == FORCE ? add_force(world, body, push, call->wake) : add_impulse(world, body, push, call->wake);
}

cn_status edit_add_force(World *world, const Call *call) { return push_body(world, call, FORCE); }
cn_status edit_add_impulse(World *world, const Call *call) { return push_body(world, call, IMPULSE); }
