// Anchors and frames, and the world as either end.
#include "support/joints.h"

// The mass is 0.5 to the side of the origin and the anchor 0.5 above it, so the body hangs turned by 45 degrees.
static void a_body_with_an_off_centre_mass_hangs_with_that_below_the_anchor(void **state) {
    (void)state;
    for (cn_joint_type type = CN_JOINT_POINT; type <= CN_JOINT_HINGE; ++type) {
        World *world = make_sleepless_world();
        ColliderDef lump = collider_of(ball(0.2f));
        lump.offset = xy(0.5f, 0);
        BodyDef def = body_at(CN_DYNAMIC, at(0, -0.5));
        def.linear_damping = def.angular_damping = 5;
        JointDef pin = joint_between(type, THE_WORLD, add_compound(world, def, &lump, 1));
        pin.anchor_b = at(0, 0.5);
        JointId joint = add_joint(world, pin);
        assert_near(gap_of(world, joint), 0, 0);
        run_steps(world, 300);
        assert_pos_near(mass_of(world, pin.body_b).centre, at(0, -sqrt(0.5)), 1e-3);
        assert_near(angle_between(rotation_of(world, pin.body_b), turned(-45 * DEGREE)), 0, 1e-3);

        EDIT_COLLIDER(world, pin.body_b, offset, xy(-0.5f, 0), CN_WAKE);
        assert_near(gap_of(world, joint), 0, 1e-3);
        run_steps(world, 300);
        assert_near(angle_between(rotation_of(world, pin.body_b), turned(45 * DEGREE)), 0, 1e-3);
        CN(world_destroy)(world);
    }
}

static BodyId add_askew(World *world, cn_body_kind kind, Random *random) {
    BodyDef def = weight_at(pos_add(at(0, 0), random_vec(random, 1)), 2, 0.5f);
    def.kind = kind;
    def.rotation = random_attitude(random);
    def.has_centre = true;
    def.centre = random_vec(random, 0.3f);
    return add_bare(world, def);
}

static Attitude frame_in_world(const World *world, BodyId body, Attitude frame) {
    return attitude_of(rot_mul(rot_from_attitude(rotation_of(world, body)), rot_from_attitude(frame)));
}

static void a_frame_is_captured_unless_it_is_given(void **state) {
    (void)state;
    Random random = {5};
    for (int i = 0; i < 12; ++i) {
        World *world = make_empty_space();
        BodyId a = add_askew(world, CN_STATIC, &random), b = add_askew(world, CN_DYNAMIC, &random);
        BodyState start = body_state_of(world, b);
        JointDef def = joint_at(world, i % 4 < 2 ? CN_JOINT_FIXED : CN_JOINT_SLIDER, a, b, at(0.2, 0.1));
        def.frame_a = random_attitude(&random);
        def.has_frame_b = i % 2;
        if (def.has_frame_b)
            def.frame_b = random_attitude(&random);
        JointState end = state_after((Mounted){world, b, add_joint(world, def)}, 90);
        assert_near(angle_between(frame_in_world(world, a, def.frame_a), frame_in_world(world, b, end.frame_b)), 0,
                    1e-3);
        if (def.has_frame_b) {
            assert_near(angle_between(end.frame_b, def.frame_b), 0, 1e-6);
        } else {
            assert_pos_near(position_of(world, b), start.position, 1e-4);
            assert_pos_near(end.anchor_a, at(0.2, 0.1), 1e-5);
        }
        CN(world_destroy)(world);
    }
}

static void an_axis_is_in_the_frame_of_the_joint_on_a(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef base = body_at(CN_STATIC, at(0, 0));
    base.rotation = turned(20 * DEGREE);
    JointDef def = joint_between(CN_JOINT_SLIDER, add_bare(world, base), THE_WORLD);
    def.frame_a = turned(25 * DEGREE);
    def.axis = xy(1, 1);
    def.motor = cn_velocity_motor(2, NO_CAP);
    assert_pos_near(state_after(mount(world, weight_at(at(0, 0), 1, 1), def), 60).anchor_b, at(0, 2), 1e-3);
    CN(world_destroy)(world);
}

// With the world for B, the motor turns the world against the body, and the force is the one on the world.
static void either_end_may_be_the_world_however_far_from_the_origin(void **state) {
    (void)state;
    for (int i = 0; i < 4; ++i) {
        Pos pivot = i < 2 ? at(0, 0) : at(1e5 + 0.001, -1e5);
        float way = i % 2 ? 1 : -1;
        World *world = make_sleepless_world();
        BodyId arm = add_weight(world, pos_add(pivot, xy(1, 0)), 2, 0.5f);
        JointDef def = joint_at(world, CN_JOINT_HINGE, i % 2 ? THE_WORLD : arm, i % 2 ? arm : THE_WORLD, pivot);
        def.motor = cn_position_motor(1, 200);
        JointState end = state_after((Mounted){world, arm, add_joint(world, def)}, 90);
        assert_pos_near(position_of(world, arm), pos_add(pivot, xy(cosf(1), way * sinf(1))), 5e-4);
        assert_pos_near(i % 2 ? end.anchor_a : end.anchor_b, pivot, 0);
        assert_vec_near(end.force, xy(0, way * 2 * GRAVITY), 0.02);
        assert_spin_near(end.torque, about_z(way * 2 * GRAVITY * cosf(1)), 0.02);
        CN(world_destroy)(world);
    }
}

// Bodies that are free to turn are left turning, as they would be by a winch, but never outrun the closing speed.
static void a_joint_made_five_metres_out_of_place_closes_without_exploding(void **state) {
    (void)state;
    for (cn_joint_type type = CN_JOINT_FIXED; type <= CN_JOINT_SLIDER; ++type) {
        World *world = make_empty_space();
        BodyId a = add_dynamic(world, cube(0.5f), at(0, 0)), b = add_dynamic(world, cube(0.5f), at(0.8, 5));
        JointDef def = joint_between(type, a, b);
        def.anchor_a = at(0.4, 0);
        def.anchor_b = at(-0.4, 0);
        JointId joint = add_joint(world, def);
        for (int tick = 0; tick < 120; ++tick) {
            Pos before = position_of(world, b);
            run_steps(world, 1);
            assert_pos_near(position_of(world, b), before, world_def_of(world).joint_closing_speed * TICK);
        }
        assert_near(gap_of(world, joint), type == CN_JOINT_SLIDER ? fabs(joint_state_of(world, joint).travel) : 0,
                    1e-3);
        if (type == CN_JOINT_FIXED)
            assert_near(kinetic_energy_of(world, b) / mass_of(world, b).mass, 0, 1e-4);
        CN(world_destroy)(world);
    }
}

static void anchors_can_be_set_from_one_place_in_the_world(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef lying = weight_at(at(1e5, 2), 1, 1);
    lying.rotation = turned(HALF_TURN / 2);
    JointDef def = joint_between(CN_JOINT_POINT, THE_WORLD, add_bare(world, lying));
    assert_ok(world, CN(joint_anchor_at)(world, &def, at(1e5 + 0.125, 5)));
    assert_pos_near(def.anchor_a, at(1e5 + 0.125, 5), 0);
    assert_pos_near(def.anchor_b, at(3, -0.125), 1e-6);
    assert_refused(world, CN(joint_anchor_at)(world, &def, at(NAN, 0)), CN_INVALID_ARGUMENT, "place[0]");
    ++def.body_b.value;
    assert_refused(world, CN(joint_anchor_at)(world, &def, at(0, 0)), CN_STALE_ID, "body_b");
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_with_an_off_centre_mass_hangs_with_that_below_the_anchor),
        cmocka_unit_test(a_frame_is_captured_unless_it_is_given),
        cmocka_unit_test(an_axis_is_in_the_frame_of_the_joint_on_a),
        cmocka_unit_test(either_end_may_be_the_world_however_far_from_the_origin),
        cmocka_unit_test(anchors_can_be_set_from_one_place_in_the_world),
        cmocka_unit_test(a_joint_made_five_metres_out_of_place_closes_without_exploding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
