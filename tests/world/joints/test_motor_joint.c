// The motor joint, which drives one body's velocity against another's.
#include "support/joints.h"

static JointDef motor_joint(BodyId a, Vec linear, float angular) {
    JointDef def = joint_between(CN_JOINT_MOTOR, a, THE_WORLD);
    def.linear_velocity = linear;
    def.angular_velocity = about_z(angular);
    return def;
}

static void it_accelerates_at_its_caps_and_then_keeps_its_velocities(void **state) {
    (void)state;
    JointDef def = motor_joint(THE_WORLD, xy(6, -8), 3);
    def.max_force = 10;
    def.max_torque = 1;
    for (uint32_t substeps = 1; substeps <= 16; substeps *= 4) {
        Mounted driven = mount(make_empty_space(), weight_at(at(1, 2), 2, 0.5f), def);
        EDIT_WORLD(driven.world, substeps, substeps, CN_WAKE);
        run_steps(driven.world, 60);
        assert_vec_near(velocity_of(driven.world, driven.body), xy(3, -4), 1e-3);
        assert_spin_near(spin_of(driven.world, driven.body), about_z(2), 1e-3);
        run_steps(driven.world, 90);
        assert_vec_near(velocity_of(driven.world, driven.body), def.linear_velocity, 1e-3);
        assert_spin_near(spin_of(driven.world, driven.body), def.angular_velocity, 1e-3);
        CN(world_destroy)(driven.world);
    }
}

static void its_velocity_is_against_a_and_in_the_frame_of_a(void **state) {
    (void)state;
    World *world = make_sleepless_world();
    BodyDef carrier = body_at(CN_KINEMATIC, at(0, 0));
    carrier.rotation = turned(90 * DEGREE);
    carrier.linear_velocity = xy(1, 0);
    Mounted driven = mount(world, weight_at(at(0, 0), 2, 1), motor_joint(add_bare(world, carrier), xy(2, 0), 0));
    assert_vec_near(state_after(driven, 60).force, xy(0, 2 * GRAVITY), 0.01);
    assert_pos_near(position_of(world, driven.body), at(1, 2), 1e-3);
    CN(world_destroy)(world);
}

// It stops in v^2 / 2a, on a straight line.
static void at_rest_it_is_friction_that_is_the_same_in_every_direction(void **state) {
    (void)state;
    JointDef def = motor_joint(THE_WORLD, xy(0, 0), 0);
    def.max_force = 10;
    BodyDef puck = weight_at(at(0, 0), 2, 1);
    puck.linear_velocity = xy(-4, 3);
    Mounted slid = mount(make_empty_space(), puck, def);
    EDIT_WORLD(slid.world, sleep, true, CN_WAKE);
    run_until_asleep(slid.world);
    assert_pos_near(position_of(slid.world, slid.body), at(-2, 1.5), 0.015);
    CN(world_destroy)(slid.world);
}

static void a_cap_of_zero_leaves_that_part_free(void **state) {
    (void)state;
    JointDef def = motor_joint(THE_WORLD, xy(5, 5), 2);
    def.max_force = 0;
    Mounted falling = mount(make_world(NULL), weight_at(at(0, 0), 2, 1), def);
    run_steps(falling.world, 60);
    assert_vec_near(velocity_of(falling.world, falling.body), xy(0, -GRAVITY), 1e-3);
    assert_spin_near(spin_of(falling.world, falling.body), about_z(2), 1e-3);
    CN(world_destroy)(falling.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_accelerates_at_its_caps_and_then_keeps_its_velocities),
        cmocka_unit_test(its_velocity_is_against_a_and_in_the_frame_of_a),
        cmocka_unit_test(at_rest_it_is_friction_that_is_the_same_in_every_direction),
        cmocka_unit_test(a_cap_of_zero_leaves_that_part_free),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
