// Spinning bodies on joints, where the third dimension matters.
#include "support/joints.h"

// Level, with a spin w about its axle, it precesses steadily at m g d / (I w).
static void a_gyroscope_on_a_point_joint_precesses_without_falling(void **state) {
    (void)state;
    for (int spin = 40; spin <= 160; spin *= 2) {
        float rate = 2 * GRAVITY * 0.2f / (0.1f * (float)spin);
        BodyDef top = weight_at(at(0.2, 0), 2, 0.05f);
        top.inertia.xx = 0.1f;
        top.angular_velocity = xy((float)spin, rate);
        top.linear_velocity = (Vec){0, 0, -0.2f * rate};
        JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
        def.anchor_b = at(-0.2, 0);
        Mounted gyroscope = mount(make_world(NULL), top, def);
        run_steps(gyroscope.world, 180);
        Pos end = position_of(gyroscope.world, gyroscope.body);
        assert_near(atan2(-end.z, end.x) / (3 * rate), 1, 0.02);
        assert_near(end.y, 0, 5e-3);
        assert_near(spin_length(spin_of(gyroscope.world, gyroscope.body)) / spin, 1, 0.01);
        CN(world_destroy)(gyroscope.world);
    }
}

// At 45 degrees from the vertical, w^2 = g / (l cos).
static void a_conical_pendulum_keeps_its_height(void **state) {
    (void)state;
    float side = sqrtf(0.5f), rate = sqrtf(GRAVITY / side);
    BodyDef bob = weight_at(at(side, -side), 1, 0.01f);
    bob.angular_velocity = xy(0, rate);
    bob.linear_velocity = (Vec){0, 0, -rate * side};
    JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
    def.anchor_b = at(-side, side);
    Mounted swung = mount(make_world(NULL), bob, def);
    run_steps(swung.world, 300);
    assert_pos_near(position_of(swung.world, swung.body), ((Pos){side * cosf(5 * rate), -side, -side * sinf(5 * rate)}),
                    0.01);
    CN(world_destroy)(swung.world);
}

// Its angular momentum is askew, and turning that takes a torque of w^2 times the product of inertia.
static void a_rotor_mounted_askew_keeps_its_speed_and_wrenches_its_hinge(void **state) {
    (void)state;
    for (int speed = 5; speed <= 45; speed *= 3) {
        BodyDef def = weight_at(at(0, 0), 2, 1);
        def.inertia.xz = 0.2f;
        def.angular_velocity = about_z((float)speed);
        Mounted rotor = mount(make_empty_space(), def, joint_between(CN_JOINT_HINGE, THE_WORLD, THE_WORLD));
        JointState end = state_after(rotor, 300);
        assert_near(end.angular_speed, speed, 0.01 * speed);
        assert_near(end.swing, 0, 0.01);
        assert_near(spin_length(end.torque) / (0.2 * speed * speed), 1, 0.04);
        CN(world_destroy)(rotor.world);
    }
}

static void a_hinge_turns_about_any_axis_and_about_no_other(void **state) {
    (void)state;
    Random random = {6};
    for (int i = 0; i < 8; ++i) {
        JointDef def = CN(joint_defaults)(CN_JOINT_HINGE);
        def.axis = i == 0 ? def.second_axis : i == 1 ? vec_negate(def.axis) : random_vec(&random, 5);
        def.anchor_b = at(-0.5, 0);
        def.motor = cn_position_motor(8, 200);
        Mounted door = mount(make_sleepless_world(), weight_at(at(0.5, 0), 2, 0.3f), def);
        run_steps(door.world, 90);
        Rot expected = rot_from_turn(vec_scale(vec_direction(def.axis), 8));
        assert_near(angle_between(rotation_of(door.world, door.body), expected), 0, 1e-3);
        CN(world_destroy)(door.world);
    }
}

static void a_body_locked_to_a_plane_swings_on_a_hinge_as_a_free_one_does(void **state) {
    (void)state;
    Pos ends[2];
    for (int locked = 0; locked < 2; ++locked) {
        BodyDef bob = weight_at(at(1, 0), 2, 0.1f);
        bob.locks = locked ? CN_LOCK_Z | CN_LOCK_ROTATION_X | CN_LOCK_ROTATION_Y : 0;
        JointDef def = joint_between(CN_JOINT_HINGE, THE_WORLD, THE_WORLD);
        def.anchor_b = at(-1, 0);
        Mounted swung = mount(make_world(NULL), bob, def);
        run_steps(swung.world, 200);
        ends[locked] = position_of(swung.world, swung.body);
        CN(world_destroy)(swung.world);
    }
    assert_pos_near(ends[1], ends[0], 1e-3);
}

// A's shaft is along Z. B's is along X, and their centres are apart as bevel gears' are, or together.
static void bevel_gears_keep_their_ratio_and_pass_on_inertia(void **state) {
    (void)state;
    for (int apart = 0; apart < 2; ++apart) {
        World *world = make_sleepless_world();
        BodyId a = add_weight(world, (Pos){0, 0, apart}, 2, 1), b = add_weight(world, at(0.5 * apart, 0), 2, 4);
        JointId axle_a = add_axle(world, THE_WORLD, a), axle_b = add_axle(world, THE_WORLD, b);
        EDIT_JOINT(world, axle_b, axis, xy(1, 0));
        EDIT_JOINT(world, axle_a, motor, cn_velocity_motor(100, 10));
        JointDef def = joint_between(CN_JOINT_GEAR, a, b);
        def.ratio = 2;
        def.has_axis_b = true;
        def.axis_b = xy(1, 0);
        add_joint(world, def);
        run_steps(world, 240);
        assert_spin_near(spin_of(world, b), xy(-4 * 10 / (1 + 4 / 4.0f) / 2, 0), 0.05);
        assert_near(joint_state_of(world, axle_a).angle + 2 * joint_state_of(world, axle_b).angle, 0, 0.01);
        CN(world_destroy)(world);
    }
}

// The twist is what is left after the shortest swing, so two shafts turn alike however they are bent.
static void a_six_axis_joint_with_only_its_twist_locked_is_a_constant_velocity_joint(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef bent = weight_at(at(0, 0), 1, 1);
    bent.rotation = turned(0.6f);
    BodyId in = add_weight(world, at(0, 0), 1, 1), out = add_bare(world, bent);
    JointDef def = CN(joint_defaults)(CN_JOINT_HINGE);
    def.body_b = out;
    def.frame_a = bent.rotation;
    Mounted shaft = {world, out, add_joint(world, def)};
    def.body_b = in;
    def.frame_a = UPRIGHT;
    def.motor = cn_velocity_motor(5, NO_CAP);
    add_joint(world, def);
    def = joint_between(CN_JOINT_SIX_AXIS, in, out);
    def.has_frame_b = def.axes[CN_AXIS_ROTATION_X].locked = true;
    add_joint(world, def);
    run_steps(world, 30);
    for (int tick = 0; tick < 90; ++tick)
        assert_near(state_after(shaft, 1).angular_speed, 5, 0.02);
    CN(world_destroy)(world);
}

// The helix climbs 0.5 m a radian at a radius of 1 m, so a bead gains speed at g 0.5 / sqrt(1.25).
static void a_bead_slides_down_a_helix_and_faces_along_it(void **state) {
    (void)state;
    Vec points[80];
    for (int i = 0; i < 80; ++i)
        points[i] = (Vec){cosf(0.2f * (float)i), -0.1f * (float)i, sinf(0.2f * (float)i)};
    JointDef def = CN(joint_defaults)(CN_JOINT_PATH);
    def.points = points;
    def.point_count = COUNT_OF(points);
    def.align = def.has_frame_b = true;
    Mounted bead = mount(make_world(NULL), weight_at(at(1, 0), 1, 1e-3f), def);
    JointState end = state_after(bead, 120);
    assert_near(end.speed, 2 * GRAVITY * 0.5 / sqrt(1.25), 0.1);
    assert_near(end.anchor_b.y, -end.travel * 0.5 / sqrt(1.25), SLOP);
    assert_vec_near(rot_apply(rotation_of(bead.world, bead.body), xy(1, 0)),
                    vec_direction(velocity_of(bead.world, bead.body)), 0.01);
    CN(world_destroy)(bead.world);
}

// Turning at right angles to the shafts turns neither gear about its own.
static void gears_in_line_stay_still_while_their_chassis_rolls_over(void **state) {
    (void)state;
    for (int axis = 0; axis < 2; ++axis) {
        World *world = make_empty_space();
        BodyDef rolling = body_at(CN_KINEMATIC, at(0, 0));
        rolling.angular_velocity = vec_unit((uint32_t)axis);
        BodyId chassis = add_bare(world, rolling), gears[2];
        JointId axles[2];
        for (int i = 0; i < 2; ++i) {
            BodyDef gear = weight_at(at(0, 0), 1, 1);
            gear.angular_velocity = rolling.angular_velocity;
            axles[i] = add_axle(world, chassis, gears[i] = add_bare(world, gear));
        }
        JointDef def = joint_between(CN_JOINT_GEAR, gears[0], gears[1]);
        def.ratio = 3;
        add_joint(world, def);
        run_steps(world, 400);
        assert_near(joint_state_of(world, axles[0]).angle, 0, 0.01);
        assert_near(joint_state_of(world, axles[1]).angle, 0, 0.01);
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gyroscope_on_a_point_joint_precesses_without_falling),
        cmocka_unit_test(a_conical_pendulum_keeps_its_height),
        cmocka_unit_test(a_rotor_mounted_askew_keeps_its_speed_and_wrenches_its_hinge),
        cmocka_unit_test(a_hinge_turns_about_any_axis_and_about_no_other),
        cmocka_unit_test(a_body_locked_to_a_plane_swings_on_a_hinge_as_a_free_one_does),
        cmocka_unit_test(bevel_gears_keep_their_ratio_and_pass_on_inertia),
        cmocka_unit_test(a_six_axis_joint_with_only_its_twist_locked_is_a_constant_velocity_joint),
        cmocka_unit_test(a_bead_slides_down_a_helix_and_faces_along_it),
        cmocka_unit_test(gears_in_line_stay_still_while_their_chassis_rolls_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
