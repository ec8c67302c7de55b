// A point joint's swing cone and twist range.
#include "support/joints.h"

static JointDef socket(float about_y, float about_z) {
    JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
    def.swing_limits[0] = about_y;
    def.swing_limits[1] = about_z;
    def.twist_limits = range(-0.3f, 0.8f);
    return def;
}

static Mounted mount_limb(JointDef def) { return mount(make_empty_space(), weight_at(at(0, 0), 2, 0.5f), def); }

// The turn that takes X to the limb's own X by the shortest way.
static Spin swing_of(Mounted limb) {
    Vec along = rot_apply(rotation_of(limb.world, limb.body), xy(1, 0));
    Spin axis = vec_cross(xy(1, 0), along);
    return vec_scale(axis, atan2f(vec_length(axis), along.x) / fmaxf(vec_length(axis), 1e-9f));
}

static void a_round_cone_stops_a_swing_in_any_direction_at_any_half_angle(void **state) {
    (void)state;
    for (int i = 0; i < 12; ++i) {
        float limit = 0.05f + 0.25f * (float)i;
        Spin axis = {0, cosf((float)i), sinf((float)i)};
        Mounted limb = mount_limb(socket(limit, limit));
        set_velocity(limb.world, limb.body, xy(0, 0), vec_scale(axis, 5));
        assert_near(state_after(limb, 45).swing, limit, 2e-3);
        assert_spin_near(swing_of(limb), vec_scale(axis, limit), 5e-3);
        CN(world_destroy)(limb.world);
    }
}

static void an_elliptical_cone_has_its_half_angles_about_the_second_axis_and_the_third(void **state) {
    (void)state;
    const Spin stops[] = {{0, 0.4f, 0}, {0, -0.4f, 0}, {0, 0, 1.2f}, {0, 0, -1.2f}};
    for (size_t i = 0; i < COUNT_OF(stops); ++i) {
        Mounted limb = mount_limb(socket(0.4f, 1.2f));
        set_velocity(limb.world, limb.body, xy(0, 0), vec_scale(stops[i], 4));
        run_steps(limb.world, 20);
        assert_spin_near(swing_of(limb), stops[i], 2e-3);
        CN(world_destroy)(limb.world);
    }
}

static void a_thrown_limb_stays_within_its_ellipse_and_its_twist_range_and_gains_no_energy(void **state) {
    (void)state;
    Random random = {8};
    for (int i = 0; i < 12; ++i) {
        JointDef def = socket(0.4f, 1.2f);
        def.anchor_b = at(-0.4, 0);
        World *world = make_sleepless_world();
        BodyId body = add_dynamic(world, box_of((Vec){0.4f, 0.08f, 0.1f}), at(0.4, 0));
        def.body_b = body;
        Mounted limb = {world, body, add_joint(world, def)};
        Spin spin = random_spin(&random, 6);
        set_velocity(world, body, vec_cross(spin, xy(0.4f, 0)), spin);
        double energy = energy_of(world, body), drop = mass_of(world, body).mass * GRAVITY * 0.4;
        for (int tick = 0; tick < 120; ++tick) {
            assert_between(state_after(limb, 1).twist, -0.3 - 0.02, 0.8 + 0.02);
            assert_between(hypot(swing_of(limb).y / 0.4, swing_of(limb).z / 1.2), 0, 1.02);
            assert_between((energy_of(world, body) - energy) / drop, -10, 0.01);
        }
        CN(world_destroy)(world);
    }
}

static void the_twist_range_holds_a_drive_at_any_swing(void **state) {
    (void)state;
    for (int i = 0; i < 6; ++i) {
        float way = i % 2 ? 1 : -1, swing = (float)(i - i % 2) * 0.5f;
        JointDef def = socket(NO_CAP, NO_CAP);
        def.has_frame_b = def.has_drive = true;
        def.drive = vec_scale(xy(cosf(swing), sinf(swing)), 3 * way);
        BodyDef body = weight_at(at(0, 0), 2, 0.5f);
        body.rotation = turned(swing);
        Mounted limb = mount(make_empty_space(), body, def);
        JointState end = state_after(limb, 30);
        assert_near(end.twist, i % 2 ? 0.8 : -0.3, 1e-3);
        assert_near(end.swing, swing, 1e-3);
        CN(world_destroy)(limb.world);
    }
}

static void limits_win_over_an_uncapped_drive_and_a_stiff_spring(void **state) {
    (void)state;
    const Spin stops[] = {{0.8f, 0, 0}, {-0.3f, 0, 0}, {0, 0.3f, -0.4f}};
    for (size_t i = 0; i < 2 * COUNT_OF(stops); ++i) {
        JointDef def = socket(0.5f, 0.5f);
        def.has_drive = i % 2;
        if (def.has_drive) {
            def.drive = vec_scale(stops[i / 2], 20);
        } else {
            def.spring = (cn_spring){.frequency = 30, .damping_ratio = 1};
            def.target_rotation = rot_from_turn(vec_scale(stops[i / 2], 3));
        }
        Mounted limb = mount_limb(def);
        run_steps(limb.world, 60);
        assert_spin_near(rot_to_turn(rotation_of(limb.world, limb.body)), stops[i / 2], 5e-3);
        assert_spin_near(spin_of(limb.world, limb.body), STILL, 0.01);
        CN(world_destroy)(limb.world);
    }
}

static void a_spring_reaches_any_target_within_the_limits(void **state) {
    (void)state;
    Random random = {9};
    JointDef def = socket(0.9f, 1.4f);
    def.spring = (cn_spring){.frequency = 3, .damping_ratio = 1};
    Mounted limb = mount_limb(def);
    for (int i = 0; i < 6; ++i) {
        Spin swing = {0, random_float(&random, -0.6f, 0.6f), random_float(&random, -0.9f, 0.9f)};
        float twist = random_float(&random, -0.25f, 0.75f);
        Rot target = rot_mul(rot_from_turn(swing), rot_from_turn(xy(twist, 0)));
        EDIT_JOINT(limb.world, limb.joint, target_rotation, target);
        JointState end = state_after(limb, 60);
        assert_near(angle_between(rotation_of(limb.world, limb.body), target), 0, 1e-3);
        assert_near(end.swing, vec_length(swing), 1e-3);
        assert_near(end.twist, twist, 1e-3);
    }
    CN(world_destroy)(limb.world);
}

// The cone is about Z here, and the limb droops 0.5 rad from level.
static void a_limb_sleeps_on_its_cone_which_bears_its_moment(void **state) {
    (void)state;
    JointDef def = socket(0.5f, 0.5f);
    def.axis = (Vec){0, 0, 1};
    def.anchor_b = (Pos){0, 0, -1};
    Mounted limb = mount(make_world(NULL), weight_at((Pos){0, 0, 1}, 2, 0.1f), def);
    run_until_asleep(limb.world);
    assert_pos_near(position_of(limb.world, limb.body), ((Pos){0, -sin(0.5), cos(0.5)}), 2e-3);
    assert_spin_near(state_after(limb, 0).torque, xy(-2 * GRAVITY * cosf(0.5f), 0), 0.05);
    CN(world_destroy)(limb.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_round_cone_stops_a_swing_in_any_direction_at_any_half_angle),
        cmocka_unit_test(an_elliptical_cone_has_its_half_angles_about_the_second_axis_and_the_third),
        cmocka_unit_test(a_thrown_limb_stays_within_its_ellipse_and_its_twist_range_and_gains_no_energy),
        cmocka_unit_test(the_twist_range_holds_a_drive_at_any_swing),
        cmocka_unit_test(limits_win_over_an_uncapped_drive_and_a_stiff_spring),
        cmocka_unit_test(a_spring_reaches_any_target_within_the_limits),
        cmocka_unit_test(a_limb_sleeps_on_its_cone_which_bears_its_moment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
