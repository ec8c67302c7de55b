// What joints refuse. Each refusal names the field and changes nothing.
#include "support/joints.h"

static const Vec triangle[] = {{.x = 0}, {.x = 1}, {.y = 1}};

static Mounted make_sleeper(cn_joint_type type) {
    JointDef def = CN(joint_defaults)(type);
    if (type == CN_JOINT_PATH) {
        def.points = triangle;
        def.point_count = COUNT_OF(triangle);
    }
    Mounted sleeper = mount(make_world(NULL), weight_at(at(0, 0), 1, 1), def);
    assert_ok(sleeper.world, CN(body_sleep)(sleeper.world, sleeper.body));
    return sleeper;
}

static JointDef def_of(Mounted sleeper) { return joint_def_of(sleeper.world, sleeper.joint); }

// As a change and as a new joint, whether enabled or not. It destroys the world.
static void check_bad(Mounted sleeper, JointDef def, cn_status status, const char *field) {
    World *world = sleeper.world;
    uint64_t digest = CN(world_deep_digest)(world);
    def.key = CN_AUTOMATIC_KEY;
    for (int enabled = 0; enabled < 2; ++enabled) {
        def.enabled = enabled;
        assert_refused(world, CN(joint_set)(world, sleeper.joint, &def, CN_WAKE), status, field);
        assert_refused(world, CN(joint_create)(world, &def, CN_WAKE, NULL), status, field);
    }
    assert_int_equal(CN(world_deep_digest)(world), digest);
    CN(world_destroy)(world);
}

static void check_bad_value(cn_joint_type type, size_t offset, const void *value, size_t size, const char *field) {
    Mounted sleeper = make_sleeper(type);
    JointDef def = def_of(sleeper);
    memcpy((char *)&def + offset, value, size);
    check_bad(sleeper, def, CN_INVALID_ARGUMENT, field);
}

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): `member` names a member, perhaps a pointer.
#define BAD_AS(type, member, value, field)                                                            \
    check_bad_value(CN_JOINT_##type, offsetof(JointDef, member), &(JointDef){.member = value}.member, \
                    sizeof(JointDef){0}.member, field)
// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)
#define BAD(type, member, value) BAD_AS(type, member, value, #member)

#if DIMENSION == 3
#define Z_INDEX "[2]"
#else
#define Z_INDEX ""
#endif

static void zero_axes_and_ratios_are_refused(void **state) {
    (void)state;
    BAD(SLIDER, axis, xy(0, 0));
    BAD(WHEEL, second_axis, xy(0, 0));
    BAD(RACK, second_axis, xy(0, 0));
    BAD(GEAR, ratio, 0);
    BAD(RACK, ratio, 0);
    BAD(PULLEY, ratio, -1);
#if DIMENSION == 3
    BAD(HINGE, axis, xy(0, 0));
    BAD(POINT, axis, xy(0, 0));
    BAD(WHEEL, second_axis, xy(-2, 0));
    BAD(FIXED, frame_a, (Attitude){0});
#endif
}

static void reversed_and_empty_limits_are_refused(void **state) {
    (void)state;
    BAD(HINGE, limits, range(1, -1));
    BAD_AS(SLIDER, limits, range(CN_INFINITY, CN_INFINITY), "limits[0]");
    BAD(DISTANCE, limits, range(-2, -1));
    BAD_AS(SIX_AXIS, axes[CN_AXIS_Y].limits, range(1, 0), "axes.y.limits");
#if DIMENSION == 3
    BAD(POINT, twist_limits, range(1, -1));
    BAD(POINT, twist_limits, range(-4, 4));
    BAD(POINT, swing_limits[1], -0.1f);
    BAD(WHEEL, steering_limits, range(1, -1));
#endif
}

static void negative_caps_strengths_and_springs_are_refused(void **state) {
    (void)state;
    BAD(HINGE, motor.max_torque, -1);
    BAD(SLIDER, motor.max_force, -CN_INFINITY);
    BAD(PATH, motor.max_speed, -1);
    BAD(HINGE, motor.stiffness, -1);
    BAD(MOTOR, max_force, -1);
    BAD(POINT, max_torque, -1);
    BAD(FIXED, break_force, -1);
    BAD(FIXED, break_torque, -1);
    BAD(FIXED, break_impulse, -1);
    BAD_AS(SPRING, spring.stiffness, -1, "stiffness");
    BAD(WHEEL, spring.damping_ratio, -1);
    BAD(DISTANCE, length, -2);
    BAD_AS(SIX_AXIS, axes[CN_AXIS_ROTATION_Z].motor.max_torque, -1, "axes.rotation_z.motor.max_torque");
}

// The motors, the drive, the fixed joint's springs and B's frame are all switched off.
static void values_that_are_not_finite_are_refused_even_where_they_are_switched_off(void **state) {
    (void)state;
    const float values[] = {NAN, INFINITY, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(values); ++i) {
        float bad = values[i];
        BAD(HINGE, motor.velocity, bad);
        BAD(SLIDER, motor.target, bad);
        BAD(WHEEL, motor.damping, bad);
        BAD(HINGE, spring.target, bad);
        BAD_AS(SPRING, spring.frequency, bad, "frequency");
        BAD(FIXED, linear_spring.damping, bad);
        BAD(FIXED, angular_spring.frequency, bad);
        BAD_AS(FIXED, frame_b, turned(bad), "frame_b" Z_INDEX);
        BAD_AS(FIXED, target_rotation, turned(bad), "target_rotation" Z_INDEX);
        BAD_AS(POINT, drive, about_z(bad), "drive" Z_INDEX);
        BAD_AS(POINT, anchor_a, at(bad, 0), "anchor_a[0]");
        BAD_AS(POINT, anchor_b, at(0, bad), "anchor_b[1]");
        BAD_AS(SLIDER, axis, xy(1, bad), "axis[1]");
        BAD(DISTANCE, length, bad);
        BAD_AS(MOTOR, linear_velocity, xy(bad, 0), "linear_velocity[0]");
        BAD_AS(MOTOR, angular_velocity, about_z(bad), "angular_velocity" Z_INDEX);
        BAD(GEAR, ratio, bad);
        BAD_AS(PULLEY, pulley_b, at(bad, 0), "pulley_b[0]");
    }
    BAD_AS(HINGE, limits, range(NAN, 1), "limits[0]");
    BAD(HINGE, motor.max_torque, NAN);
    BAD(HINGE, break_force, NAN);
}

static void a_field_that_the_type_does_not_have_is_refused(void **state) {
    (void)state;
    BAD(FIXED, limits, range(0, 1));
    BAD(POINT, motor, cn_velocity_motor(1, 1));
    BAD(HINGE, ratio, NAN);
    BAD(SPRING, spring.target, 1);
    BAD(FILTER, collide_connected, true);
    BAD(SLIDER, points, triangle);
#if DIMENSION == 2
    BAD(WHEEL, steering_limits, range(-1, 1));
#endif
}

static void unknown_types_and_modes_and_bad_paths_are_refused(void **state) {
    (void)state;
    const Vec repeated[] = {xy(0, 0), xy(1, 0), xy(1, 0)}, endless[] = {xy(0, 0), xy(1, 0), xy(INFINITY, 0)};
    BAD(HINGE, type, CN_JOINT_PATH + 1);
    BAD(HINGE, motor.mode, CN_MOTOR_POSITION + 1);
    BAD(PATH, point_count, 1);
    BAD(PATH, point_count, 4097);
    BAD(PATH, points, NULL);
    BAD(PATH, points, repeated);
    BAD_AS(PATH, points, endless, "points[2]");
}

static void both_ends_on_one_body_or_on_the_world_are_refused(void **state) {
    (void)state;
    BAD(HINGE, body_b, THE_WORLD);
    Mounted sleeper = make_sleeper(CN_JOINT_HINGE);
    check_bad(sleeper, joint_between(CN_JOINT_HINGE, sleeper.body, sleeper.body), CN_INVALID_ARGUMENT, "body_b");
}

static void a_stale_body_is_refused_even_when_another_has_taken_its_place(void **state) {
    (void)state;
    for (int side = 0; side < 2; ++side) {
        Mounted sleeper = make_sleeper(CN_JOINT_HINGE);
        BodyId gone = add_weight(sleeper.world, at(0, 0), 1, 1);
        assert_ok(sleeper.world, CN(body_remove)(sleeper.world, gone, CN_WAKE));
        add_weight(sleeper.world, at(0, 0), 1, 1);
        check_bad(sleeper, joint_between(CN_JOINT_HINGE, side ? sleeper.body : gone, side ? gone : sleeper.body),
                  CN_STALE_ID, side ? "body_b" : "body_a");
    }
}

static void a_stale_joint_is_refused_even_when_another_has_taken_its_place(void **state) {
    (void)state;
    Mounted sleeper = make_sleeper(CN_JOINT_HINGE);
    World *world = sleeper.world;
    JointDef def = def_of(sleeper);
    JointState unread;
    assert_ok(world, CN(joint_remove)(world, sleeper.joint, CN_WAKE));
    assert_refused(world, CN(joint_find)(world, def.key, &sleeper.joint), CN_STALE_ID, "key");
    add_joint(world, def);
    assert_refused(world, CN(joint_set)(world, sleeper.joint, &def, CN_WAKE), CN_STALE_ID, "id");
    assert_refused(world, CN(joint_get)(world, sleeper.joint, &def), CN_STALE_ID, "id");
    assert_refused(world, CN(joint_get_state)(world, sleeper.joint, &unread), CN_STALE_ID, "id");
    assert_refused(world, CN(joint_remove)(world, sleeper.joint, CN_WAKE), CN_STALE_ID, "id");
    CN(world_destroy)(world);
}

static void a_key_is_unique_and_neither_it_nor_the_type_can_change(void **state) {
    (void)state;
    Mounted sleeper = make_sleeper(CN_JOINT_HINGE);
    World *world = sleeper.world;
    JointDef def = def_of(sleeper);
    assert_refused(world, CN(joint_create)(world, &def, CN_WAKE, NULL), CN_DUPLICATE_KEY, "key");
    def.type = CN_JOINT_SLIDER;
    assert_refused(world, CN(joint_set)(world, sleeper.joint, &def, CN_WAKE), CN_INVALID_ARGUMENT, "type");
    def = def_of(sleeper);
    def.key = 5;
    assert_refused(world, CN(joint_set)(world, sleeper.joint, &def, CN_WAKE), CN_INVALID_ARGUMENT, "key");
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_axes_and_ratios_are_refused),
        cmocka_unit_test(reversed_and_empty_limits_are_refused),
        cmocka_unit_test(negative_caps_strengths_and_springs_are_refused),
        cmocka_unit_test(values_that_are_not_finite_are_refused_even_where_they_are_switched_off),
        cmocka_unit_test(a_field_that_the_type_does_not_have_is_refused),
        cmocka_unit_test(unknown_types_and_modes_and_bad_paths_are_refused),
        cmocka_unit_test(both_ends_on_one_body_or_on_the_world_are_refused),
        cmocka_unit_test(a_stale_body_is_refused_even_when_another_has_taken_its_place),
        cmocka_unit_test(a_stale_joint_is_refused_even_when_another_has_taken_its_place),
        cmocka_unit_test(a_key_is_unique_and_neither_it_nor_the_type_can_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
