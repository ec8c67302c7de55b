// How joints link islands, and what keeps them awake. Working motors are tested with the other motors.
#include "support/joints.h"

static Mounted hang_from(World *world, BodyId support, Pos position) {
    BodyId body = add_weight(world, position, 1, 0.1f);
    JointDef def = joint_at(world, CN_JOINT_POINT, support, body, pos_add(position, xy(0, 1)));
    return (Mounted){world, body, add_joint(world, def)};
}

static void wake(Mounted mounted) { assert_ok(mounted.world, CN(body_wake)(mounted.world, mounted.body)); }

static void joined_bodies_sleep_and_wake_together(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Mounted upper = hang_from(world, THE_WORLD, at(0, -1)), lower = hang_from(world, upper.body, at(0, -2));
    EDIT_BODY(world, lower.body, can_sleep, false, CN_WAKE);
    run_steps(world, 90);
    assert_false(is_asleep(world, upper.body));
    EDIT_BODY(world, lower.body, can_sleep, true, CN_WAKE);
    run_until_asleep(world);
    assert_int_equal(info_of(world).awake_joint_count, 0);
    wake(lower);
    assert_int_equal(info_of(world).awake_body_count, 2);
    assert_int_equal(info_of(world).awake_joint_count, 2);
    CN(world_destroy)(world);
}

static void an_anchor_that_is_not_dynamic_does_not_link_what_hangs_from_it(void **state) {
    (void)state;
    for (int i = 0; i < 3; ++i) {
        World *world = make_world(NULL);
        BodyId beam = i == 0 ? THE_WORLD : add_bare(world, body_at(i == 1 ? CN_STATIC : CN_KINEMATIC, at(0, 0)));
        Mounted still = hang_from(world, beam, at(-2, -1)), swinging = hang_from(world, beam, at(2, -1));
        set_velocity(world, swinging.body, xy(3, 0), about_z(3));
        run_steps(world, 90);
        assert_true(is_asleep(world, still.body));
        assert_false(is_asleep(world, swinging.body));
        CN(world_destroy)(world);
    }
}

static void a_filter_or_a_disabled_joint_links_nothing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Mounted left = hang_from(world, THE_WORLD, at(-2, -1)), right = hang_from(world, THE_WORLD, at(2, -1));
    add_joint(world, joint_between(CN_JOINT_FILTER, left.body, right.body));
    JointId rod = add_joint(world, joint_between(CN_JOINT_DISTANCE, left.body, right.body));
    run_until_asleep(world);
    EDIT_JOINT(world, rod, enabled, false);
    run_until_asleep(world);
    wake(left);
    run_steps(world, 1);
    assert_true(is_asleep(world, right.body));
    CN(world_destroy)(world);
}

static void a_moving_kinematic_anchor_wakes_its_load_and_keeps_it_awake_however_slow(void **state) {
    (void)state;
    for (int by_target = 0; by_target < 2; ++by_target) {
        World *world = make_world(NULL);
        BodyId crane = add_bare(world, body_at(CN_KINEMATIC, at(0, 0)));
        Mounted load = hang_from(world, hang_from(world, crane, at(0, -1)).body, at(0, -2));
        run_until_asleep(world);
        Pos start = position_of(world, load.body);
        if (!by_target)
            set_velocity(world, crane, xy(0, 0.003f), STILL);
        for (int tick = 1; tick <= 120; ++tick) {
            if (by_target)
                assert_ok(world, CN(body_set_target)(world, crane, at(0, 0.003 * tick / 60), UPRIGHT));
            run_steps(world, 1);
            assert_false(is_asleep(world, load.body));
        }
        assert_pos_near(position_of(world, load.body), pos_add(start, xy(0, 0.006f)), 1e-4);
        set_velocity(world, crane, xy(0, 0), STILL);
        run_until_asleep(world);
        CN(world_destroy)(world);
    }
}

static void a_sleeper_follows_a_static_anchor_that_is_teleported(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId hook = add_bare(world, body_at(CN_STATIC, at(0, 0)));
    Mounted load = hang_from(world, hook, at(0, -1));
    run_until_asleep(world);
    teleport(world, hook, at(0, 1), CN_WAKE);
    assert_pos_near(state_after(load, 60).anchor_b, at(0, 1), 1e-3);
    CN(world_destroy)(world);
}

static void a_body_does_not_fall_asleep_while_its_joint_is_still_closing(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Mounted load = mount(world, weight_at(at(0, -20), 1, 1), CN(joint_defaults)(CN_JOINT_POINT));
    run_until_asleep(world);
    assert_near(gap_of(world, load.joint), 0, 1e-3);
    CN(world_destroy)(world);
}

static void a_sleeping_pendulum_falls_when_its_joint_is_removed_unless_it_is_let_sleep(void **state) {
    (void)state;
    for (cn_wake how = CN_WAKE; how <= CN_LET_SLEEP; ++how) {
        World *world = make_world(NULL);
        Mounted bob = hang_from(world, THE_WORLD, at(0, -1));
        run_until_asleep(world);
        assert_ok(world, CN(joint_remove)(world, bob.joint, how));
        run_steps(world, 60);
        assert_vec_near(velocity_of(world, bob.body), xy(0, how == CN_WAKE ? -GRAVITY : 0), 1e-3);
        CN(world_destroy)(world);
    }
}

static void a_joint_made_without_waking_wakes_only_a_sleeper_whose_partner_is_awake(void **state) {
    (void)state;
    for (int stirred = 0; stirred < 2; ++stirred) {
        World *world = make_world(NULL);
        Mounted left = hang_from(world, THE_WORLD, at(-2, -1)), right = hang_from(world, THE_WORLD, at(2, -1));
        run_until_asleep(world);
        if (stirred)
            wake(left);
        JointDef rod = joint_between(CN_JOINT_DISTANCE, left.body, right.body);
        assert_ok(world, CN(joint_create)(world, &rod, CN_LET_SLEEP, NULL));
        assert_int_equal(info_of(world).awake_body_count, 2 * stirred);
        wake(right);
        assert_false(is_asleep(world, left.body));
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joined_bodies_sleep_and_wake_together),
        cmocka_unit_test(an_anchor_that_is_not_dynamic_does_not_link_what_hangs_from_it),
        cmocka_unit_test(a_filter_or_a_disabled_joint_links_nothing),
        cmocka_unit_test(a_moving_kinematic_anchor_wakes_its_load_and_keeps_it_awake_however_slow),
        cmocka_unit_test(a_sleeper_follows_a_static_anchor_that_is_teleported),
        cmocka_unit_test(a_body_does_not_fall_asleep_while_its_joint_is_still_closing),
        cmocka_unit_test(a_sleeping_pendulum_falls_when_its_joint_is_removed_unless_it_is_let_sleep),
        cmocka_unit_test(a_joint_made_without_waking_wakes_only_a_sleeper_whose_partner_is_awake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
