// What the parts of the world share about bodies.
#pragma once

#include "world/bodies/mass.h"
#include "world/checkpoints/assets.h"

typedef CN(body_id) BodyId;

// The fields of a definition that live in Motion, and not in Body.settings.
#define MOTION_FIELDS                                                                                   \
    (BIT(BODY_POSITION) | BIT(BODY_ROTATION) | BIT(BODY_LINEAR_VELOCITY) | BIT(BODY_ANGULAR_VELOCITY) | \
     BIT(BODY_SLEEPING))

cn_status body_resolve(const World *world, BodyId id, uint32_t *index) PER_DIMENSION(body_resolve);
BodyDef body_describe(const World *world, uint32_t id) PER_DIMENSION(body_describe);

// Checks an argument as if it were the field `like` of a definition.
cn_status body_check_value(int like, const char *name, void *value, cn_error *error) PER_DIMENSION(body_check_value);

// Refuses a definition that gives a body what its kind cannot have, and zeroes velocity on locked axes.
cn_status body_check_kind(BodyDef *def, cn_error *error) PER_DIMENSION(body_check_kind);

// Checks one of the colliders that a definition points to.
cn_status body_import_collider(const BodyDef *def, uint32_t index, ColliderDef *collider, cn_error *error)
    PER_DIMENSION(body_import_collider);

// A body is made from checked parts, for which there is room, by these two with its colliders attached in between.
uint32_t body_admit(World *world, BodyDef *def, const Name *name) PER_DIMENSION(body_admit);
void body_complete(World *world, uint32_t id, const BodyDef *def, const Mass *mass, cn_wake wake)
    PER_DIMENSION(body_complete);

// Keeps a checked definition's settings.
void body_store_settings(World *world, uint32_t id, const BodyDef *def) PER_DIMENSION(body_store_settings);

// Copies to Motion what follows from the settings and the note alone.
void body_derive(World *world, uint32_t id) PER_DIMENSION(body_derive);

// Fits a body's fat bounds to its coming motion, which is to its target if it has one.
void body_look_ahead(World *world, uint32_t body) PER_DIMENSION(body_look_ahead);

// Ends an edit that placed some of a body's colliders anew.
void body_placed(World *world, uint32_t body, cn_wake wake) PER_DIMENSION(body_placed);

// These two take checked values, and do nothing if the body has them already.
void body_teleport(World *world, uint32_t body, Pos position, Attitude rotation, cn_wake wake)
    PER_DIMENSION(body_teleport);
void body_change_velocity(World *world, uint32_t body, Velocity velocity, cn_wake wake)
    PER_DIMENSION(body_change_velocity);

// The first adds what is pending on a dynamic body to a force and a torque, and checks the total. The second keeps that
// for the next step.
cn_status body_total_force(World *world, uint32_t body, Velocity *push) PER_DIMENSION(body_total_force);
void body_keep_force(World *world, uint32_t body, Velocity total, cn_wake wake) PER_DIMENSION(body_keep_force);

static inline BodyId body_id(const World *world, uint32_t index) {
    return (BodyId){id_make(body_read(world, index)->generation, index)};
}

static inline bool body_is_sleeping(const World *world, uint32_t body) {
    const Motion *motion = motion_read(world, body);
    return !body_is_awake(world, body) && motion->enabled && motion->kind != CN_STATIC;
}

static inline bool velocity_equal(Velocity a, Velocity b) {
    return vec_equal(a.linear, b.linear) && spin_equal(a.angular, b.angular);
}

static inline bool velocity_is_zero(Velocity velocity) { return velocity_equal(velocity, (Velocity){0}); }

// The CN_LOCK_ bits in force.
static inline uint32_t body_locks(const BodyDef *def) {
    uint32_t rotation = def->lock_rotation ? CN_LOCK_ROTATION_X | CN_LOCK_ROTATION_Y | CN_LOCK_ROTATION_Z : 0;
    return def->kind == CN_DYNAMIC ? def->locks | rotation : 0;
}

static inline Vec vec_unlocked(Vec v, uint32_t locks) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = locks >> axis & 1 ? 0 : vec_axis(v, axis);
    return vec_from_axes(axes);
}

static inline Velocity velocity_unlocked(Velocity velocity, uint32_t locks) {
    return (Velocity){vec_unlocked(velocity.linear, locks), spin_unlocked(velocity.angular, locks)};
}

// From a body's mass centre to a point.
static inline Vec motion_arm_to(const Motion *motion, Pos point) {
    return vec_sub(pos_sub(point, motion->position), motion->pose.arm);
}

// From one mass centre to another.
static inline Vec motion_between(const Motion *a, const Motion *b) {
    return vec_add(pos_sub(b->position, a->position), vec_sub(b->pose.arm, a->pose.arm));
}
