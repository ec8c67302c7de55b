// Changes one field of a live world, body or collider, as a game would: read, change, write.
#pragma once

#include "support/worlds.h"

// NOLINTBEGIN(bugprone-macro-parentheses): `field` is a member's name.
#define EDIT_WORLD(world, field, value, wake)                  \
    do {                                                       \
        WorldDef edited = world_def_of(world);                 \
        edited.field = value;                                  \
        assert_ok(world, CN(world_set)(world, &edited, wake)); \
    } while (0)

#define EDIT_BODY(world, body, field, value, wake)                  \
    do {                                                            \
        BodyDef edited = body_def_of(world, body);                  \
        edited.field = value;                                       \
        assert_ok(world, CN(body_set)(world, body, &edited, wake)); \
    } while (0)

// Of the body's first collider.
#define EDIT_COLLIDER(world, body, field, value, wake)                       \
    do {                                                                     \
        ColliderId edited_id = first_collider_of(world, body);               \
        ColliderDef edited = collider_def_of(world, edited_id);              \
        edited.field = value;                                                \
        assert_ok(world, CN(collider_set)(world, edited_id, &edited, wake)); \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

static inline void set_velocity(World *world, BodyId body, Vec linear, Spin angular) {
    assert_ok(world, CN(body_set_velocity)(world, body, linear, angular, CN_WAKE));
}

static inline void teleport(World *world, BodyId body, Pos position, cn_wake wake) {
    assert_ok(world, CN(body_teleport)(world, body, position, rotation_of(world, body), wake));
}
