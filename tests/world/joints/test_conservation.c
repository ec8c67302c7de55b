// What free bodies keep when they are joined, and what bodies with locked axes do.
#include "support/joints.h"

typedef struct Totals {
    Vec momentum;
    Spin angular_momentum;
    double energy;
} Totals;

static Totals totals_of(const World *world, JointDef def) {
    BodyId a = def.body_a, b = def.body_b;
    return (Totals){vec_add(momentum_of(world, a), momentum_of(world, b)),
                    spin_add(angular_momentum_of(world, a), angular_momentum_of(world, b)),
                    kinetic_energy_of(world, a) + kinetic_energy_of(world, b)};
}

// Two unlike blocks that tumble, joined at a point that is on neither's axes.
static JointDef join_tumblers(World *world, cn_joint_type type, Random *random) {
    static const Vec bow[] = {{.x = -8, .y = 3}, {.x = 0}, {.x = 8, .y = 3}};
    BodyId bodies[2];
    for (int i = 0; i < 2; ++i) {
        BodyDef def = body_at(CN_DYNAMIC, at(i - 0.5, 0));
        def.mass = 1 + (float)i;
        def.rotation = random_attitude(random);
        def.linear_velocity = xy(0, i ? 0.5f : -1);
        def.angular_velocity = random_spin(random, 3);
        bodies[i] = add_body(world, def, block(0.3f, 0.6f));
    }
    JointDef def = joint_at(world, type, bodies[0], bodies[1], at(0.1, 0.2));
    if (type == CN_JOINT_DISTANCE || type == CN_JOINT_SPRING)
        def.anchor_a = at(0.2, 0);
    if (type == CN_JOINT_PATH) {
        def.points = bow;
        def.point_count = COUNT_OF(bow);
    }
    return def;
}

// The first tick takes out the motion that the joint forbids, and that costs energy. Returns what is kept after it.
static double share_of_energy_kept(World *world, JointDef def) {
    Totals start = totals_of(world, def);
    add_joint(world, def);
    run_steps(world, 1);
    double energy = totals_of(world, def).energy;
    run_steps(world, 120);
    Totals end = totals_of(world, def);
    assert_vec_near(end.momentum, start.momentum, 1e-3);
    assert_spin_near(end.angular_momentum, start.angular_momentum, 0.01 * spin_length(start.angular_momentum) + 2e-3);
    CN(world_destroy)(world);
    return end.energy / energy;
}

static void a_free_pair_keeps_its_momenta_and_its_energy(void **state) {
    (void)state;
    const cn_joint_type types[] = {CN_JOINT_FIXED, CN_JOINT_POINT,    CN_JOINT_HINGE, CN_JOINT_SLIDER,
                                   CN_JOINT_WHEEL, CN_JOINT_DISTANCE, CN_JOINT_PATH};
    Random random = {1};
    for (size_t i = 0; i < 4 * COUNT_OF(types); ++i) {
        World *world = make_empty_space();
        assert_near(share_of_energy_kept(world, join_tumblers(world, types[i / 4], &random)), 1, 0.02);
    }
}

static void motors_and_springs_within_a_pair_leave_its_momenta_alone(void **state) {
    (void)state;
    const cn_joint_type types[] = {CN_JOINT_HINGE, CN_JOINT_SLIDER, CN_JOINT_WHEEL,
                                   CN_JOINT_PATH,  CN_JOINT_SPRING, CN_JOINT_MOTOR};
    Random random = {2};
    for (size_t i = 0; i < COUNT_OF(types); ++i) {
        World *world = make_empty_space();
        JointDef def = join_tumblers(world, types[i], &random);
        if (def.type == CN_JOINT_MOTOR)
            def.linear_velocity = xy(0.5f, 0);
        else if (def.type == CN_JOINT_SPRING)
            def.spring.frequency = 2;
        else
            def.motor = cn_velocity_motor(1, 5);
        share_of_energy_kept(world, def);
    }
}

// The bob does not turn, so its anchor is as fixed to it as its centre is.
static void a_body_that_cannot_turn_is_held_still_by_a_hinge_and_its_motor(void **state) {
    (void)state;
    BodyDef bob = weight_at(at(1, 0), 2, 0.5f);
    bob.lock_rotation = true;
    JointDef def = joint_between(CN_JOINT_HINGE, THE_WORLD, THE_WORLD);
    def.anchor_b = at(-1, 0);
    def.motor = cn_velocity_motor(5, NO_CAP);
    Mounted held = mount(make_sleepless_world(), bob, def);
    assert_vec_near(state_after(held, 60).force, xy(0, 2 * GRAVITY), 0.02);
    assert_pos_near(position_of(held.world, held.body), at(1, 0), 1e-3);
    CN(world_destroy)(held.world);
}

// The cart recoils, which shortens the period to 2 pi sqrt(l M / g (M + m)).
static void a_pendulum_swings_under_a_cart_that_is_locked_to_a_line(void **state) {
    (void)state;
    World *world = make_sleepless_world();
    BodyDef cart = weight_at(at(0, 0), 3, 1);
    cart.locks = CN_LOCK_Y;
    cart.lock_rotation = true;
    JointDef def = joint_between(CN_JOINT_HINGE, add_bare(world, cart), THE_WORLD);
    def.anchor_b = at(0, 1);
    Mounted bob = mount(world, weight_at(at(0, -1), 1, 1e-3f), def);
    set_velocity(world, bob.body, xy(0.2f, 0), about_z(0.2f));
    Stopwatch stopwatch = {0};
    while (stopwatch.ticks < 360)
        watch(&stopwatch, state_after(bob, 1).angle);
    assert_near(period_of(&stopwatch), FULL_TURN * sqrt(0.75 / GRAVITY), 0.01);
    assert_near(position_of(world, def.body_a).y, 0, 0);
    CN(world_destroy)(world);
}

static void a_joint_that_a_lock_keeps_from_closing_closes_as_far_as_it_can(void **state) {
    (void)state;
    for (cn_joint_type type = CN_JOINT_FIXED; type <= CN_JOINT_HINGE; ++type) {
        BodyDef def = weight_at(at(1, 1), 2, 0.5f);
        def.locks = CN_LOCK_X;
        Mounted held = mount(make_world(NULL), def, joint_between(type, THE_WORLD, THE_WORLD));
        run_until_asleep(held.world);
        assert_pos_near(position_of(held.world, held.body), at(1, 0), 1e-3);
        CN(world_destroy)(held.world);
    }
}

static void a_joint_bears_no_force_along_an_axis_that_its_body_has_locked(void **state) {
    (void)state;
    BodyDef def = weight_at(at(1e-3, 0), 10, 1);
    def.locks = CN_LOCK_X;
    Mounted held = mount(make_world(NULL), def, joint_between(CN_JOINT_POINT, THE_WORLD, THE_WORLD));
    assert_vec_near(state_after(held, 10).force, xy(0, 10 * GRAVITY), 0.1);
    CN(world_destroy)(held.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_free_pair_keeps_its_momenta_and_its_energy),
        cmocka_unit_test(motors_and_springs_within_a_pair_leave_its_momenta_alone),
        cmocka_unit_test(a_body_that_cannot_turn_is_held_still_by_a_hinge_and_its_motor),
        cmocka_unit_test(a_pendulum_swings_under_a_cart_that_is_locked_to_a_line),
        cmocka_unit_test(a_joint_that_a_lock_keeps_from_closing_closes_as_far_as_it_can),
        cmocka_unit_test(a_joint_bears_no_force_along_an_axis_that_its_body_has_locked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
