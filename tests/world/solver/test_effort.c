// Who gets extra work, how it is capped and counted, and that it is each island's own affair.
#include "world/solver/trials.h"

// One of each kind of help: a level for the tower, direct joints for the chain, and direct contacts for the load.
typedef struct Hardships {
    BodyId bodies[3];
} Hardships;

static Hardships add_hardships(Trial *trial) {
    Hardships hard;
    add_body(trial->world, body_in(trial, CN_STATIC, xy(-10, -0.5f)), block(4, 0.5f));
    for (int i = 0; i < 22; ++i)
        hard.bodies[0] = add_part(trial, cube(0.5f), xy(-12, 0.5f + (float)i), DENSITY);
    hard.bodies[1] = add_chain(trial, CN_JOINT_POINT, 10, 0.4f, 1000, 0).links[9];
    add_part(trial, cube(0.5f), xy(-8, 0.5f), 1);
    hard.bodies[2] = add_part(trial, cube(0.5f), xy(-8, 1.7f), 1000);
    return hard;
}

static void ordinary_stacks_and_chains_get_no_extra_work(void **state) {
    (void)state;
    Trial trial = begin_trial(1, false);
    add_body(trial.world, body_at(CN_STATIC, at(30, -0.5)), block(20, 0.5f));
    add_stack(trial.world, 15, 8, NULL);
    for (int row = 0; row < 10; ++row)
        for (int i = 0; i < 10 - row; ++i)
            add_dynamic(trial.world, cube(0.5f), at(20 + i + 0.5 * row, row + 0.5));
    add_chain(&trial, CN_JOINT_POINT, 5, 0.5f, 1, 0);
    for (int step = 0; step < 300; ++step) {
        run_steps(trial.world, 1);
        cn_step_profile profile = profile_of(trial.world);
        assert_int_equal(profile.helped_islands + profile.capped_islands + profile.extra_work, 0);
        assert_int_equal(profile.most_substeps, 4);
    }
    end_trial(&trial);
}

// The paddle cannot be stopped, so the arches that it jams are squeezed as far however stiff they are.
static void a_heap_that_is_churned_is_seldom_stiffened(void **state) {
    (void)state;
    enum { SEEDS = 4, STEPS = 600 };
    uint32_t helped_steps = 0;
    for (uint32_t seed = 0; seed < SEEDS; ++seed) {
        Trial trial = begin_trial(6 * seed + 1, false);
        add_ground(&trial);
        for (int side = -1; side <= 1; side += 2)
            add_body(trial.world, body_in(&trial, CN_STATIC, xy(7.0f * (float)side, 10)), block(1, 10));
        BodyDef paddle = body_in(&trial, CN_KINEMATIC, xy(0, 3.6f));
        paddle.angular_velocity = about_z(1);
        add_body(trial.world, paddle, block(2.5f, 0.2f));
        for (uint32_t row = 0; row < 12; ++row) {
            for (uint32_t i = 0; i < 9; ++i) {
                Vec place = xy(1.2f * (float)i - 4.8f + random_float(&trial.random, -0.1f, 0.1f), 6.5f + (float)row);
                BodyDef def = body_in(&trial, CN_DYNAMIC, place);
#if DIMENSION == 3
                def.locks = CN_LOCK_Z | CN_LOCK_ROTATION_X | CN_LOCK_ROTATION_Y;
#endif
                add_dense(&trial, def, (row + i) % 2 ? ball(0.4f) : cube(0.4f), DENSITY);
            }
        }
        for (uint32_t i = 0; i < STEPS; ++i) {
            run_steps(trial.world, 1);
            helped_steps += profile_of(trial.world).helped_islands > 0;
        }
        end_trial(&trial);
    }
    assert_in_range(helped_steps, 0, SEEDS * STEPS / 10);
}

static void the_counters_say_what_was_given(void **state) {
    (void)state;
    Trial trial = begin_trial(1, false);
    add_hardships(&trial);
    run_for(&trial, 3);
    cn_step_profile profile = profile_of(trial.world);
    assert_int_equal(profile.helped_islands, 3);
    assert_int_equal(profile.capped_islands, 0);
    assert_int_equal(profile.direct_joints, 10);
    assert_int_equal(profile.direct_contacts, 2);
    assert_int_equal(profile.most_substeps, 8);
    // Four more substeps for 22 bodies and 22 contacts, and four of each kind of direct solve at its weight.
    assert_int_equal(profile.extra_work, 4 * (44 + 10 * 16 + 2 * 32));
    end_trial(&trial);
}

static void no_island_gets_more_than_the_cap(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 18; ++seed) {
        Trial trial = begin_trial(seed, false);
        uint32_t cap = seed % 6 == 0 ? 0 : (uint32_t)draw_between(&trial, 10, 3000), capped = 0;
        EDIT_WORLD(trial.world, effort_cap, cap, CN_WAKE);
        Hardships hard = add_hardships(&trial);
        for (uint32_t step = 0; step < steps_in(&trial, 1.5f); ++step) {
            run_steps(trial.world, 1);
            cn_step_profile profile = profile_of(trial.world);
            assert_between(profile.extra_work, 0, (double)cap * profile.helped_islands);
            assert_true(cap > 0 || profile.helped_islands == 0);
            capped += profile.capped_islands;
        }
        // Either it says that it fell short, or the support holds and no link gives by twice what shows.
        assert_true(capped > 0 || (vec_length(whereabouts(&trial, hard.bodies[1])) < 3.8f + 10 * 3 * SLOP &&
                                   whereabouts(&trial, hard.bodies[2]).y > 1.48f));
        assert_true(capped > 0 || cap > 0);
        end_trial(&trial);
    }
}

static void a_change_of_cap_counts_from_the_next_step(void **state) {
    (void)state;
    Trial trial = begin_trial(1, false);
    add_hardships(&trial);
    run_for(&trial, 2);
    EDIT_WORLD(trial.world, effort_cap, 0, CN_WAKE);
    run_steps(trial.world, 1);
    assert_int_equal(profile_of(trial.world).extra_work, 0);
    assert_int_equal(profile_of(trial.world).capped_islands, 3);
    EDIT_WORLD(trial.world, effort_cap, UINT32_MAX, CN_WAKE);
    run_steps(trial.world, 1);
    assert_int_equal(profile_of(trial.world).helped_islands, 3);
    end_trial(&trial);
}

static void help_ends_when_the_load_is_gone(void **state) {
    (void)state;
    Trial trial = begin_trial(1, false);
    add_ground(&trial);
    add_part(&trial, cube(0.5f), xy(0, 0.5f), 1);
    BodyId load = add_part(&trial, cube(0.5f), xy(0, 1.5f), 1000);
    run_for(&trial, 1);
    assert_int_equal(profile_of(trial.world).helped_islands, 1);
    EDIT_COLLIDER(trial.world, load, density, 1, CN_WAKE);
    run_for(&trial, 3);
    assert_int_equal(profile_of(trial.world).helped_islands, 0);
    assert_vec_near(whereabouts(&trial, load), xy(0, 1.5f), SLOP);
    end_trial(&trial);
}

static void softness_that_was_asked_for_is_left_alone(void **state) {
    (void)state;
    Trial trial = begin_trial(1, false);
    EDIT_WORLD(trial.world, contact_frequency, 5, CN_WAKE);
    add_ground(&trial);
    add_part(&trial, ball(0.5f), xy(0, 0.5f), DENSITY);
    BodyId top = add_part(&trial, ball(0.5f), xy(0, 1.5f), DENSITY);
    run_for(&trial, 5);
    // The upper contact has half a ball's mass and one's weight; the lower is twice as fast, with one's mass and two's.
    double sink = GRAVITY / pow(FULL_TURN * 5, 2) * (2 + 2.0 / 4);
    assert_near(whereabouts(&trial, top).y, 1.5 - sink, 0.05 * sink);
    assert_int_equal(profile_of(trial.world).helped_islands, 0);
    end_trial(&trial);
}

static void assert_same_bodies(const Trial *one, const Trial *other, const Hardships *hard) {
    for (size_t i = 0; i < COUNT_OF(hard->bodies); ++i) {
        BodyState a = body_state_of(one->world, hard->bodies[i]), b = body_state_of(other->world, hard->bodies[i]);
        assert_memory_equal(&a.position, &b.position, sizeof a.position);
        assert_memory_equal(&a.linear_velocity, &b.linear_velocity, sizeof a.linear_velocity);
    }
}

static void an_island_gets_the_same_help_beside_ten_thousand_bodies(void **state) {
    (void)state;
    Trial alone = begin_trial(1, false), beside = begin_trial(1, false);
    Hardships hard = add_hardships(&alone);
    add_hardships(&beside);
    add_body(beside.world, body_at(CN_STATIC, at(1200, -0.5)), block(1100, 0.5f));
    for (int i = 0; i < 10000; ++i) {
        int column = i / 10;
        add_part(&beside, ball(0.5f), xy(120 + 2 * (float)column, 0.5f + (float)(i % 10)),
                 i % 500 == 9 ? 1e6f : DENSITY);
    }
    for (int step = 0; step < 45; ++step) {
        run_steps(alone.world, 1);
        run_steps(beside.world, 1);
        assert_same_bodies(&alone, &beside, &hard);
    }
    assert_int_equal(profile_of(alone.world).helped_islands, 3);
    assert_true(profile_of(beside.world).helped_islands >= 3 + 20);
    end_trial(&alone);
    end_trial(&beside);
}

// Going back drops the schedule, so this also shows that a kept one is the one that the needs call for.
static void help_is_rewound_with_the_world(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 3; ++seed) {
        Trial straight = begin_trial(seed, true), rewound = begin_trial(seed, true);
        add_hardships(&straight);
        add_hardships(&rewound);
        for (uint32_t step = 0; step < steps_in(&straight, 3); ++step) {
            cn_checkpoint_id checkpoint;
            assert_ok(rewound.world, CN(checkpoint_capture)(rewound.world, CN_REFUSE, &checkpoint));
            run_steps(rewound.world, 2);
            assert_ok(rewound.world, CN(checkpoint_restore)(rewound.world, checkpoint));
            assert_ok(rewound.world, CN(checkpoint_release)(rewound.world, checkpoint));
            run_steps(rewound.world, 1);
            run_steps(straight.world, 1);
            assert_int_equal(CN(world_deep_digest)(rewound.world), CN(world_deep_digest)(straight.world));
        }
        end_trial(&straight);
        end_trial(&rewound);
    }
}

static void an_articulation_is_solved_directly_whatever_the_cap(void **state) {
    (void)state;
    Trial trial = begin_trial(1, false);
    EDIT_WORLD(trial.world, effort_cap, 0, CN_WAKE);
    Chain chain = add_chain(&trial, CN_JOINT_HINGE, 100, 0.2f, 1000, 0);
    CN(articulation_def) def = CN(articulation_defaults)();
    CN(articulation_id) id;
    def.joints = chain.joints;
    def.joint_count = chain.count;
    assert_ok(trial.world, CN(articulation_create)(trial.world, &def, &id));
    run_for(&trial, 2);
    assert_int_equal(profile_of(trial.world).direct_joints, 100);
    assert_near(vec_length(whereabouts(&trial, chain.links[99])), chain.length - 0.1, 0.001 * chain.length);
    end_trial(&trial);
}

// It has too many loops to be solved whole, so a tree of its joints is, and the rest are iterated.
static void a_net_holds_a_heavy_knot(void **state) {
    (void)state;
    enum { SIDE = 10 };
    Trial trial = begin_trial(1, false);
    BodyId knots[SIDE][SIDE];
    JointId joints[2 * SIDE * SIDE];
    uint32_t count = 0;
    for (int row = 0; row < SIDE; ++row) {
        for (int i = 0; i < SIDE; ++i) {
            Vec place = xy((float)i, -(float)row);
            knots[row][i] = add_part(&trial, ball(0.3f), place, row == SIDE - 1 && i == 4 ? 100 * DENSITY : DENSITY);
            joints[count++] =
                add_joint(trial.world, joint_in(&trial, CN_JOINT_POINT, row ? knots[row - 1][i] : THE_WORLD,
                                                knots[row][i], vec_add(place, xy(0, 0.5f))));
            if (i > 0)
                joints[count++] = add_joint(trial.world, joint_in(&trial, CN_JOINT_POINT, knots[row][i - 1],
                                                                  knots[row][i], vec_add(place, xy(-0.5f, 0))));
        }
    }
    run_for(&trial, 4);
    assert_between(profile_of(trial.world).direct_joints, SIDE * SIDE, count - 1);
    for (uint32_t i = 0; i < count; ++i)
        assert_between(gap_of(trial.world, joints[i]), 0, 1.5 * SLOP);
    end_trial(&trial);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_stacks_and_chains_get_no_extra_work),
        cmocka_unit_test(a_heap_that_is_churned_is_seldom_stiffened),
        cmocka_unit_test(the_counters_say_what_was_given),
        cmocka_unit_test(no_island_gets_more_than_the_cap),
        cmocka_unit_test(a_change_of_cap_counts_from_the_next_step),
        cmocka_unit_test(help_ends_when_the_load_is_gone),
        cmocka_unit_test(softness_that_was_asked_for_is_left_alone),
        cmocka_unit_test(an_island_gets_the_same_help_beside_ten_thousand_bodies),
        cmocka_unit_test(help_is_rewound_with_the_world),
        cmocka_unit_test(an_articulation_is_solved_directly_whatever_the_cap),
        cmocka_unit_test(a_net_holds_a_heavy_knot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
