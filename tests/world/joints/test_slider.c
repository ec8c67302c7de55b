// Sliders: on slopes, on turning bodies and in a linkage.
#include "support/joints.h"

static void a_body_slides_down_a_slope_at_g_sine_without_turning(void **state) {
    (void)state;
    Vec down = xy(0.8f, -0.6f);
    World *world = make_sleepless_world();
    BodyId body = add_weight(world, at(1, 0), 2, 0.5f);
    JointDef def = joint_at(world, CN_JOINT_SLIDER, THE_WORLD, body, at(0, 0));
    def.axis = vec_scale(down, 7);
    JointState slid = state_after((Mounted){world, body, add_joint(world, def)}, 60);
    assert_vec_near(velocity_of(world, body), vec_scale(down, 0.6f * GRAVITY), 5e-3);
    assert_near(slid.travel, 0.3 * GRAVITY, 0.02);
    assert_near(angle_between(rotation_of(world, body), UPRIGHT), 0, 1e-3);
    // The rail's push is m g cos, and it acts as if at the mass centre, a metre from the anchor.
    Vec normal_force = vec_scale(xy(0.6f, 0.8f), 2 * GRAVITY * 0.8f);
    assert_vec_near(slid.force, normal_force, 0.05);
    assert_spin_near(slid.torque, about_z(normal_force.y), 0.05);
    CN(world_destroy)(world);
}

// r'' = w^2 r, so r = cosh(w t).
static void a_bead_is_flung_along_a_turning_rod(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyDef rod = body_at(CN_KINEMATIC, at(0, 0)), bead = weight_at(at(1, 0), 1, 0.1f);
    rod.angular_velocity = bead.angular_velocity = about_z(2);
    bead.linear_velocity = xy(0, 2);
    Mounted flung = mount(world, bead, joint_between(CN_JOINT_SLIDER, add_bare(world, rod), THE_WORLD));
    JointState end = state_after(flung, 60);
    assert_near(end.travel, cosh(2), 0.02);
    assert_near(end.speed, 2 * sinh(2), 0.04);
    assert_pos_near(position_of(world, flung.body), at(cosh(2) * cos(2), cosh(2) * sin(2)), 0.02);
    CN(world_destroy)(world);
}

// x = r cos a + sqrt(l^2 - (r sin a)^2).
static void a_crank_drives_a_piston(void **state) {
    (void)state;
    World *world = make_sleepless_world();
    BodyId crank = add_weight(world, at(0, 0), 4, 1), rod = add_weight(world, at(1.5, 0), 1, 0.3f);
    BodyId piston = add_weight(world, at(2.5, 0), 2, 0.1f);
    JointId shaft = add_axle(world, THE_WORLD, crank);
    EDIT_JOINT(world, shaft, motor, cn_velocity_motor(6, NO_CAP));
    add_joint(world, joint_at(world, CN_JOINT_HINGE, crank, rod, at(0.5, 0)));
    add_axle(world, rod, piston);
    add_joint(world, joint_between(CN_JOINT_SLIDER, THE_WORLD, piston));
    for (int tick = 0; tick < 180; ++tick) {
        run_steps(world, 1);
        double angle = joint_state_of(world, shaft).angle;
        assert_pos_near(position_of(world, piston), at(0.5 * cos(angle) + sqrt(4 - pow(0.5 * sin(angle), 2)), 0), 0.01);
    }
    assert_near(joint_state_of(world, shaft).angle, 18, 0.05);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_slides_down_a_slope_at_g_sine_without_turning),
        cmocka_unit_test(a_bead_is_flung_along_a_turning_rod),
        cmocka_unit_test(a_crank_drives_a_piston),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
