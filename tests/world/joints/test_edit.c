// Making, finding, changing and removing joints, and what becomes of them when their bodies change.
#include "support/invariants.h"
#include "support/joints.h"

// A weight a metre below a hinge at the origin.
static Mounted make_pendulum(World *world) {
    JointDef def = joint_between(CN_JOINT_HINGE, THE_WORLD, THE_WORLD);
    def.anchor_b = at(0, 1);
    return mount(world, weight_at(at(0, -1), 2, 0.5f), def);
}

static JointDef changed(JointDef def, int change, BodyId other) {
    switch (change) {
    case 0:
        def.motor = cn_velocity_motor(0, 5);
        break;
    case 1:
        def.limits = range(-2, 2);
        break;
    case 2:
        def.spring.frequency = 1;
        break;
    case 3:
        def.anchor_a = at(0, 0.1);
        break;
    case 4:
        def.frame_a = turned(0.1f);
        break;
    case 5:
        def.collide_connected = true;
        break;
    case 6:
        def.break_force = 1e6f;
        break;
    case 7:
        def.body_a = other;
        break;
    default:
        def.enabled = false;
    }
    return def;
}

enum { CHANGE_COUNT = 9 };

static void a_change_keeps_the_id_the_angle_and_the_motion(void **state) {
    (void)state;
    World *world = make_empty_space();
    Mounted bob = make_pendulum(world);
    BodyId post = add_bare(world, body_at(CN_STATIC, at(0, 0)));
    set_velocity(world, bob.body, xy(5, 0), about_z(5));
    double angle = state_after(bob, 120).angle;
    BodyState before = body_state_of(world, bob.body);
    for (int change = 0; change < CHANGE_COUNT; ++change) {
        set_joint(world, bob.joint, changed(joint_def_of(world, bob.joint), change, post));
        assert_pos_near(position_of(world, bob.body), before.position, 0);
        assert_vec_near(velocity_of(world, bob.body), before.linear_velocity, 0);
        assert_spin_near(spin_of(world, bob.body), before.angular_velocity, 0);
        if (change < 4)
            assert_near(joint_state_of(world, bob.joint).angle, angle, 1e-5);
        assert_invariants(world);
    }
    CN(world_destroy)(world);
}

static void an_equal_value_wakes_nothing_and_a_real_change_wakes_both_ends(void **state) {
    (void)state;
    for (int change = 0; change < CHANGE_COUNT; ++change) {
        World *world = make_empty_space();
        EDIT_WORLD(world, sleep, true, CN_WAKE);
        BodyId a = add_weight(world, at(0, 0), 1, 1), b = add_weight(world, at(1, 0), 1, 1);
        BodyId other = add_weight(world, at(0, 0), 1, 1);
        JointId joint = add_axle(world, a, b);
        run_until_asleep(world);
        uint64_t digest = CN(world_deep_digest)(world);
        set_joint(world, joint, joint_def_of(world, joint));
        assert_int_equal(CN(world_deep_digest)(world), digest);
        EDIT_JOINT(world, joint, name, "elbow");
        EDIT_JOINT(world, joint, user_value, 7);
        assert_int_equal(info_of(world).awake_body_count, 0);

        JointDef def = changed(joint_def_of(world, joint), change, other);
        set_joint(world, joint, def);
        assert_false(is_asleep(world, a) || is_asleep(world, b) || is_asleep(world, def.body_a));
        CN(world_destroy)(world);
    }
}

static void a_game_may_set_the_same_values_in_every_tick_and_change_no_result(void **state) {
    (void)state;
    World *worlds[] = {make_world(NULL), make_world(NULL)};
    for (int i = 0; i < 2; ++i) {
        Mounted bob = make_pendulum(worlds[i]);
        JointDef def = joint_def_of(bob.world, bob.joint);
        def.motor = cn_position_motor(1, 50);
        def.key = CN_AUTOMATIC_KEY;
        for (int tick = 0; tick < 120; ++tick) {
            if (tick == 0 || i == 1)
                set_joint(bob.world, bob.joint, def);
            run_steps(bob.world, 1);
        }
        assert_true(is_asleep(bob.world, bob.body));
    }
    assert_int_equal(CN(world_deep_digest)(worlds[0]), CN(world_deep_digest)(worlds[1]));
    CN(world_destroy)(worlds[0]);
    CN(world_destroy)(worlds[1]);
}

static void a_disabled_joint_exerts_nothing_until_it_is_enabled(void **state) {
    (void)state;
    Mounted bob = make_pendulum(make_world(NULL));
    run_steps(bob.world, 10);
    EDIT_JOINT(bob.world, bob.joint, enabled, false);
    assert_vec_near(state_after(bob, 30).force, xy(0, 0), 0);
    assert_vec_near(velocity_of(bob.world, bob.body), xy(0, -GRAVITY / 2), 1e-3);
    EDIT_JOINT(bob.world, bob.joint, enabled, true);
    assert_pos_near(state_after(bob, 60).anchor_b, at(0, 0), 1e-3);
    CN(world_destroy)(bob.world);
}

static void a_new_end_is_taken_as_it_stands_and_the_old_one_is_let_go(void **state) {
    (void)state;
    World *world = make_sleepless_world();
    Mounted rod = mount(world, weight_at(at(0, -1), 2, 1), CN(joint_defaults)(CN_JOINT_DISTANCE));
    BodyId other = add_weight(world, at(0, -3), 5, 1);
    EDIT_JOINT(world, rod.joint, body_b, other);
    assert_vec_near(state_after(rod, 30).force, xy(0, 5 * GRAVITY), 0.05);
    assert_pos_near(position_of(world, other), at(0, -3), 1e-3);
    assert_vec_near(velocity_of(world, rod.body), xy(0, -GRAVITY / 2), 1e-3);
    CN(world_destroy)(world);
}

static void joints_are_found_by_key_and_listed_in_key_order(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId hub = add_weight(world, at(0, 0), 1, 1), spoke = add_weight(world, at(1, 0), 1, 1);
    JointId made[3], listed[3], found;
    for (uint32_t i = 0; i < 3; ++i) {
        char name[] = "pin";
        JointDef def = joint_between(CN_JOINT_POINT, i == 1 ? THE_WORLD : spoke, hub);
        def.key = 30 - i;
        def.name = name;
        made[i] = add_joint(world, def);
        name[0] = 0;
        assert_string_equal(joint_def_of(world, made[i]).name, "pin");
    }
    uint32_t count;
    assert_ok(world, CN(joint_find)(world, 29, &found));
    assert_int_equal(found.value, made[1].value);
    assert_ok(world, CN(world_get_joints)(world, listed, 2, &count));
    assert_int_equal(count, 3);
    assert_true(listed[0].value == made[2].value && listed[1].value == made[1].value);
    assert_ok(world, CN(body_get_joints)(world, spoke, listed, 3, &count));
    assert_int_equal(count, 2);
    assert_true(listed[0].value == made[2].value && listed[1].value == made[0].value);
    CN(world_destroy)(world);
}

static void removing_a_body_removes_its_joints_and_drops_what_hung_from_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Mounted upper = make_pendulum(world), bystander = make_pendulum(world);
    BodyId lower = add_weight(world, at(0, -2), 1, 1);
    JointId link = add_axle(world, upper.body, lower);
    run_until_asleep(world);
    assert_ok(world, CN(body_remove)(world, upper.body, CN_WAKE));
    assert_false(CN(joint_exists)(world, upper.joint) || CN(joint_exists)(world, link));
    assert_int_equal(info_of(world).joint_count, 1);
    assert_true(is_asleep(world, bystander.body));
    run_steps(world, 30);
    assert_vec_near(velocity_of(world, lower), xy(0, -GRAVITY / 2), 1e-3);
    assert_invariants(world);
    CN(world_destroy)(world);
}

static void changing_the_kind_of_a_body_keeps_its_joints(void **state) {
    (void)state;
    const cn_body_kind kinds[] = {CN_STATIC, CN_DYNAMIC, CN_KINEMATIC, CN_STATIC, CN_KINEMATIC, CN_DYNAMIC};
    World *world = make_sleepless_world();
    Mounted upper = make_pendulum(world);
    JointId link = add_axle(world, upper.body, add_weight(world, at(0, -2), 1, 1));
    for (size_t i = 0; i < COUNT_OF(kinds); ++i) {
        EDIT_BODY(world, upper.body, kind, kinds[i], CN_WAKE);
        assert_vec_near(state_after(upper, 30).force, xy(0, kinds[i] == CN_DYNAMIC ? 3 * GRAVITY : 0), 0.1);
        assert_vec_near(joint_state_of(world, link).force, xy(0, GRAVITY), 0.05);
        assert_invariants(world);
    }
    CN(world_destroy)(world);
}

static void a_declared_joint_capacity_is_kept_and_a_removal_makes_room(void **state) {
    (void)state;
    WorldDef def = CN(world_defaults)();
    def.joint_capacity = 1;
    Mounted bob = make_pendulum(make_world(&def));
    JointDef second = joint_between(CN_JOINT_FIXED, THE_WORLD, bob.body);
    assert_refused(bob.world, CN(joint_create)(bob.world, &second, CN_WAKE, NULL), CN_CAPACITY_EXCEEDED,
                   "joint_capacity");
    assert_ok(bob.world, CN(joint_remove)(bob.world, bob.joint, CN_WAKE));
    add_joint(bob.world, second);
    assert_false(CN(joint_exists)(bob.world, bob.joint));
    CN(world_destroy)(bob.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_change_keeps_the_id_the_angle_and_the_motion),
        cmocka_unit_test(an_equal_value_wakes_nothing_and_a_real_change_wakes_both_ends),
        cmocka_unit_test(a_game_may_set_the_same_values_in_every_tick_and_change_no_result),
        cmocka_unit_test(a_disabled_joint_exerts_nothing_until_it_is_enabled),
        cmocka_unit_test(a_new_end_is_taken_as_it_stands_and_the_old_one_is_let_go),
        cmocka_unit_test(joints_are_found_by_key_and_listed_in_key_order),
        cmocka_unit_test(removing_a_body_removes_its_joints_and_drops_what_hung_from_it),
        cmocka_unit_test(changing_the_kind_of_a_body_keeps_its_joints),
        cmocka_unit_test(a_declared_joint_capacity_is_kept_and_a_removal_makes_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
