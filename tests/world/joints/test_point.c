// Point joints: pendulums, and the drive.
#include "support/joints.h"

static void a_chain_of_two_keeps_its_energy_and_its_anchors(void **state) {
    (void)state;
    World *world = make_sleepless_world();
    BodyId upper = add_weight(world, at(0.5, 0), 1, 1.0f / 12), lower = add_weight(world, at(1.5, 0), 1, 1.0f / 12);
    JointId top = add_joint(world, joint_at(world, CN_JOINT_POINT, THE_WORLD, upper, at(0, 0)));
    JointId middle = add_joint(world, joint_at(world, CN_JOINT_POINT, upper, lower, at(1, 0)));
    for (int tick = 0; tick < 300; ++tick) {
        run_steps(world, 1);
        assert_near(gap_of(world, top) + gap_of(world, middle), 0, SLOP);
        // Hanging straight down, it would have lost 2 g.
        assert_near((energy_of(world, upper) + energy_of(world, lower)) / (2 * GRAVITY), 0, 0.05);
    }
    CN(world_destroy)(world);
}

static void a_drive_spins_a_body_up_under_its_cap_and_keeps_it_awake(void **state) {
    (void)state;
    Random random = {3};
    Spin axis = random_spin(&random, 1);
    axis = spin_scale(axis, 1 / spin_length(axis));
    JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
    def.has_drive = true;
    def.drive = spin_scale(axis, 5);
    def.max_torque = 2;
    Mounted driven = mount(make_world(NULL), weight_at(at(0, 0), 3, 0.5f), def);
    assert_spin_near(state_after(driven, 60).torque, spin_scale(axis, 2), 1e-3);
    assert_spin_near(spin_of(driven.world, driven.body), spin_scale(axis, 4), 1e-3);
    run_steps(driven.world, 60);
    assert_spin_near(spin_of(driven.world, driven.body), def.drive, 1e-3);
    EDIT_JOINT(driven.world, driven.joint, drive, spin_scale(axis, 1e-3f));
    run_steps(driven.world, 180);
    assert_spin_near(spin_of(driven.world, driven.body), spin_scale(axis, 1e-3f), 1e-5);
    CN(world_destroy)(driven.world);
}

// k (pi / 6) = m g d cos(pi / 6).
static void a_spring_balances_the_moment_of_a_weight(void **state) {
    (void)state;
    JointDef def = CN(joint_defaults)(CN_JOINT_POINT);
    def.anchor_b = at(-1, 0);
    def.spring = (cn_spring){.stiffness = 2 * GRAVITY * cosf(30 * DEGREE) / (30 * DEGREE), .damping = 15};
    Mounted arm = mount(make_sleepless_world(), weight_at(at(1, 0), 2, 0.01f), def);
    run_steps(arm.world, 240);
    assert_pos_near(position_of(arm.world, arm.body), at(cosf(30 * DEGREE), -0.5), 1e-3);
    CN(world_destroy)(arm.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_of_two_keeps_its_energy_and_its_anchors),
        cmocka_unit_test(a_drive_spins_a_body_up_under_its_cap_and_keeps_it_awake),
        cmocka_unit_test(a_spring_balances_the_moment_of_a_weight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
