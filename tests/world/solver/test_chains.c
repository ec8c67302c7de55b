// Chains, beams, bridges and arms under heavy loads, at any size, tick rate and tilt.
#include "world/solver/trials.h"

// A substep's velocity is the mean over it, and so belongs with the height at its middle.
static double chain_energy(const Trial *trial, const Chain *chain) {
    double energy = 0, half_substep = 0.5 / (trial->rate * 4);
    for (uint32_t i = 0; i < chain->count; ++i) {
        double climb = rot_unapply(trial->tilt, velocity_of(trial->world, chain->links[i])).y;
        energy += kinetic_energy_of(trial->world, chain->links[i]) +
                  mass_of(trial->world, chain->links[i]).mass * GRAVITY *
                      (whereabouts(trial, chain->links[i]).y - climb * half_substep);
    }
    return energy;
}

// The sum of its gaps, as a part of its length.
static double stretch_of(const Trial *trial, const Chain *chain, cn_joint_type type) {
    double sum = 0;
    for (uint32_t i = 0; i < chain->count; ++i)
        sum += type == CN_JOINT_DISTANCE
                   ? fabs(joint_state_of(trial->world, chain->joints[i]).travel - chain->length / chain->count)
                   : gap_of(trial->world, chain->joints[i]);
    return sum / chain->length;
}

static const cn_joint_type link_types[] = {CN_JOINT_POINT, CN_JOINT_HINGE, CN_JOINT_DISTANCE};

// Returns the energy that it ends with. Energies are in falls of the load through the chain's length.
static double swing(Trial *trial, const Chain *chain, cn_joint_type type, double most_stretch, double most_gain) {
    double unit = mass_of(trial->world, chain->links[chain->count - 1]).mass * GRAVITY * chain->length;
    double start = chain_energy(trial, chain);
    for (uint32_t step = 0; step < steps_in(trial, 4); ++step) {
        run_steps(trial->world, 1);
        assert_between(stretch_of(trial, chain, type), 0, most_stretch);
        assert_between((chain_energy(trial, chain) - start) / unit, -INFINITY, most_gain);
    }
    return (chain_energy(trial, chain) - start) / unit;
}

static void a_loaded_chain_that_is_let_go_level_keeps_its_length_and_its_energy(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 18; ++seed) {
        Trial trial = begin_trial(seed, false);
        cn_joint_type type = link_types[seed / 6];
        uint32_t count = seed % 6 < 3 ? 20 : 5 + random_below(&trial.random, 40);
        float ratio = seed % 6 < 3 ? 1000 : draw_between(&trial, 1000, 100000);
        Chain chain = add_chain(&trial, type, count, draw_between(&trial, 0.2f, 1), ratio, 0);
        assert_between(swing(&trial, &chain, type, 0.005, 1e-4), -0.1, 0);
        end_trial(&trial);
    }
}

static void a_slack_chain_stops_a_falling_load(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 18; ++seed) {
        Trial trial = begin_trial(seed, false);
        cn_joint_type type = link_types[seed / 6];
        Chain chain = add_chain(&trial, type, 20, 0.5f, draw_between(&trial, 100, 3000), 1);
        swing(&trial, &chain, type, 0.03, 0.001);
        end_trial(&trial);
    }
}

static void each_link_of_a_hanging_chain_bears_all_that_is_below_it(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; ++seed) {
        Trial trial = begin_trial(seed, true);
        Chain chain = add_chain(&trial, CN_JOINT_POINT, seed == 0 ? MOST_LINKS : 20, 0.3f, 1000, 0);
        EDIT_WORLD(trial.world, gravity, rot_apply(trial.tilt, xy(GRAVITY, 0)), CN_WAKE);
        run_for(&trial, 0.3f);
        float weight = 0;
        for (uint32_t i = chain.count; i-- > 0;) {
            weight += mass_of(trial.world, chain.links[i]).mass * GRAVITY;
            assert_vec_near(joint_state_of(trial.world, chain.joints[i]).force, rot_apply(trial.tilt, xy(-weight, 0)),
                            0.01 * weight);
        }
        run_for(&trial, 1);
        assert_true(is_asleep(trial.world, chain.links[0]));
        end_trial(&trial);
    }
}

static void a_welded_beam_stays_straight(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        uint32_t count = 4 + random_below(&trial.random, 30);
        float pitch = draw_between(&trial, 0.05f, 2);
        Chain beam = add_chain(&trial, CN_JOINT_FIXED, count, pitch, draw_between(&trial, 1, 100), 0);
        for (uint32_t step = 0; step < steps_in(&trial, 3); ++step) {
            run_steps(trial.world, 1);
            assert_vec_near(whereabouts(&trial, beam.links[count - 1]), xy(beam.length - pitch / 2, 0),
                            0.002 * beam.length);
        }
        end_trial(&trial);
    }
}

// A taut bridge of planks a metre apart. With `doubled`, each gap has two point joints, which makes loops.
static Chain add_bridge(Trial *trial, uint32_t count, bool doubled) {
    Chain bridge = {.count = count + 1, .length = (float)count};
    for (uint32_t i = 0; i <= count; ++i) {
        if (i < count)
            bridge.links[i] =
                add_part(trial, box_of(vec_from_axes((float[]){0.48f, 0.08f, 1})), xy((float)i + 0.5f, 0), 100);
        for (int side = doubled ? -1 : 0; side <= doubled; side += 2) {
            Vec place = vec_from_axes((float[]){(float)i, 0, 0.8f * (float)side});
            bridge.joints[i] =
                add_joint(trial->world, joint_in(trial, doubled ? CN_JOINT_POINT : CN_JOINT_HINGE,
                                                 i ? bridge.links[i - 1] : THE_WORLD, bridge.links[i], place));
        }
    }
    return bridge;
}

static void a_plank_bridge_carries_two_hundred_planks_weight(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, true);
        uint32_t count = 8 + random_below(&trial.random, 25);
        Chain bridge = add_bridge(&trial, count, seed >= 6);
        Vec place = xy(bridge.length * random_float(&trial.random, 0.3f, 0.7f), 0.58f + (seed % 2 ? 0.5f : 0));
        BodyId load = add_part(&trial, cube(0.5f), place, 200 * mass_of(trial.world, bridge.links[0]).mass);
        run_for(&trial, 12);
        assert_true(is_asleep(trial.world, load));
        assert_between(stretch_of(&trial, &bridge, CN_JOINT_POINT), 0, 0.001);
        // A stretch of a thousandth lets the middle down by sqrt(0.001 / 2) of the span.
        assert_between(whereabouts(&trial, load).y - 0.58, -0.023 * bridge.length, 0);
        assert_near(whereabouts(&trial, load).x, place.x, 0.3);
        end_trial(&trial);
    }
}

// Six servos, 1.8 m of reach, and a load welded on at the end. In 3D their axes are those of a factory's robot.
static Chain add_arm(Trial *trial, float link_mass, float load_mass, float cap) {
    Chain arm = {.count = 7, .length = 1.8f};
    for (uint32_t i = 0; i < arm.count; ++i) {
        BodyDef def = weight_at(place_in(trial, xy(i < 6 ? 0.3f * (float)i + 0.15f : 1.8f, 0)),
                                i < 6 ? link_mass : load_mass, 0.01f * (i < 6 ? link_mass : load_mass));
        def.rotation = attitude_of(trial->tilt);
        arm.links[i] = add_bare(trial->world, def);
        JointDef joint = joint_in(trial, i < 6 ? CN_JOINT_HINGE : CN_JOINT_FIXED, i ? arm.links[i - 1] : THE_WORLD,
                                  arm.links[i], xy(0.3f * (float)i, 0));
        if (i < 6)
            joint.motor = cn_position_motor(0, cap);
        if (DIMENSION == 3 && i < 6)
            joint.axis = vec_unit((uint32_t[]){1, 2, 2, 0, 2, 0}[i]);
        arm.joints[i] = add_joint(trial->world, joint);
    }
    return arm;
}

static void an_arm_holds_fifty_kilograms_at_full_reach(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        Chain arm = add_arm(&trial, draw_between(&trial, 0.5f, 50), 50, seed < 6 ? NO_CAP : 8000);
        for (uint32_t step = 0; step < steps_in(&trial, 5); ++step) {
            run_steps(trial.world, 1);
            assert_vec_near(whereabouts(&trial, arm.links[6]), xy(1.8f, 0), 0.005);
        }
        end_trial(&trial);
    }
}

// The shoulder is the second joint. It has to hold up 50 kg at 1.5 m, and five links of 2 kg at 0.75 m on average.
static void a_servo_gives_way_when_its_cap_is_below_the_load_and_not_above(void **state) {
    (void)state;
    const float moment = (50 * 1.5f + 10 * 0.75f) * GRAVITY;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        Chain arm = add_arm(&trial, 2, 50, NO_CAP);
        EDIT_JOINT(trial.world, arm.joints[1], motor.max_torque, moment * (seed < 6 ? 1.03f : 0.9f));
        run_for(&trial, 0.4f);
        // The rest of the moment turns a moment of inertia of 120.6 kg m^2.
        double angle = seed < 6 ? 0 : -0.5 * 0.1 * moment / 120.6 * 0.4 * 0.4;
        assert_near(joint_state_of(trial.world, arm.joints[1]).angle, angle, 0.003);
        end_trial(&trial);
    }
}

static void a_servo_brakes_in_time_for_all_that_it_moves(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; ++seed) {
        Trial trial = begin_trial(seed, false);
        EDIT_WORLD(trial.world, gravity, xy(0, 0), CN_WAKE);
        Chain arm = add_arm(&trial, 2, 150, NO_CAP);
        EDIT_JOINT(trial.world, arm.joints[1], motor, cn_position_motor(1, 600));
        for (uint32_t step = 0; step < steps_in(&trial, 3); ++step) {
            run_steps(trial.world, 1);
            assert_between(joint_state_of(trial.world, arm.joints[1]).angle, -0.001, 1.01);
        }
        assert_near(joint_state_of(trial.world, arm.joints[1]).angle, 1, 0.005);
        end_trial(&trial);
    }
}

// A load that is put far out of reach is drawn back, and does not fly on past the pivot.
static void a_chain_that_is_torn_open_closes_and_throws_nothing(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; ++seed) {
        Trial trial = begin_trial(seed, false);
        EDIT_WORLD(trial.world, gravity, xy(0, 0), CN_WAKE);
        Chain chain = add_chain(&trial, CN_JOINT_POINT, 10, 0.5f, 1000, 0);
        run_steps(trial.world, 2);
        teleport(trial.world, chain.links[9], place_in(&trial, xy(7, 0)), CN_WAKE);
        run_for(&trial, 2);
        assert_between(stretch_of(&trial, &chain, CN_JOINT_POINT), 0, 0.001);
        assert_between(vec_length(velocity_of(trial.world, chain.links[9])), 0, 0.5);
        end_trial(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_chain_that_is_let_go_level_keeps_its_length_and_its_energy),
        cmocka_unit_test(a_slack_chain_stops_a_falling_load),
        cmocka_unit_test(each_link_of_a_hanging_chain_bears_all_that_is_below_it),
        cmocka_unit_test(a_welded_beam_stays_straight),
        cmocka_unit_test(a_plank_bridge_carries_two_hundred_planks_weight),
        cmocka_unit_test(an_arm_holds_fifty_kilograms_at_full_reach),
        cmocka_unit_test(a_servo_gives_way_when_its_cap_is_below_the_load_and_not_above),
        cmocka_unit_test(a_servo_brakes_in_time_for_all_that_it_moves),
        cmocka_unit_test(a_chain_that_is_torn_open_closes_and_throws_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
