// Whether joined bodies collide.
#include "support/joints.h"

typedef struct Perch {
    World *world;
    BodyId shelf, box;
} Perch;

// A box asleep on a static shelf.
static Perch make_perch(void) {
    World *world = make_world(NULL);
    Perch perch = {world, add_static(world, block(2, 0.1f), at(0, -0.1)), add_dynamic(world, cube(0.5f), at(0, 0.5))};
    run_until_asleep(world);
    return perch;
}

// Puts the box just above the shelf, and lets it go.
static bool is_held_up(Perch perch) {
    teleport(perch.world, perch.box, at(0, 0.51), CN_WAKE);
    set_velocity(perch.world, perch.box, xy(0, 0), STILL);
    run_steps(perch.world, 15);
    return position_of(perch.world, perch.box).y > 0.5 - SLOP;
}

// It has no spring, so it does nothing but filter.
static JointId add_slack_joint(World *world, BodyId a, BodyId b, bool collide) {
    JointDef def = joint_between(CN_JOINT_SPRING, a, b);
    def.collide_connected = collide;
    return add_joint(world, def);
}

static void a_filter_lets_a_sleeping_body_fall_freely_through_its_partner_alone(void **state) {
    (void)state;
    Perch perch = make_perch();
    add_static(perch.world, block(2, 0.1f), at(0, -3.1));
    add_joint(perch.world, joint_between(CN_JOINT_FILTER, perch.box, perch.shelf));
    run_steps(perch.world, 30);
    assert_vec_near(velocity_of(perch.world, perch.box), xy(0, -GRAVITY / 2), 1e-3);
    run_until_asleep(perch.world);
    assert_pos_near(position_of(perch.world, perch.box), at(0, -2.5), SLOP);
    CN(world_destroy)(perch.world);
}

static void any_one_enabled_joint_of_several_suppresses_collision(void **state) {
    (void)state;
    Perch perch = make_perch();
    JointId first = add_slack_joint(perch.world, perch.shelf, perch.box, true);
    assert_true(is_held_up(perch));
    JointId second = add_slack_joint(perch.world, perch.box, perch.shelf, false);
    assert_false(is_held_up(perch));
    EDIT_JOINT(perch.world, first, collide_connected, false);
    EDIT_JOINT(perch.world, second, enabled, false);
    assert_false(is_held_up(perch));
    EDIT_JOINT(perch.world, first, collide_connected, true);
    assert_true(is_held_up(perch));
    EDIT_JOINT(perch.world, second, enabled, true);
    assert_false(is_held_up(perch));
    EDIT_JOINT(perch.world, second, body_b, THE_WORLD);
    assert_true(is_held_up(perch));
    CN(world_destroy)(perch.world);
}

static void overlapping_sleepers_part_when_their_joint_is_disabled_or_removed(void **state) {
    (void)state;
    for (int removes = 0; removes < 2; ++removes) {
        World *world = make_empty_space();
        EDIT_WORLD(world, sleep, true, CN_WAKE);
        BodyId a = add_dynamic(world, ball(0.5f), at(0, 0)), b = add_dynamic(world, ball(0.5f), at(0.6, 0));
        JointId joint = add_axle(world, a, b);
        run_until_asleep(world);
        assert_pos_near(position_of(world, b), at(0.6, 0), 1e-6);
        if (removes)
            assert_ok(world, CN(joint_remove)(world, joint, CN_WAKE));
        else
            EDIT_JOINT(world, joint, enabled, false);
        run_steps(world, 60);
        assert_true(position_of(world, b).x - position_of(world, a).x > 1 - 2 * SLOP);
        CN(world_destroy)(world);
    }
}

static void a_sweep_passes_through_what_a_joint_filters_and_nothing_else(void **state) {
    (void)state;
    for (int collide = 0; collide < 2; ++collide) {
        World *world = make_empty_space();
        BodyId near_wall = add_static(world, block(0.05f, 2), at(10, 0)),
               bullet = add_dynamic(world, ball(0.05f), at(0, 0));
        add_static(world, block(0.05f, 2), at(11, 0));
        add_slack_joint(world, near_wall, bullet, collide);
        set_velocity(world, bullet, xy(400, 0), STILL);
        run_steps(world, 10);
        assert_near(position_of(world, bullet).x, collide ? 9.9 : 10.9, 2 * SLOP);
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_filter_lets_a_sleeping_body_fall_freely_through_its_partner_alone),
        cmocka_unit_test(any_one_enabled_joint_of_several_suppresses_collision),
        cmocka_unit_test(overlapping_sleepers_part_when_their_joint_is_disabled_or_removed),
        cmocka_unit_test(a_sweep_passes_through_what_a_joint_filters_and_nothing_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
