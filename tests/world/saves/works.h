// A small world with a joint in each state that a save has to keep.
#pragma once

#include "support/files.h"
#include "world/joints/joint.h"

typedef struct Works {
    World *world;
    BodyId wheel, weight, neighbour, sleeper, bead;
    JointId axle;   // It has made more than a turn.
    JointId rod;    // It hangs the weight from the wheel.
    JointId glue;   // It joins the weight to its neighbour, and lets the two touch.
    JointId hook;   // It holds the sleeper.
    JointId track;  // A path.
    JointId thread; // It broke in the last step.
    JointId gone;   // Its slot is free.
} Works;

static inline JointId tie(World *world, JointDef def, const char *name, BodyId a, BodyId b) {
    JointId joint;
    def.name = name, def.body_a = a, def.body_b = b;
    assert_ok(world, CN(joint_create)(world, &def, CN_LET_SLEEP, &joint));
    return joint;
}

static inline JointDef joint_anchored(cn_joint_type type, Pos anchor_a) {
    JointDef def = CN(joint_defaults)(type);
    def.anchor_a = anchor_a;
    return def;
}

static inline Works make_works(void) {
    const BodyId ground = {0};
    const Vec points[] = {xy(0, 0), xy(2, -1), xy(4, 0)};
    World *world = make_world(NULL);
    Works works = {world, .wheel = add_dynamic(world, ball(0.5f), at(0, 0))};
    works.weight = add_dynamic(world, cube(0.5f), at(0, -3));
    works.neighbour = add_dynamic(world, cube(0.5f), at(1, -3));
    works.sleeper = add_dynamic(world, ball(0.5f), at(10, 0));
    works.bead = add_dynamic(world, ball(0.5f), at(20, 0));

    JointDef def = joint_anchored(CN_JOINT_HINGE, at(0, 0));
    def.motor.mode = CN_MOTOR_VELOCITY, def.motor.velocity = 20;
    works.axle = tie(world, def, "axle", ground, works.wheel);
    works.rod = tie(world, joint_anchored(CN_JOINT_DISTANCE, at(0, 0)), "rod", works.wheel, works.weight);
    works.gone = tie(world, CN(joint_defaults)(CN_JOINT_FILTER), "", works.wheel, works.bead);
    def = joint_anchored(CN_JOINT_FIXED, at(1, 0));
    def.collide_connected = true;
    works.glue = tie(world, def, "glue", works.weight, works.neighbour);
    works.hook = tie(world, joint_anchored(CN_JOINT_POINT, at(10, 0)), "hook", ground, works.sleeper);
    def = joint_anchored(CN_JOINT_PATH, at(20, 0));
    def.points = points, def.point_count = COUNT_OF(points);
    works.track = tie(world, def, "track", ground, works.bead);
    run_steps(world, 40);

    def = joint_anchored(CN_JOINT_POINT, at(20, 5));
    def.break_force = 1, def.key = 5, def.user_value = 77;
    works.thread = tie(world, def, "", ground, works.bead);
    run_steps(world, 1);
    assert_ok(world, CN(joint_remove)(world, works.gone, CN_LET_SLEEP));
    assert_true(is_asleep(world, works.sleeper) && world->joint_breaks.count == 1 && info_of(world).contact_count == 1);
    return works;
}

static inline uint32_t slot_of(JointId joint) { return id_index(joint.value); }
