// Pulleys.
#include "support/joints.h"

typedef struct Hoist {
    World *world;
    BodyId a, b;
    JointId rope;
} Hoist;

// Each weight hangs 10 m below its point.
static Hoist make_hoist(float mass_a, float mass_b, float ratio) {
    World *world = make_sleepless_world();
    JointDef def =
        joint_between(CN_JOINT_PULLEY, add_weight(world, at(-1, 0), mass_a, 1), add_weight(world, at(1, 0), mass_b, 1));
    def.pulley_a = at(-1, 10);
    def.pulley_b = at(1, 10);
    def.ratio = ratio;
    return (Hoist){world, def.body_a, def.body_b, add_joint(world, def)};
}

// B is pulled by r T and moves 1 / r as far as A, so T = g (1 + r) / (1 / m_a + r^2 / m_b). Atwood's machine has r = 1.
static void the_weights_accelerate_as_in_atwoods_machine_at_any_ratio(void **state) {
    (void)state;
    const float ratios[] = {1, 0.5f, 2, 3};
    for (size_t i = 0; i < COUNT_OF(ratios); ++i) {
        float ratio = ratios[i], tension = GRAVITY * (1 + ratio) / (1 / 2.0f + ratio * ratio / 4);
        Hoist hoist = make_hoist(2, 4, ratio);
        run_steps(hoist.world, 60);
        JointState rope = joint_state_of(hoist.world, hoist.rope);
        assert_vec_near(velocity_of(hoist.world, hoist.a), xy(0, tension / 2 - GRAVITY), 5e-3);
        assert_vec_near(velocity_of(hoist.world, hoist.b), xy(0, ratio * tension / 4 - GRAVITY), 5e-3);
        assert_vec_near(rope.force, xy(0, ratio * tension), 0.02);
        assert_near(rope.length, 10 + 10 * ratio, 1e-5);
        assert_near(rope.travel, rope.length, 1e-3);
        CN(world_destroy)(hoist.world);
    }
}

static void a_longer_rope_is_slack_until_the_weights_have_taken_it_up(void **state) {
    (void)state;
    Hoist hoist = make_hoist(3, 3, 1);
    EDIT_JOINT(hoist.world, hoist.rope, length, 24);
    run_steps(hoist.world, 30);
    assert_vec_near(velocity_of(hoist.world, hoist.a), xy(0, -GRAVITY / 2), 1e-3);
    run_steps(hoist.world, 60);
    assert_pos_near(position_of(hoist.world, hoist.a), at(-1, -2), 1e-3);
    assert_pos_near(position_of(hoist.world, hoist.b), at(1, -2), 1e-3);
    CN(world_destroy)(hoist.world);
}

static void swinging_weights_keep_their_energy_and_the_length_of_the_rope(void **state) {
    (void)state;
    Hoist hoist = make_hoist(2, 4, 2);
    set_velocity(hoist.world, hoist.a, xy(4, 0), STILL);
    for (int tick = 0; tick < 300; ++tick) {
        run_steps(hoist.world, 1);
        float side_a = vec_length(pos_sub(position_of(hoist.world, hoist.a), at(-1, 10)));
        assert_near(side_a + 2 * (10 - position_of(hoist.world, hoist.b).y), 30, 1e-3);
        assert_near(energy_of(hoist.world, hoist.a) + energy_of(hoist.world, hoist.b), 16, 0.16);
    }
    CN(world_destroy)(hoist.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_weights_accelerate_as_in_atwoods_machine_at_any_ratio),
        cmocka_unit_test(a_longer_rope_is_slack_until_the_weights_have_taken_it_up),
        cmocka_unit_test(swinging_weights_keep_their_energy_and_the_length_of_the_rope),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
