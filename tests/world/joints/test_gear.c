// Gears, and racks and pinions.
#include "support/joints.h"

typedef struct Train {
    World *world;
    BodyId wheels[2];
    JointId axles[2], gear;
} Train;

// Wheels with moments of 0.5 and 9 on a base, at the origin and at `x`.
static Train make_train(World *world, BodyId base, double x, float ratio) {
    Train train = {.world = world, .wheels = {add_weight(world, at(0, 0), 4, 0.5f), add_weight(world, at(x, 0), 8, 9)}};
    for (int i = 0; i < 2; ++i)
        train.axles[i] = add_axle(world, base, train.wheels[i]);
    JointDef def = joint_between(CN_JOINT_GEAR, train.wheels[0], train.wheels[1]);
    def.ratio = ratio;
    train.gear = add_joint(world, def);
    return train;
}

static double angle_of(Train train, int wheel) { return joint_state_of(train.world, train.axles[wheel]).angle; }
static void drive(Train train, int wheel, cn_motor motor) { EDIT_JOINT(train.world, train.axles[wheel], motor, motor); }

static void a_loaded_gear_of_three_to_one_does_not_drift_in_a_thousand_turns(void **state) {
    (void)state;
    for (int apart = 0; apart <= 2; apart += 2) {
        Train train = make_train(make_world(NULL), THE_WORLD, apart, 3);
        drive(train, 0, cn_velocity_motor(150, 500));
        drive(train, 1, cn_velocity_motor(0, 20));
        run_steps(train.world, 2600);
        assert_true(angle_of(train, 0) > 1000 * FULL_TURN);
        assert_near(angle_of(train, 0) + 3 * angle_of(train, 1), 0, 0.01);
        assert_near(joint_state_of(train.world, train.gear).travel, 0, 0.01);
        CN(world_destroy)(train.world);
    }
}

// The small wheel feels a moment of 0.5 + 9 / 3^2.
static void inertia_passes_through_by_the_square_of_the_ratio_whatever_its_sign(void **state) {
    (void)state;
    for (int ratio = -3; ratio <= 3; ratio += 6) {
        Train train = make_train(make_empty_space(), THE_WORLD, 2, (float)ratio);
        drive(train, 0, cn_velocity_motor(100, 9));
        run_steps(train.world, 60);
        assert_spin_near(spin_of(train.world, train.wheels[0]), about_z(6), 0.02);
        assert_spin_near(spin_of(train.world, train.wheels[1]), about_z(-6.0f / (float)ratio), 0.01);
        CN(world_destroy)(train.world);
    }
}

// The pitch radii are 0.5 and 1.5, so 6 N m is 12 N at the teeth and 18 N m on the large wheel.
static void the_teeth_multiply_torque_and_push_the_shafts_sideways(void **state) {
    (void)state;
    Train train = make_train(make_empty_space(), THE_WORLD, 2, 3);
    drive(train, 0, cn_velocity_motor(100, 6));
    drive(train, 1, cn_position_motor(0, NO_CAP));
    run_steps(train.world, 60);
    JointState teeth = joint_state_of(train.world, train.gear);
    assert_spin_near(teeth.torque, about_z(-18), 0.05);
    assert_vec_near(teeth.force, xy(0, 12), 0.05);
    CN(world_destroy)(train.world);
}

static void gears_on_a_turning_chassis_keep_their_ratio_against_it(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId chassis = add_weight(world, at(1, 0), 50, 100);
    JointId pivot = add_axle(world, THE_WORLD, chassis);
    EDIT_JOINT(world, pivot, motor, cn_velocity_motor(2, 500));
    Train train = make_train(world, chassis, 2, 3);
    drive(train, 0, cn_velocity_motor(9, 100));
    run_steps(world, 300);
    assert_near(angle_of(train, 0) + 3 * angle_of(train, 1), 0, 0.01);
    assert_spin_near(spin_of(world, train.wheels[1]), about_z(2 - 9.0f / 3), 0.01);
    CN(world_destroy)(world);
}

static void a_new_ratio_starts_from_where_the_wheels_are(void **state) {
    (void)state;
    Train train = make_train(make_empty_space(), THE_WORLD, 2, 3);
    drive(train, 0, cn_position_motor(12, 200));
    run_steps(train.world, 120);
    EDIT_JOINT(train.world, train.gear, ratio, 2);
    drive(train, 0, cn_position_motor(14, 200));
    run_steps(train.world, 120);
    assert_near(angle_of(train, 1), -12.0 / 3 - 2.0 / 2, 2e-3);
    CN(world_destroy)(train.world);
}

// The rack stands on the right of the pinion, and falls at m g / (m + I / r^2) = g / 5.
static void a_rack_falls_against_its_pinion_and_is_wound_back_without_drift(void **state) {
    (void)state;
    World *world = make_sleepless_world();
    BodyId pinion = add_weight(world, at(0, 0), 4, 2), rack = add_weight(world, at(0.5, 0), 2, 1);
    JointDef rail = joint_at(world, CN_JOINT_SLIDER, THE_WORLD, rack, at(0.5, 0));
    JointDef teeth = joint_between(CN_JOINT_RACK, pinion, rack);
    rail.axis = xy(0, 1);
    teeth.ratio = 0.5f;
    JointId axle = add_axle(world, THE_WORLD, pinion);
    add_joint(world, rail);
    add_joint(world, teeth);
    run_steps(world, 120);
    assert_vec_near(velocity_of(world, rack), xy(0, -2 * GRAVITY / 5), 0.01);
    assert_spin_near(spin_of(world, pinion), about_z(-4 * GRAVITY / 5), 0.02);
    EDIT_JOINT(world, axle, motor, cn_position_motor(20, 200));
    run_steps(world, 300);
    assert_pos_near(position_of(world, rack), at(0.5, 10), SLOP);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_gear_of_three_to_one_does_not_drift_in_a_thousand_turns),
        cmocka_unit_test(inertia_passes_through_by_the_square_of_the_ratio_whatever_its_sign),
        cmocka_unit_test(the_teeth_multiply_torque_and_push_the_shafts_sideways),
        cmocka_unit_test(gears_on_a_turning_chassis_keep_their_ratio_against_it),
        cmocka_unit_test(a_new_ratio_starts_from_where_the_wheels_are),
        cmocka_unit_test(a_rack_falls_against_its_pinion_and_is_wound_back_without_drift),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
