// Six-axis joints with several axes at work. Each axis by itself is among the freedoms.
#include "support/joints.h"

static JointDef six_axis(void) { return CN(joint_defaults)(CN_JOINT_SIX_AXIS); }

static void every_axis_is_free_by_default_and_can_be_read(void **state) {
    (void)state;
    BodyDef def = weight_at(at(1, 2), 2, 1);
    def.linear_velocity = xy(3, 0);
    def.angular_velocity = about_z(1);
    Mounted thrown = mount(make_world(NULL), def, six_axis());
    JointState end = state_after(thrown, 60);
    assert_near(end.axes[CN_AXIS_X].position, 4, 1e-4);
    assert_near(end.axes[CN_AXIS_Y].velocity, -GRAVITY, 1e-3);
    assert_near(end.axes[CN_AXIS_ROTATION_Z].position, 1, 1e-4);
    assert_vec_near(end.force, xy(0, 0), 0);
    CN(world_destroy)(thrown.world);
}

// The frame's X points up, and its Y to the left.
static void locks_report_their_impulses_in_the_frame_of_a_and_ignore_motors(void **state) {
    (void)state;
    JointDef def = locked_six_axis(THE_WORLD, THE_WORLD);
    def.frame_a = turned(90 * DEGREE);
    def.anchor_b = at(-2, 0);
    def.axes[CN_AXIS_Y].motor = cn_velocity_motor(5, NO_CAP);
    def.max_force = def.max_torque = 0;
    Mounted held = mount(make_sleepless_world(), weight_at(at(2, 0), 3, 1), def);
    JointState end = state_after(held, 30);
    const double expected[CN_AXIS_COUNT] = {[CN_AXIS_X] = 3 * GRAVITY, [CN_AXIS_ROTATION_Z] = 6 * GRAVITY};
    for (int axis = 0; axis < CN_AXIS_COUNT; ++axis) {
        assert_near(end.axes[axis].impulse, expected[axis] * TICK, 1e-3);
        assert_near(end.axes[axis].position, 0, 1e-3);
    }
    CN(world_destroy)(held.world);
}

static void each_axis_follows_its_own_law_at_once(void **state) {
    (void)state;
    JointDef def = locked_six_axis(THE_WORLD, THE_WORLD);
    def.anchor_b = at(0.3, 0.2);
    def.axes[CN_AXIS_X].locked = def.axes[CN_AXIS_Y].locked = def.axes[CN_AXIS_ROTATION_Z].locked = false;
    def.axes[CN_AXIS_X].motor = cn_velocity_motor(2, 100);
    def.axes[CN_AXIS_X].limits = range(-1, 1.5f);
    def.axes[CN_AXIS_Y].spring = (cn_spring){.stiffness = 200, .damping = 40, .target = 1};
    def.axes[CN_AXIS_ROTATION_Z].motor = cn_position_motor(7, 100);
    Mounted held = mount(make_sleepless_world(), weight_at(at(-0.3, -0.2), 2, 0.5f), def);
    assert_pos_near(state_after(held, 180).anchor_b, at(1.5, 1 - 2 * GRAVITY / 200), 1e-3);
    assert_near(angle_between(rotation_of(held.world, held.body), turned(7)), 0, 1e-3);
    CN(world_destroy)(held.world);
}

static void the_whole_cap_scales_down_what_the_axes_caps_allow(void **state) {
    (void)state;
    const float caps[] = {NO_CAP, 6, 2.5f};
    for (size_t i = 0; i < COUNT_OF(caps); ++i) {
        JointDef def = six_axis();
        def.axes[CN_AXIS_X].motor = cn_velocity_motor(100, 3);
        def.axes[CN_AXIS_Y].motor = cn_velocity_motor(-100, 4);
        def.axes[CN_AXIS_ROTATION_Z].motor = cn_velocity_motor(100, 5);
        def.max_force = def.max_torque = caps[i];
        Mounted driven = mount(make_empty_space(), weight_at(at(0, 0), 1, 10), def);
        float share = fminf(caps[i] / 5, 1);
        assert_near(state_after(driven, 60).axes[CN_AXIS_Y].impulse, -4 * share * TICK, 1e-4);
        assert_vec_near(velocity_of(driven.world, driven.body), xy(3 * share, -4 * share), 1e-3);
        assert_spin_near(spin_of(driven.world, driven.body), about_z(0.5f * share), 1e-3);
        CN(world_destroy)(driven.world);
    }
}

static void the_whole_cap_does_not_weaken_a_limit(void **state) {
    (void)state;
    JointDef def = six_axis();
    def.axes[CN_AXIS_Y].limits = range(-1, 1);
    def.axes[CN_AXIS_Y].motor = cn_position_motor(0, NO_CAP);
    def.max_force = 1;
    Mounted held = mount(make_sleepless_world(), weight_at(at(0, 0), 2, 1), def);
    assert_pos_near(state_after(held, 90).anchor_b, at(0, -1), 1e-3);
    CN(world_destroy)(held.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_axis_is_free_by_default_and_can_be_read),
        cmocka_unit_test(locks_report_their_impulses_in_the_frame_of_a_and_ignore_motors),
        cmocka_unit_test(each_axis_follows_its_own_law_at_once),
        cmocka_unit_test(the_whole_cap_scales_down_what_the_axes_caps_allow),
        cmocka_unit_test(the_whole_cap_does_not_weaken_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
