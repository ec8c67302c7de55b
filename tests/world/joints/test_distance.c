// Rods, ropes and springs between two anchors.
#include "support/joints.h"

static Mounted hang(JointDef def, Pos position) {
    return mount(make_sleepless_world(), weight_at(position, 2, 0.1f), def);
}

// Let go from level, it pulls with 3 m g at the bottom, and rises level again.
static void a_rod_takes_its_length_from_the_bodies_and_swings_without_loss(void **state) {
    (void)state;
    Mounted bob = hang(CN(joint_defaults)(CN_JOINT_DISTANCE), at(2, 0));
    assert_near(state_after(bob, 0).length, 2, 1e-6);
    float tension = 0;
    for (int tick = 0; tick < 600; ++tick) {
        JointState swinging = state_after(bob, 1);
        tension = fmaxf(tension, vec_length(swinging.force));
        assert_near(swinging.travel, 2, 1e-3);
        assert_near(energy_of(bob.world, bob.body) / (2 * GRAVITY * 2), 0, 0.01);
    }
    assert_near(tension / (2 * GRAVITY), 3, 0.03);
    CN(world_destroy)(bob.world);
}

static void a_rod_pushes_as_well_as_pulls_and_takes_a_new_length(void **state) {
    (void)state;
    Mounted prop = hang(CN(joint_defaults)(CN_JOINT_DISTANCE), at(0, 2));
    assert_vec_near(state_after(prop, 30).force, xy(0, 2 * GRAVITY), 0.02);
    EDIT_JOINT(prop.world, prop.joint, length, 3);
    assert_pos_near(state_after(prop, 60).anchor_b, at(0, 3), 1e-3);
    CN(world_destroy)(prop.world);
}

// It falls freely from (0.6, 0) to (0.6, -0.8), and there loses the part of its speed that is along the rope.
static void a_slack_rope_snaps_taut_and_takes_only_the_speed_along_it(void **state) {
    (void)state;
    JointDef def = CN(joint_defaults)(CN_JOINT_DISTANCE);
    def.limits = range(0, 1);
    Mounted bob = hang(def, at(0.6, 0));
    assert_vec_near(state_after(bob, 20).force, xy(0, 0), 0);
    assert_near(state_after(bob, 20).travel, 1, 1e-3);
    assert_near(energy_of(bob.world, bob.body) / (2 * GRAVITY), -0.8 + 0.8 * 0.6 * 0.6, 0.01);
    CN(world_destroy)(bob.world);
}

static void a_rope_whose_anchors_start_together_pays_out(void **state) {
    (void)state;
    JointDef def = CN(joint_defaults)(CN_JOINT_DISTANCE);
    def.limits = range(0, 1);
    Mounted bob = hang(def, at(0, 0));
    assert_pos_near(state_after(bob, 60).anchor_b, at(0, -1), 1e-3);
    CN(world_destroy)(bob.world);
}

static void a_spring_of_no_length_sags_by_its_load_over_its_stiffness(void **state) {
    (void)state;
    JointDef def = CN(joint_defaults)(CN_JOINT_SPRING);
    def.length = 0;
    def.spring = (cn_spring){.stiffness = 100, .damping = 20};
    Mounted bob = hang(def, at(0, 0));
    assert_pos_near(state_after(bob, 180).anchor_b, at(0, -2 * GRAVITY / 100), 1e-3);
    CN(world_destroy)(bob.world);
}

// The reduced mass of 3 kg and 6 kg is 2 kg.
static void a_spring_between_free_bodies_swings_their_reduced_mass(void **state) {
    (void)state;
    const cn_spring springs[] = {{.stiffness = 200}, {.frequency = (float)(10 / FULL_TURN)}};
    for (size_t i = 0; i < COUNT_OF(springs); ++i) {
        World *world = make_empty_space();
        JointDef def = joint_between(CN_JOINT_SPRING, add_weight(world, at(0, 0), 3, 1), THE_WORLD);
        def.spring = springs[i];
        def.length = 2;
        Mounted pair = mount(world, weight_at(at(1.5, 2), 6, 1), def);
        Stopwatch stopwatch = {0};
        while (stopwatch.ticks < 180)
            watch(&stopwatch, state_after(pair, 1).travel - 2);
        assert_near(period_of(&stopwatch), FULL_TURN / 10, 1e-3);
        CN(world_destroy)(world);
    }
}

static void a_winch_raises_and_lowers_a_load_under_its_weight_alone(void **state) {
    (void)state;
    JointDef def = joint_between(CN_JOINT_DISTANCE, THE_WORLD, THE_WORLD);
    Mounted load = mount(make_world(NULL), weight_at(at(0, -10), 500, 80), def);
    for (int speed = -1; speed <= 1; speed += 2) {
        EDIT_JOINT(load.world, load.joint, motor, cn_velocity_motor((float)speed, 1e4f));
        run_steps(load.world, 30);
        for (int tick = 0; tick < 60; ++tick) {
            assert_near(state_after(load, 1).force.y, 500 * GRAVITY, 5);
            assert_vec_near(velocity_of(load.world, load.body), xy(0, -(float)speed), 1e-3);
        }
    }
    CN(world_destroy)(load.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rod_takes_its_length_from_the_bodies_and_swings_without_loss),
        cmocka_unit_test(a_rod_pushes_as_well_as_pulls_and_takes_a_new_length),
        cmocka_unit_test(a_slack_rope_snaps_taut_and_takes_only_the_speed_along_it),
        cmocka_unit_test(a_rope_whose_anchors_start_together_pays_out),
        cmocka_unit_test(a_spring_of_no_length_sags_by_its_load_over_its_stiffness),
        cmocka_unit_test(a_spring_between_free_bodies_swings_their_reduced_mass),
        cmocka_unit_test(a_winch_raises_and_lowers_a_load_under_its_weight_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
