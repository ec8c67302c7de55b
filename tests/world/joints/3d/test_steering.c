// A wheel's steering, about Y, while it spins about Z.
#include "support/joints.h"

static Mounted mount_wheel(float speed, cn_motor steering, cn_limits limits) {
    JointDef def = joint_between(CN_JOINT_WHEEL, THE_WORLD, THE_WORLD);
    def.spring = (cn_spring){.frequency = 2, .damping_ratio = 0.7f};
    def.motor = cn_velocity_motor(speed, 500);
    def.steering = steering;
    def.steering_limits = limits;
    BodyDef disc = weight_at(at(0, 0), 20, 0.5f);
    disc.inertia.zz = 1;
    return mount(make_sleepless_world(), disc, def);
}

static void assert_steered(Mounted wheel, float angle, float speed) {
    Vec axle = {sinf(angle), 0, cosf(angle)};
    JointState now = state_after(wheel, 0);
    assert_near(now.steering, angle, 2e-3);
    assert_near(now.angular_speed, speed, 0.01);
    assert_vec_near(rot_apply(rotation_of(wheel.world, wheel.body), (Vec){0, 0, 1}), axle, 2e-3);
    assert_spin_near(spin_of(wheel.world, wheel.body), vec_scale(axle, speed), 0.01 + 2e-3 * speed);
}

static void a_wheel_steers_to_its_target_and_no_farther_than_its_limits_at_any_spin(void **state) {
    (void)state;
    for (int i = 0; i <= 3; ++i) {
        float speed = 50 * (float)i;
        Mounted wheel = mount_wheel(speed, cn_position_motor(0.4f, 1000), range(-0.6f, 0.6f));
        run_steps(wheel.world, 60);
        assert_steered(wheel, 0.4f, speed);
        EDIT_JOINT(wheel.world, wheel.joint, steering, cn_position_motor(-2, NO_CAP));
        run_steps(wheel.world, 60);
        assert_steered(wheel, -0.6f, speed);
        CN(world_destroy)(wheel.world);
    }
}

static void a_wheel_steers_only_if_it_has_a_steering_motor_or_limits(void **state) {
    (void)state;
    for (int castor = 0; castor < 2; ++castor) {
        float limit = castor ? 0.5f : CN_INFINITY;
        Mounted wheel = mount_wheel(20, CN(joint_defaults)(CN_JOINT_WHEEL).steering, range(-limit, limit));
        EDIT_BODY(wheel.world, wheel.body, lasting_torque, xy(0, 10), CN_WAKE);
        run_steps(wheel.world, 60);
        assert_steered(wheel, castor ? 0.5f : 0, 20);
        CN(world_destroy)(wheel.world);
    }
}

// Turning an angular momentum I w at a rate p takes a torque of I w p.
static void steering_a_spinning_wheel_takes_the_gyroscopic_torque(void **state) {
    (void)state;
    Mounted wheel = mount_wheel(25, cn_velocity_motor(0, NO_CAP), range(-3, 3));
    run_steps(wheel.world, 30);
    EDIT_JOINT(wheel.world, wheel.joint, steering.velocity, 1);
    JointState end = state_after(wheel, 120);
    assert_near(end.steering, 2, 0.01);
    assert_spin_near(end.torque, ((Spin){25 * cosf(2), 0, -25 * sinf(2)}), 0.75);
    CN(world_destroy)(wheel.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wheel_steers_to_its_target_and_no_farther_than_its_limits_at_any_spin),
        cmocka_unit_test(a_wheel_steers_only_if_it_has_a_steering_motor_or_limits),
        cmocka_unit_test(steering_a_spinning_wheel_takes_the_gyroscopic_torque),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
