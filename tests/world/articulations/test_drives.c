// Targets, motors, springs and forces: what they do, what reads back, and what is refused.
#include "support/invariants.h"
#include "world/articulations/oracle.h"

static void hold_with_motors(Arm arm, uint32_t count) {
    cn_motor motors[MOST_LINKS];
    for (uint32_t i = 0; i < count; ++i)
        motors[i] = cn_position_motor(0, 200);
    WRITE(arm.world, arm.id, count, .motors = motors);
}

// Each hinge bears the moment of the links beyond it.
static void an_arm_goes_to_its_targets_and_reports_the_torques_that_hold_it(void **state) {
    (void)state;
    Arm arm = make_arm(make_sleepless_world(), 2, 1);
    hold_with_motors(arm, 2);
    WRITE(arm.world, arm.id, 2, .targets = NUMBERS_OF(0.5, -1.25));
    assert_true(joint_def_of(arm.world, arm.joints[1]).motor.target == -1.25f);
    run_steps(arm.world, 120);
    for (int phase = 0; phase < 2; ++phase) {
        assert_int_equal(is_asleep(arm.world, arm.bodies[0]), phase);
        Coordinates all = coordinates_of(arm.world, arm.id);
        assert_near(all.positions[0], 0.5, 5e-3);
        assert_near(all.positions[1], -1.25, 5e-3);
        assert_near(all.forces[0], GRAVITY * (1.5 * cos(0.5) + 0.5 * cos(-0.75)), 0.2);
        assert_near(all.forces[1], GRAVITY * 0.5 * cos(-0.75), 0.1);
        assert_ok(arm.world, CN(body_sleep)(arm.world, arm.bodies[0]));
    }
    CN(world_destroy)(arm.world);
}

static void only_a_change_wakes_it_and_only_if_asked(void **state) {
    (void)state;
    Arm arm = make_arm(make_world(NULL), 2, 1);
    World *world = arm.world;
    hold_with_motors(arm, 2);
    const double *ones = NUMBERS_OF(1, 1);
    const cn_coordinate_values changes[] = {
        {2, .targets = ones}, {2, .positions = ones}, {2, .velocities = ones}, {2, .forces = ones}};
    for (size_t i = 0; i < COUNT_OF(changes); ++i) {
        WRITE(world, arm.id, 2, .targets = NUMBERS_OF(0, 0));
        run_until_asleep(world);
        Coordinates all = coordinates_of(world, arm.id);
        uint64_t digest = CN(world_deep_digest)(world);
        WRITE(world, arm.id, 2, .targets = all.targets, .motors = all.motors, .springs = all.springs,
              .forces = NUMBERS_OF(0, 0));
        assert_int_equal(CN(world_deep_digest)(world), digest);
        assert_ok(world, CN(transaction_begin)(world));
        assert_ok(world, CN(articulation_write)(world, arm.id, &changes[i], CN_LET_SLEEP));
        assert_true(is_asleep(world, arm.bodies[1]) && CN(world_deep_digest)(world) != digest);
        assert_invariants(world);
        assert_ok(world, CN(transaction_abort)(world));
        assert_ok(world, CN(articulation_write)(world, arm.id, &changes[i], CN_WAKE));
        assert_false(is_asleep(world, arm.bodies[1]));
    }
    CN(world_destroy)(world);
}

// A rod of 1 kg and 1 m has a moment of 1/3 about its end.
static void a_force_acts_for_one_step_and_adds_up(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 1, 1);
    WRITE(arm.world, arm.id, 1, .forces = NUMBERS_OF(4));
    WRITE(arm.world, arm.id, 1, .forces = NUMBERS_OF(6));
    for (int i = 0; i < 2; ++i) {
        run_steps(arm.world, 1);
        assert_near(coordinates_of(arm.world, arm.id).velocities[0], 3 * 10 * TICK, 1e-3);
    }
    CN(world_destroy)(arm.world);
}

// A wheel's spin has no spring, and its suspension and a point joint have no position motor.
static void give_drives(const Skeleton *skeleton, Coordinates *all) {
    for (uint32_t number = 1; number < skeleton->link_count; ++number) {
        const Link *link = &skeleton->links[number];
        cn_joint_type type = skeleton->joints[number].type;
        for (uint32_t i = 0; i < link->coordinate_count; ++i) {
            uint32_t index = link->first_coordinate + i;
            if (type == CN_JOINT_POINT || (type == CN_JOINT_WHEEL && i == 0))
                all->springs[index] = (cn_spring){.stiffness = 400, .damping = 60};
            else
                all->motors[index] = cn_position_motor(0, 300), all->motors[index].max_speed = 2;
        }
    }
}

static void every_kind_of_coordinate_is_driven_to_its_target(void **state) {
    (void)state;
    Random random = {1};
    for (int tree = 0; tree < 150; ++tree) {
        Skeleton skeleton = make_skeleton(&random, 2 + random_below(&random, 2));
        World *world = skeleton.world;
        Coordinates given = coordinates_of(world, skeleton.id);
        give_drives(&skeleton, &given);
        random_numbers(&random, given.positions, 0.5f);
        random_numbers(&random, given.targets, 0.8f);
        WRITE(world, skeleton.id, given.count, given.positions, given.velocities, given.targets, given.motors,
              .springs = given.springs);
        run_steps(world, 240);
        Coordinates all = coordinates_of(world, skeleton.id);
        for (uint32_t i = 0; i < all.count; ++i) {
            assert_near(all.positions[i], given.targets[i], 5e-3);
            assert_near(all.targets[i], given.targets[i], 1e-5);
            assert_true(all.motors[i].mode == given.motors[i].mode &&
                        all.springs[i].damping == given.springs[i].damping);
        }
        uint64_t digest = CN(world_digest)(world);
        WRITE(world, skeleton.id, all.count, .targets = all.targets, .motors = all.motors, .springs = all.springs);
        assert_int_equal(CN(world_digest)(world), digest);
        assert_invariants(world);
        CN(world_destroy)(world);
    }
}

// Held still, a drive's force is the opposite of the one that is applied beside it.
static void the_forces_that_are_read_balance_those_that_are_written(void **state) {
    (void)state;
    Random random = {2};
    for (int tree = 0; tree < 100; ++tree) {
        Skeleton skeleton = make_skeleton(&random, 2);
        Coordinates given = coordinates_of(skeleton.world, skeleton.id);
        give_drives(&skeleton, &given);
        random_numbers(&random, given.positions, 0.8f);
        random_numbers(&random, given.forces, 5);
        WRITE(skeleton.world, skeleton.id, given.count, given.positions, given.velocities, given.positions,
              given.motors, .springs = given.springs);
        for (int tick = 0; tick < 120; ++tick) {
            WRITE(skeleton.world, skeleton.id, given.count, .forces = given.forces);
            run_steps(skeleton.world, 1);
        }
        Coordinates all = coordinates_of(skeleton.world, skeleton.id);
        for (uint32_t i = 0; i < all.count; ++i)
            assert_near(all.forces[i], -given.forces[i], 0.02);
        CN(world_destroy)(skeleton.world);
    }
}

static void check_refused_write(World *world, ArticulationId id, cn_coordinate_values values, const char *field) {
    uint64_t deep_digest = CN(world_deep_digest)(world);
    assert_refused(world, CN(articulation_write)(world, id, &values, CN_WAKE), CN_INVALID_ARGUMENT, field);
    assert_int_equal(CN(world_deep_digest)(world), deep_digest);
}

#define REFUSED(field, ...) check_refused_write(world, id, (cn_coordinate_values){__VA_ARGS__}, field)

static void one_bad_entry_is_named_and_nothing_is_written(void **state) {
    (void)state;
    Arm arm = make_arm(make_empty_space(), 2, 4);
    World *world = arm.world;
    ArticulationId id = arm.id;
    const double good[] = {1, 1, 1}, extremes[] = {NAN, INFINITY, -1e300};
    REFUSED("count", 1, .positions = good);
    REFUSED("count", 3, .targets = good);
    for (size_t i = 0; i < COUNT_OF(extremes); ++i) {
        const double bad[] = {1, extremes[i]};
        REFUSED("positions[1]", 2, .positions = bad, .targets = good);
        REFUSED("velocities[1]", 2, .positions = good, .velocities = bad);
        REFUSED("targets[1]", 2, .positions = good, .targets = bad);
        REFUSED("forces[1]", 2, .positions = good, .targets = good, .forces = bad);
    }
    REFUSED("resulting linear_velocity[1]", 2, .velocities = NUMBERS_OF(0, 1e9));
    REFUSED("motors[1].max_torque", 2, good, .motors = (cn_motor[]){cn_velocity_motor(1, 1), cn_velocity_motor(1, -1)});
    REFUSED("springs[1].damping", 2, good, .springs = (cn_spring[]){{.damping = 1}, {.damping = NAN}});
    assert_refused(world, CN(articulation_write)(world, id, NULL, CN_WAKE), CN_INVALID_ARGUMENT, "values");
    CN(world_destroy)(world);
}

static void a_drive_that_a_joint_cannot_have_is_refused(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId hub = add_weight(world, at(0, 0), 1, 1);
    JointId joints[2] = {add_joint(world, joint_between(CN_JOINT_POINT, THE_WORLD, hub))};
    JointDef wheel = joint_between(CN_JOINT_WHEEL, hub, add_weight(world, at(0, 0), 1, 1));
    if (DIMENSION == 3)
        wheel.steering = cn_position_motor(0, 1);
    joints[1] = add_joint(world, wheel);
    ArticulationId id = add_articulation(world, articulation_of(joints, 2));
    const Coordinates old = coordinates_of(world, id);
    Coordinates all = old;
    all.motors[0] = cn_position_motor(0, 1);
    REFUSED("motors[0]", all.count, .motors = all.motors);
    all = old, all.motors[SPIN_AXES] = cn_velocity_motor(0, 1), all.springs[SPIN_AXES + 1].stiffness = 1;
    REFUSED(DIMENSION == 2 ? "motors[1]" : "motors[3]", all.count, .motors = all.motors);
    REFUSED(DIMENSION == 2 ? "springs[2]" : "springs[4]", all.count, .springs = all.springs);
    if (DIMENSION == 3) {
        all = old, all.motors[1] = cn_velocity_motor(0, 1), all.springs[2].stiffness = 1;
        REFUSED("motors[1]", all.count, .motors = all.motors);
        REFUSED("springs[2]", all.count, .springs = all.springs);
        all = old, all.motors[5].mode = CN_MOTOR_OFF;
        REFUSED("motors[5]", all.count, .motors = all.motors);
    }

    all = old;
    for (int i = 0; i < SPIN_AXES; ++i)
        all.motors[i] = cn_velocity_motor(i == SPIN_AXES - 1 ? 2 : 0, 50);
    WRITE(world, id, all.count, .motors = all.motors);
    run_steps(world, 20);
    assert_spin_near(spin_of(world, hub), about_z(2), 1e-2);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arm_goes_to_its_targets_and_reports_the_torques_that_hold_it),
        cmocka_unit_test(only_a_change_wakes_it_and_only_if_asked),
        cmocka_unit_test(a_force_acts_for_one_step_and_adds_up),
        cmocka_unit_test(every_kind_of_coordinate_is_driven_to_its_target),
        cmocka_unit_test(the_forces_that_are_read_balance_those_that_are_written),
        cmocka_unit_test(one_bad_entry_is_named_and_nothing_is_written),
        cmocka_unit_test(a_drive_that_a_joint_cannot_have_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
