// Hinges: pendulums, rotors, and angles beyond half a turn.
#include "support/joints.h"

static Mounted mount_rotor(JointDef def) { return mount(make_empty_space(), weight_at(at(0, 0), 3, 0.5f), def); }
static JointDef hinge(void) { return joint_between(CN_JOINT_HINGE, THE_WORLD, THE_WORLD); }

// The exact period is 2 pi sqrt(I / m g d) over the arithmetic-geometric mean of 1 and cos(amplitude / 2).
static void a_pendulum_has_the_exact_period_at_any_amplitude(void **state) {
    (void)state;
    for (int degrees = 10; degrees <= 150; degrees += 70) {
        float amplitude = (float)degrees * DEGREE;
        World *world = make_sleepless_world();
        BodyId bob = add_weight(world, at(sinf(amplitude), -cosf(amplitude)), 2, 0.5f);
        JointId joint = add_joint(world, joint_at(world, CN_JOINT_HINGE, THE_WORLD, bob, at(0, 0)));
        Stopwatch stopwatch = {0};
        while (stopwatch.ticks < 600) {
            run_steps(world, 1);
            watch(&stopwatch, joint_state_of(world, joint).angle + amplitude);
        }
        double mean = 1, root = cosf(amplitude / 2);
        for (int i = 0; i < 5; ++i) {
            double product = mean * root;
            mean = (mean + root) / 2;
            root = sqrt(product);
        }
        assert_near(period_of(&stopwatch) * mean / (FULL_TURN * sqrt((0.5 + 2) / (2 * GRAVITY))), 1, 3e-3);
        CN(world_destroy)(world);
    }
}

static void limits_may_lie_anywhere_on_the_circle(void **state) {
    (void)state;
    const cn_limits ranges[] = {{0, 270}, {-270, 0}, {170, 190}, {-30, 700}, {-400, -380}};
    for (size_t i = 0; i < COUNT_OF(ranges); ++i) {
        JointDef def = hinge();
        def.limits = range(ranges[i].low * DEGREE, ranges[i].high * DEGREE);
        def.motor = cn_velocity_motor(10, 100);
        Mounted rotor = mount_rotor(def);
        assert_near(state_after(rotor, 180).angle / DEGREE, ranges[i].high, 0.05);
        assert_near(angle_between(rotation_of(rotor.world, rotor.body), turned(def.limits.high)), 0, 1e-3);
        EDIT_JOINT(rotor.world, rotor.joint, motor.velocity, -10);
        assert_near(state_after(rotor, 120).angle / DEGREE, ranges[i].low, 0.05);
        CN(world_destroy)(rotor.world);
    }
}

static void a_door_made_ajar_beyond_half_a_turn_is_within_its_limits(void **state) {
    (void)state;
    JointDef def = hinge();
    def.limits = range(0, 270 * DEGREE);
    def.has_frame_b = true;
    BodyDef door = weight_at(at(0, 0), 3, 0.5f);
    door.rotation = turned(-110 * DEGREE);
    Mounted ajar = mount(make_empty_space(), door, def);
    assert_near(state_after(ajar, 30).angle / DEGREE, 250, 0.01);
    CN(world_destroy)(ajar.world);
}

static void targets_of_135_degrees_and_of_whole_turns_are_reached(void **state) {
    (void)state;
    const float targets[] = {135, 3 * 360, -200};
    Mounted rotor = mount_rotor(hinge());
    for (size_t i = 0; i < COUNT_OF(targets); ++i) {
        EDIT_JOINT(rotor.world, rotor.joint, motor, cn_position_motor(targets[i] * DEGREE, 50));
        assert_near(state_after(rotor, 120).angle / DEGREE, targets[i], 0.01);
    }
    CN(world_destroy)(rotor.world);
}

static void whole_turns_are_counted_at_over_half_a_turn_a_tick(void **state) {
    (void)state;
    Mounted rotor = mount_rotor(hinge());
    set_velocity(rotor.world, rotor.body, xy(0, 0), about_z(-195));
    assert_near(state_after(rotor, 120).angle, -390, 0.01);
    CN(world_destroy)(rotor.world);
}

static Mounted mount_unbalanced(float speed) {
    BodyDef def = weight_at(at(0, 0), 3, 0.1f);
    def.has_centre = true;
    def.centre = xy(0.1f, 0);
    def.linear_velocity = xy(0, 0.1f * speed);
    def.angular_velocity = about_z(speed);
    return mount(make_empty_space(), def, hinge());
}

// The bearing pulls the mass centre inward with m w^2 r.
static void an_unbalanced_rotor_keeps_its_speed_and_loads_its_bearing(void **state) {
    (void)state;
    for (int speed = 5; speed <= 35; speed += 15) {
        Mounted rotor = mount_unbalanced((float)speed);
        JointState spun = state_after(rotor, 300);
        assert_near(spun.angular_speed, speed, 0.01 * speed);
        assert_pos_near(position_of(rotor.world, rotor.body), at(0, 0), 1e-3);
        // The report is the mean of a force that turns through this angle.
        double sweep = speed * TICK, mean = sin(sweep / 2) / (sweep / 2);
        assert_near(vec_length(spun.force) / (3 * speed * speed * 0.1 * mean), 1, 0.02);
        CN(world_destroy)(rotor.world);
    }
}

static void an_unbalanced_rotor_gains_no_speed_however_fast_it_is(void **state) {
    (void)state;
    for (int speed = 45; speed <= 180; speed *= 2) {
        Mounted rotor = mount_unbalanced((float)speed);
        assert_between(state_after(rotor, 300).angular_speed, 0, speed);
        CN(world_destroy)(rotor.world);
    }
}

// The bob's own moment is a thirtieth of that about the pivot.
static void a_small_bob_keeps_whirling_on_a_long_arm(void **state) {
    (void)state;
    for (cn_joint_type type = CN_JOINT_POINT; type <= CN_JOINT_HINGE; ++type) {
        World *world = make_empty_space();
        BodyDef bob = weight_at(at(1, 0), 3, 0.1f);
        bob.linear_velocity = xy(0, 20);
        bob.angular_velocity = about_z(20);
        BodyId body = add_bare(world, bob);
        JointId joint = add_joint(world, joint_at(world, type, THE_WORLD, body, at(0, 0)));
        run_steps(world, 300);
        assert_near(vec_length(velocity_of(world, body)), 20, 0.1);
        assert_near(gap_of(world, joint), 0, 1e-3);
        CN(world_destroy)(world);
    }
}

// The motor sees the moment about the pivot, m r^2, which is 100,000 times the bob's own.
static void a_motor_swings_and_holds_a_small_bob_on_a_long_arm(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId bob = add_weight(world, at(3, 0), 1, 9e-5f);
    JointDef def = joint_at(world, CN_JOINT_HINGE, THE_WORLD, bob, at(0, 0));
    def.motor = cn_velocity_motor(2, 9);
    Mounted arm = {world, bob, add_joint(world, def)};
    assert_near(state_after(arm, 60).angular_speed, 1, 0.01);
    assert_near(state_after(arm, 90).angular_speed, 2, 0.01);
    assert_near(gap_of(world, arm.joint), 0, 1e-3);

    EDIT_WORLD(world, gravity, xy(0, -GRAVITY), CN_WAKE);
    EDIT_JOINT(world, arm.joint, motor, cn_position_motor(0, 200));
    assert_near(z_of(state_after(arm, 180).torque), 3 * GRAVITY, 0.3);
    assert_pos_near(position_of(world, bob), at(3, 0), 5e-3);
    CN(world_destroy)(world);
}

// The two take shares of the motor's speed that leave no angular momentum.
static void a_motor_turns_its_own_base_the_other_way(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId base = add_weight(world, at(0, 0), 1, 3), rotor = add_weight(world, at(0, 0), 1, 1);
    JointId joint = add_axle(world, base, rotor);
    EDIT_JOINT(world, joint, motor, cn_velocity_motor(8, 20));
    run_steps(world, 60);
    assert_spin_near(spin_of(world, base), about_z(-2), 1e-3);
    assert_spin_near(spin_of(world, rotor), about_z(6), 1e-3);
    CN(world_destroy)(world);
}

static void a_hinge_that_is_moved_between_steps_takes_the_turn_that_is_within_its_limits(void **state) {
    (void)state;
    for (int disabled = 0; disabled < 2; ++disabled) {
        JointDef def = hinge();
        def.limits = range(0, 270 * DEGREE);
        Mounted rotor = mount_rotor(def);
        EDIT_JOINT(rotor.world, rotor.joint, enabled, !disabled);
        assert_ok(rotor.world, CN(body_teleport)(rotor.world, rotor.body, position_of(rotor.world, rotor.body),
                                                 turned(200 * DEGREE), CN_WAKE));
        EDIT_JOINT(rotor.world, rotor.joint, enabled, true);
        assert_near(state_after(rotor, 30).angle / DEGREE, 200, 0.05);
        CN(world_destroy)(rotor.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_has_the_exact_period_at_any_amplitude),
        cmocka_unit_test(limits_may_lie_anywhere_on_the_circle),
        cmocka_unit_test(a_door_made_ajar_beyond_half_a_turn_is_within_its_limits),
        cmocka_unit_test(targets_of_135_degrees_and_of_whole_turns_are_reached),
        cmocka_unit_test(whole_turns_are_counted_at_over_half_a_turn_a_tick),
        cmocka_unit_test(an_unbalanced_rotor_keeps_its_speed_and_loads_its_bearing),
        cmocka_unit_test(an_unbalanced_rotor_gains_no_speed_however_fast_it_is),
        cmocka_unit_test(a_small_bob_keeps_whirling_on_a_long_arm),
        cmocka_unit_test(a_motor_swings_and_holds_a_small_bob_on_a_long_arm),
        cmocka_unit_test(a_motor_turns_its_own_base_the_other_way),
        cmocka_unit_test(a_hinge_that_is_moved_between_steps_takes_the_turn_that_is_within_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
