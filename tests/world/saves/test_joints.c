// Joints in saves, deltas, recordings and comparisons.
#include "support/crowds.h"
#include "support/invariants.h"
#include "support/observation.h"
#include "world/saves/works.h"

#include <stdio.h>

static JointDef definition_of(const World *world, JointId joint) {
    JointDef def;
    assert_ok(world, CN(joint_get)(world, joint, &def));
    return def;
}

static void a_loaded_world_of_joints_goes_on_bit_for_bit(void **state) {
    (void)state;
    check_continues(make_works().world, 30);
    for (uint32_t steps = 0; steps < 20; steps = 3 * steps + 1) {
        World *world = make_world(NULL);
        Crowd crowd = crowd_make(steps);
        crowd_add_net(&crowd, 0, 6, 1);
        crowd_add_hub(&crowd, 100, 50);
        crowd_create(&crowd, world, NULL);
        crowd_release(&crowd);
        run_steps(world, steps);
        check_continues(world, 10);
    }
}

static void all_that_a_game_can_read_of_joints_survives_a_load_under_any_revision(void **state) {
    (void)state;
    Works works = make_works();
    Bytes save = save_of(works.world);
    Observation expected = observe(works.world);
    JointDef filter = CN(joint_defaults)(CN_JOINT_FILTER);
    JointId next = tie(works.world, filter, "", works.wheel, works.bead);
    for (int trial = 0; trial < 2; ++trial) {
        World *world = world_from(save);
        Observation loaded = observe(world);
        assert_true(loaded.joints == expected.joints && loaded.breaks == expected.breaks);
        assert_true(loaded.ids == expected.ids && loaded.digest == expected.digest);
        assert_int_equal(loaded.deep_digest == expected.deep_digest, trial == 0);
        assert_int_equal(tie(world, filter, "", works.wheel, works.bead).value, next.value);
        assert_false(CN(joint_exists)(world, works.gone));
        run_steps(world, 5);
        assert_true(is_asleep(world, works.sleeper));
        assert_invariants(world);
        CN(world_destroy)(world);
        save.data[REVISION_AT] = 0;
        reseal(save);
    }
    free(save.data);
    CN(world_destroy)(works.world);
}

static void a_break_survives_a_load_after_its_joint_has_gone(void **state) {
    (void)state;
    Works works = make_works();
    assert_ok(works.world, CN(body_remove)(works.world, works.bead, CN_WAKE));
    Bytes save = save_of(works.world);
    World *world = world_from(save);
    JointBreak event;
    uint32_t count;
    assert_ok(world, CN(world_get_joint_breaks)(world, &event, 1, &count));
    assert_true(count == 1 && event.joint.value == works.thread.value && event.key == 5 && event.user_value == 77);
    assert_true(event.reason == CN_BROKE_BY_FORCE && event.force.y > 1);
    free(save.data);
    CN(world_destroy)(world), CN(world_destroy)(works.world);
}

static void a_load_respects_the_capacity_for_joints(void **state) {
    (void)state;
    Works works = make_works();
    Bytes save = save_of(works.world);
    WorldDef def = CN(world_defaults)();
    def.joint_capacity = 6;
    World *world = make_world(&def);
    assert_refused(world, load(world, save), CN_CAPACITY_EXCEEDED, "joint_capacity");
    free(save.data);
    CN(world_destroy)(world), CN(world_destroy)(works.world);
}

// What is captured from the poses is then far larger than anything that a definition may say.
static void joints_at_the_ends_of_every_range_save_and_load(void **state) {
    (void)state;
    const Vec points[] = {xy(-1e4f, 0), xy(0, 1e4f), xy(1e4f, 0)};
    for (cn_joint_type type = 0; type <= CN_JOINT_PATH; ++type) {
        World *world = make_world(NULL);
        BodyDef body = body_at(CN_DYNAMIC, at(1e9, 1e9));
        body.angular_velocity = about_z(1e9f), body.mass = 1e-12f;
        BodyId light = add_body(world, body, ball(1));
        body.position = at(-1e9, -1e9), body.mass = 1e15f;
        BodyId heavy = add_body(world, body, ball(1));
        JointDef all = CN(joint_defaults)(type), def = all;
        all.ratio = 1e6f, all.pulley_a = all.pulley_b = at(1e9, -1e9), all.closed = true;
        all.motor.mode = CN_MOTOR_POSITION, all.motor.target = 1e9f, all.limits.low = 1e9f;
        all.spring = (cn_spring){1e15f, 1e15f, 1e4f, 1e3f, -1e9f};
        fields_copy(&joint_fields, joint_fields_of(type), &all, &def);
        if (type == CN_JOINT_PATH)
            def.points = points, def.point_count = COUNT_OF(points);
        tie(world, def, "", light, heavy);
        tie(world, def, "", heavy, light);
        check_continues(world, 6);
    }
}

static void a_delta_repeats_no_definition_and_nothing_of_a_sleeping_joint(void **state) {
    (void)state;
    enum { SLEEPERS = 200, POINTS = 1000 };
    Works works = make_works();
    World *world = works.world;
    for (int i = 0; i < SLEEPERS; ++i)
        tie(world, joint_anchored(CN_JOINT_POINT, at(10, 0)), "", (BodyId){0}, works.sleeper);
    Vec points[POINTS];
    for (int i = 0; i < POINTS; ++i)
        points[i] = xy((float)i, -0.25f * (float)i);
    JointDef def = definition_of(world, works.track);
    def.points = points, def.point_count = POINTS;
    assert_ok(world, CN(joint_set)(world, works.track, &def, CN_WAKE));
    run_steps(world, 2);
    Bytes base = save_of(world);
    run_steps(world, 1);
    Bytes save = save_of(world), delta = delta_between(base, save);
    assert_true(save.size > sizeof points + (size_t)30 * SLEEPERS);
    assert_in_range(delta.size, 200, 2000);
    free(base.data), free(save.data), free(delta.data);
    CN(world_destroy)(world);
}

// The definition that is set borrows its name and points from the joint, which the edit then replaces.
static void a_recording_replays_creating_changing_and_removing_joints(void **state) {
    (void)state;
    Works works = make_works();
    World *world = works.world, *stage = make_world(NULL);
    assert_ok(world, CN(recording_start)(world));
    JointDef def = definition_of(world, works.track);
    def.closed = true, def.name += 1;
    assert_ok(world, CN(joint_set)(world, works.track, &def, CN_WAKE));
    def = definition_of(world, works.track);
    def.key = CN_AUTOMATIC_KEY;
    JointId added = tie(world, def, "added", works.sleeper, works.neighbour);
    def.limits = (cn_limits){1, 0};
    assert_refused(world, CN(joint_create)(world, &def, CN_WAKE, NULL), CN_INVALID_ARGUMENT, "limits");
    assert_refused(world, CN(joint_set)(world, works.gone, &def, CN_WAKE), CN_STALE_ID, "id");
    assert_ok(world, CN(joint_remove)(world, works.rod, CN_WAKE));
    run_steps(world, 1);

    Bytes recording = recording_of(world);
    Replay *replay;
    assert_ok(stage, CN(replay_open)(stage, recording.data, recording.size, &replay));
    assert_ok(stage, CN(replay_step)(replay));
    assert_true(replay_info_of(replay).finished && !replay_info_of(replay).diverged);
    assert_same_state(world, stage);
    assert_string_equal(definition_of(stage, added).name, "added");
    assert_string_equal(definition_of(stage, works.track).name, "rack");
    CN(replay_close)(replay);
    free(recording.data);
    CN(world_destroy)(world), CN(world_destroy)(stage);
}

static World *copy_of(World *world) {
    Bytes save = save_of(world);
    World *copy = world_from(save);
    free(save.data);
    return copy;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a member's name.
#define CHECK_SETTING(works, other, joint, member, value, field)                       \
    do {                                                                               \
        JointDef changed = definition_of(other, (works).joint);                        \
        changed.member = value;                                                        \
        assert_ok(other, CN(joint_set)(other, (works).joint, &changed, CN_LET_SLEEP)); \
        check_difference((works).world, other, "joint \"" #joint "\"", field);         \
    } while (0)
// NOLINTEND(bugprone-macro-parentheses)

static void comparing_names_the_joint_and_the_field_of_its_definition(void **state) {
    (void)state;
    Works works = make_works();
    JointId rig = tie(works.world, CN(joint_defaults)(CN_JOINT_SIX_AXIS), "", works.wheel, works.bead);
    World *other = copy_of(works.world);
    CHECK_SETTING(works, other, axle, motor.velocity, 3, "motor.velocity");
    CHECK_SETTING(works, other, axle, motor.max_torque, 3, "motor.max_torque");
    CHECK_SETTING(works, other, track, motor.max_force, 3, "motor.max_force");
    CHECK_SETTING(works, other, rod, limits.high, 9, "limits[1]");
    CHECK_SETTING(works, other, glue, has_linear_spring, true, "linear_spring");
    CHECK_SETTING(works, other, track, point_count, 2, "points");
    CHECK_SETTING(works, other, track, body_b, works.wheel, "body_b");

    JointDef def = definition_of(other, rig);
    def.axes[CN_AXIS_ROTATION_Z].spring.damping = 2;
    assert_ok(other, CN(joint_set)(other, rig, &def, CN_LET_SLEEP));
    char name[64];
    (void)snprintf(name, sizeof name, "the joint with key %llu", (unsigned long long)def.key);
    check_difference(works.world, other, name, "axes.rotation_z.spring.damping");
    assert_ok(other, CN(joint_remove)(other, works.hook, CN_LET_SLEEP));
    check_difference(works.world, other, "joint \"hook\"", "exists");
    CN(world_destroy)(works.world), CN(world_destroy)(other);
}

static void comparing_and_the_deep_digest_see_all_of_a_joints_state(void **state) {
    (void)state;
    Works works = make_works();
    World *world = works.world, *other = copy_of(world);
    const uint32_t axle = slot_of(works.axle);
    const char *const name = "joint \"axle\"";
    joint_write(other, axle)->datum.phase = 1;
    check_difference(world, other, name, "phase");
    joint_write(other, axle)->datum.bearing.y = 1;
    check_difference(world, other, name, "bearing[1]");
    strain_write(other, axle)->turns[0] += 1;
    check_difference(world, other, name, "turns[0]");
    strain_write(other, axle)->carry.angles[1] += 1;
    check_difference(world, other, name, "angles[1]");
    strain_write(other, axle)->reaction.impulses[1] += 1;
    check_difference(world, other, name, "impulses[1]");
    strain_write(other, axle)->carry.forces[1] += 1;
    check_difference(world, other, name, "forces[1]");
    strain_write(other, axle)->colour = 9;
    check_difference(world, other, name, "colour");
    ((JointBreak *)table_write(&other->joint_breaks, 0))->reason = CN_BROKE_BY_TORQUE;
    check_difference(world, other, "the break of the joint with key 5", "reason");
    table_clear(&other->joint_breaks);
    check_difference(world, other, "the break of the joint with key 5", "exists");
    CN(world_destroy)(world), CN(world_destroy)(other);
}

static void worlds_whose_joints_differ_only_in_their_ids_compare_equal(void **state) {
    (void)state;
    Crowd crowd = crowd_make(1);
    crowd_add_net(&crowd, 0, 6, 1);
    World *worlds[2] = {make_world(NULL), make_world(NULL)};
    for (int side = 0; side < 2; ++side) {
        crowd_create(&crowd, worlds[side], side ? &(Random){1} : NULL);
        run_steps(worlds[side], 1);
    }
    cn_difference difference;
    assert_ok(worlds[0], CN(world_compare)(worlds[0], worlds[1], &difference));
    assert_false(difference.found);
    assert_true(worlds[0]->joint_breaks.count > 0 && observe(worlds[0]).ids != observe(worlds[1]).ids);
    crowd_release(&crowd);
    CN(world_destroy)(worlds[0]), CN(world_destroy)(worlds[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_of_joints_goes_on_bit_for_bit),
        cmocka_unit_test(all_that_a_game_can_read_of_joints_survives_a_load_under_any_revision),
        cmocka_unit_test(a_break_survives_a_load_after_its_joint_has_gone),
        cmocka_unit_test(a_load_respects_the_capacity_for_joints),
        cmocka_unit_test(joints_at_the_ends_of_every_range_save_and_load),
        cmocka_unit_test(a_delta_repeats_no_definition_and_nothing_of_a_sleeping_joint),
        cmocka_unit_test(a_recording_replays_creating_changing_and_removing_joints),
        cmocka_unit_test(comparing_names_the_joint_and_the_field_of_its_definition),
        cmocka_unit_test(comparing_and_the_deep_digest_see_all_of_a_joints_state),
        cmocka_unit_test(worlds_whose_joints_differ_only_in_their_ids_compare_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
