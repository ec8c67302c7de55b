// The joints in the fixtures: one with nothing set, and one of each type with every field that it has.
#pragma once

#include "support/worlds.h"
#include "world/joints/definition.h"

enum { FIELDS_IN_A_JOINT = 46 };

// This spells out the defaults of version 1, which its files leave out.
static inline JointDef plain_joint(cn_joint_type type, uint64_t key) {
    const cn_limits none = {-INFINITY, INFINITY};
    const cn_motor off = {.stiffness = INFINITY, .max_speed = INFINITY, .max_force = INFINITY};
    JointDef def = {.size = sizeof def, .type = type, .key = key, .name = "", .enabled = true, .length = -1};
    def.frame_a = def.frame_b = def.target_rotation = UPRIGHT;
    def.axis = def.axis_b = xy(1, 0), def.second_axis = xy(0, 1), def.ratio = 1;
    def.break_force = def.break_torque = def.break_impulse = def.max_force = def.max_torque = INFINITY;
    def.swing_limits[0] = def.swing_limits[1] = INFINITY;
    def.limits = def.twist_limits = def.steering_limits = none;
    def.motor = def.steering = off;
    for (int axis = 0; axis < CN_AXIS_COUNT; ++axis)
        def.axes[axis] = (cn_joint_axis){.limits = none, .motor = off};
    return def;
}

static inline JointDef ornate_joint(cn_joint_type type, uint64_t key) {
    static const Vec points[] = {{.x = 0}, {.x = 2, .y = 1}, {.x = 1, .y = 3}};
    const cn_motor motor = {CN_MOTOR_POSITION, 1, 2, 3, 4, 5, {6}};
    JointDef all = plain_joint(type, key), def = all;
    all.user_value = 0x123456789abcdefu, all.name = "ornate", all.enabled = false, all.collide_connected = true;
    all.anchor_a = at(100000.125, 2), all.anchor_b = at(0.5, 0.25);
    all.frame_a = turned(0.5f), all.frame_b = turned(1), all.target_rotation = turned(1.5f);
    all.axis = xy(1, 2), all.second_axis = xy(-3, 1), all.axis_b = xy(4, 5);
    all.break_force = 10, all.break_torque = 11, all.break_impulse = 12, all.max_force = 13, all.max_torque = 14;
    all.limits = (cn_limits){0.5f, INFINITY}, all.twist_limits = (cn_limits){-1, 2};
    all.steering_limits = (cn_limits){-INFINITY, 1}, all.swing_limits[0] = 0.5f, all.swing_limits[1] = 0.75f;
    all.motor = all.steering = motor, all.steering.mode = CN_MOTOR_VELOCITY;
    all.spring = (cn_spring){1, 2, 3, 4, 5}, all.linear_spring.stiffness = 6, all.angular_spring.frequency = 7;
    all.has_frame_b = all.has_linear_spring = all.has_angular_spring = all.has_drive = all.has_axis_b = true;
    all.drive = about_z(8), all.linear_velocity = xy(9, 10), all.angular_velocity = about_z(11);
    for (int axis = 0; axis < CN_AXIS_COUNT; ++axis)
        all.axes[axis] = (cn_joint_axis){axis % 2 == 1, {-1, (float)axis}, motor, all.spring};
    all.length = 2.5f, all.ratio = 3, all.pulley_a = at(1, 7), all.pulley_b = at(2, 8), all.closed = all.align = true;
    fields_copy(&joint_fields, joint_fields_of(type), &all, &def);
    if (type == CN_JOINT_PATH)
        def.points = points, def.point_count = COUNT_OF(points);
    return def;
}

// The joint with that key has this definition, and joins the world to that body.
static inline void check_joint(const World *world, JointDef given, BodyId body) {
    CN(joint_id) joint;
    JointDef def, expected;
    given.body_b = body;
    assert_int_equal(joint_import(&given, &expected, NULL), CN_OK);
    assert_ok(world, CN(joint_find)(world, given.key, &joint));
    assert_ok(world, CN(joint_get)(world, joint, &def));
    assert_int_equal(fields_compare(&joint_fields, &def, &expected) & (BIT(FIELDS_IN_A_JOINT) - 1), 0);
    assert_int_equal(def.point_count, expected.point_count);
    if (expected.points)
        assert_memory_equal(def.points, expected.points, def.point_count * sizeof(Vec));
}
