// Fixed joints, rigid and sprung.
#include "support/joints.h"

static JointDef sprung_joint(void) {
    JointDef def = CN(joint_defaults)(CN_JOINT_FIXED);
    def.has_linear_spring = def.has_angular_spring = true;
    def.linear_spring = def.angular_spring = (cn_spring){.frequency = 3, .damping_ratio = 1};
    return def;
}

static void a_bracket_holds_a_weight_and_its_moment(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_weight(world, at(2, 0), 10, 1);
    JointId joint = add_joint(world, joint_at(world, CN_JOINT_FIXED, THE_WORLD, body, at(0, 0)));
    run_until_asleep(world);
    assert_pos_near(position_of(world, body), at(2, 0), 1e-3);
    assert_vec_near(joint_state_of(world, joint).force, xy(0, 10 * GRAVITY), 0.1);
    assert_spin_near(joint_state_of(world, joint).torque, about_z(20 * GRAVITY), 0.2);
    CN(world_destroy)(world);
}

// The mass centre is at the origin, and the moment about it is 1 + 1 * 1.5^2 + 2 + 3 * 0.5^2 = 6.
static void a_welded_pair_takes_a_blow_as_one_body(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId a = add_weight(world, at(-1.5, 0), 1, 1), b = add_weight(world, at(0.5, 0), 3, 2);
    add_joint(world, joint_at(world, CN_JOINT_FIXED, a, b, at(0, 1)));
    assert_ok(world, CN(body_add_impulse)(world, a, xy(0, -4), CN_WAKE));
    run_steps(world, 60);
    assert_spin_near(spin_of(world, a), about_z(1), 1e-3);
    assert_spin_near(spin_of(world, b), about_z(1), 1e-3);
    assert_pos_near(position_of(world, b), at(0.5 * cos(1), -1 + 0.5 * sin(1)), 2e-3);
    CN(world_destroy)(world);
}

static void the_linear_and_angular_springs_have_their_own_frequencies(void **state) {
    (void)state;
    JointDef def = sprung_joint();
    def.linear_spring = (cn_spring){.frequency = 2};
    def.angular_spring = (cn_spring){.frequency = 0.8f};
    Mounted held = mount(make_empty_space(), weight_at(at(0, 0), 5, 0.2f), def);
    set_velocity(held.world, held.body, xy(1, 2), about_z(3));
    Stopwatch moving = {0}, turning = {0};
    while (moving.ticks < 240) {
        run_steps(held.world, 1);
        watch(&moving, position_of(held.world, held.body).y);
        watch(&turning, z_of(spin_of(held.world, held.body)));
    }
    assert_near(period_of(&moving), 1 / 2.0, 1e-3);
    assert_near(period_of(&turning), 1 / 0.8, 1e-3);
    CN(world_destroy)(held.world);
}

static void the_caps_bound_the_length_of_the_force_and_the_torque(void **state) {
    (void)state;
    JointDef def = sprung_joint();
    def.anchor_a = at(30, 40);
    def.target_rotation = turned(3);
    def.max_force = 10;
    def.max_torque = 0.5f;
    for (uint32_t substeps = 1; substeps <= 16; substeps *= 4) {
        Mounted held = mount(make_empty_space(), weight_at(at(0, 0), 2, 1), def);
        EDIT_WORLD(held.world, substeps, substeps, CN_WAKE);
        assert_vec_near(state_after(held, 60).force, xy(6, 8), 0.01);
        assert_vec_near(velocity_of(held.world, held.body), xy(3, 4), 0.01);
        assert_spin_near(spin_of(held.world, held.body), about_z(0.5f), 1e-3);
        CN(world_destroy)(held.world);
    }
}

static void a_body_turns_to_each_target_rotation_about_its_anchor(void **state) {
    (void)state;
    for (int rigid = 0; rigid < 2; ++rigid) {
        Random random = {4};
        JointDef def = rigid ? CN(joint_defaults)(CN_JOINT_FIXED) : sprung_joint();
        def.anchor_b = at(-0.5, 0);
        Mounted held = mount(make_empty_space(), weight_at(at(0.5, 0), 2, 1), def);
        for (int i = 0; i < 5; ++i) {
            Attitude target = random_attitude(&random);
            EDIT_JOINT(held.world, held.joint, target_rotation, target);
            assert_pos_near(state_after(held, 120).anchor_b, at(0, 0), 1e-3);
            assert_near(angle_between(rotation_of(held.world, held.body), target), 0, 1e-3);
        }
        CN(world_destroy)(held.world);
    }
}

static void a_sprung_joint_carries_a_body_by_a_far_corner(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId body = add_weight(world, at(1, 0), 2, 0.05f);
    JointDef def = joint_at(world, CN_JOINT_FIXED, THE_WORLD, body, at(0, 0));
    def.has_linear_spring = def.has_angular_spring = true;
    def.linear_spring = (cn_spring){.stiffness = 200, .damping = 50};
    def.angular_spring = (cn_spring){.stiffness = 2000, .damping = 100};
    Mounted held = {world, body, add_joint(world, def)};
    EDIT_WORLD(world, sleep, false, CN_WAKE);
    assert_pos_near(state_after(held, 240).anchor_b, at(0, -2 * GRAVITY / 200), 1e-3);
    assert_near(angle_between(rotation_of(world, body), turned(-2 * GRAVITY / 2000)), 0, 2e-4);
    CN(world_destroy)(world);
}

static void springs_of_any_stiffness_hold_a_body_on_a_long_lever(void **state) {
    (void)state;
    const float stiffnesses[] = {1e6f, 1e9f, 1e15f};
    for (size_t i = 0; i < COUNT_OF(stiffnesses); ++i) {
        JointDef def = joint_between(CN_JOINT_FIXED, THE_WORLD, THE_WORLD);
        def.anchor_b = at(-2, 0);
        def.has_linear_spring = def.has_angular_spring = true;
        def.linear_spring.stiffness = def.angular_spring.stiffness = stiffnesses[i];
        Mounted held = mount(make_world(NULL), weight_at(at(2, 0), 1, 1.0f / 6), def);
        run_until_asleep(held.world);
        assert_pos_near(position_of(held.world, held.body), at(2, 0), SLOP);
        CN(world_destroy)(held.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bracket_holds_a_weight_and_its_moment),
        cmocka_unit_test(a_welded_pair_takes_a_blow_as_one_body),
        cmocka_unit_test(the_linear_and_angular_springs_have_their_own_frequencies),
        cmocka_unit_test(the_caps_bound_the_length_of_the_force_and_the_torque),
        cmocka_unit_test(a_body_turns_to_each_target_rotation_about_its_anchor),
        cmocka_unit_test(a_sprung_joint_carries_a_body_by_a_far_corner),
        cmocka_unit_test(springs_of_any_stiffness_hold_a_body_on_a_long_lever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
