// Blows that have to pass through a body. With no restitution the striker stops dead, whatever the masses.
#include "world/solver/trials.h"

// The most that a striker came back at, and went past where it should stop.
typedef struct Recoil {
    float speed, depth;
} Recoil;

static Recoil watch_striker(Trial *trial, BodyId striker, Vec way, Vec stop) {
    Recoil recoil = {0};
    for (uint32_t step = 0; step < steps_in(trial, 0.6f); ++step) {
        run_steps(trial->world, 1);
        Vec velocity = rot_unapply(trial->tilt, velocity_of(trial->world, striker));
        recoil.speed = fmaxf(recoil.speed, -vec_dot(velocity, way));
        recoil.depth = fmaxf(recoil.depth, vec_dot(vec_sub(whereabouts(trial, striker), stop), way));
    }
    return recoil;
}

static BodyId add_striker(Trial *trial, Vec place, Vec velocity, float ratio) {
    BodyDef def = body_in(trial, CN_DYNAMIC, place);
    def.linear_velocity = rot_apply(trial->tilt, velocity);
    return add_dense(trial, def, cube(0.4f), ratio * DENSITY);
}

// Every tick rate and tilt meets masses that are alike, far apart, and far enough for a lasting need.
static float ratio_for(Trial *trial, uint32_t seed) {
    const float bounds[] = {1, 1.01f, 4, 20, 100};
    return draw_between(trial, bounds[seed / 6 % 4], bounds[seed / 6 % 4 + 1]);
}

// So that it lands in any substep of the first two steps.
static float draw_gap(Trial *trial, float speed) {
    return random_float(&trial->random, 0.03f, 0.03f + 2 * speed / (float)trial->rate);
}

// With no speed, it is put down on them.
static Recoil drop_on_crates(uint32_t seed, float speed) {
    Trial trial = begin_trial(seed, seed % 2);
    const uint32_t count = seed < 24 ? 1 : 2 + seed % 3;
    const float top = 0.8f * (float)count + 0.4f, ratio = ratio_for(&trial, seed);
    add_ground(&trial);
    for (uint32_t i = 0; i < count; ++i)
        add_part(&trial, cube(0.4f), xy(0, 0.8f * (float)i + 0.4f), DENSITY);
    run_for(&trial, 0.7f);
    const float aside = random_float(&trial.random, -0.05f, 0.05f), gap = speed > 0 ? draw_gap(&trial, speed) : 0;
    BodyId box = add_striker(&trial, xy(aside, top + gap), xy(0, -speed), ratio);
    Recoil recoil = watch_striker(&trial, box, xy(0, -1), xy(0, top));
    end_trial(&trial);
    return recoil;
}

static void a_box_that_falls_on_crates_stops_dead_and_sinks_only_by_its_weight(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 48; ++seed) {
        const float speed = 3 + 4 * (float)(seed % 5);
        const Recoil recoil = drop_on_crates(seed, speed);
        assert_near(recoil.speed, 0, 0.05 * speed);
        assert_near(recoil.depth, 0, drop_on_crates(seed, 0).depth + SLOP);
    }
}

// It tips the crate, and then falls flat on it, in that step or the next.
static void a_heavy_box_that_lands_on_its_edge_stops_too(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, false);
        add_ground(&trial);
        add_part(&trial, cube(0.4f), xy(0, 0.4f), DENSITY);
        BodyDef def = body_in(&trial, CN_DYNAMIC, xy(0.02f, 1.22f + draw_gap(&trial, 7)));
        def.rotation = attitude_of(rot_mul(trial.tilt, rot_from_attitude(turned(0.05f))));
        def.linear_velocity = rot_apply(trial.tilt, xy(0, -7));
        BodyId box = add_dense(&trial, def, cube(0.4f), draw_between(&trial, 5, 100) * DENSITY);
        assert_near(watch_striker(&trial, box, xy(0, -1), xy(0, 1.2f)).speed, 0, 0.05 * 7);
        end_trial(&trial);
    }
}

static void a_box_that_pins_a_crate_to_a_wall_stops_dead(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, seed % 2);
        const float speed = draw_between(&trial, 4, 20), gap = draw_gap(&trial, speed);
        add_ground(&trial);
        add_body(trial.world, body_in(&trial, CN_STATIC, xy(2.2f, 2)), block(1, 2));
        add_part(&trial, cube(0.4f), xy(0.8f, 0.4f), DENSITY);
        run_for(&trial, 0.7f);
        BodyId box = add_striker(&trial, xy(-gap, 0.4f), xy(speed, 0), ratio_for(&trial, seed));
        Recoil recoil = watch_striker(&trial, box, xy(1, 0), xy(0, 0));
        assert_near(recoil.speed, 0, 0.05 * speed);
        assert_near(recoil.depth, 0, SLOP);
        end_trial(&trial);
    }
}

static void a_crate_that_lands_with_a_box_on_it_does_not_throw_it_off(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, false);
        const float speed = draw_between(&trial, 3, 20), gap = draw_gap(&trial, speed);
        add_ground(&trial);
        add_striker(&trial, xy(0, 0.4f + gap), xy(0, -speed), 1);
        BodyId box = add_striker(&trial, xy(0.03f, 1.2f + gap), xy(0, -speed), ratio_for(&trial, seed));
        assert_near(watch_striker(&trial, box, xy(0, -1), xy(0, 1.2f)).speed, 0, 0.05 * speed);
        end_trial(&trial);
    }
}

static void a_heavy_ball_bounces_off_a_crate_by_its_restitution_alone(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        const float restitution = draw_between(&trial, 0.1f, 0.6f);
        add_ground(&trial);
        add_part(&trial, cube(0.4f), xy(0, 0.4f), DENSITY);
        BodyId heavy = add_part(&trial, ball(0.4f), xy(0, 3.7f), draw_between(&trial, 8, 20) * DENSITY);
        EDIT_COLLIDER(trial.world, heavy, restitution, restitution, CN_WAKE);
        EDIT_COLLIDER(trial.world, heavy, restitution_combine, CN_COMBINE_MAXIMUM, CN_WAKE);
        run_for(&trial, (1 + restitution) * sqrtf(2 * 2.5f / GRAVITY));
        assert_near(whereabouts(&trial, heavy).y - 1.2, restitution * restitution * 2.5, 0.04);
        end_trial(&trial);
    }
}

static void help_for_a_blow_lasts_one_step_and_needs_a_crate_that_cannot_give_way(void **state) {
    (void)state;
    for (uint32_t pinned = 0; pinned < 2; ++pinned) {
        Trial trial = begin_trial(1, false);
        add_ground(&trial);
        add_part(&trial, cube(0.4f), xy(0, 0.4f), DENSITY);
        add_striker(&trial, pinned ? xy(0, 1.5f) : xy(-1.1f, 0.4f), pinned ? xy(0, -7) : xy(7, 0), 5);
        uint32_t helped_steps = 0;
        for (uint32_t step = 0; step < 30; ++step) {
            run_steps(trial.world, 1);
            helped_steps += profile_of(trial.world).helped_islands;
        }
        assert_int_equal(helped_steps, pinned);
        end_trial(&trial);
    }
}

// The schedule of a step with a blow must not outlast it, in either direction.
static void a_blow_is_the_same_when_every_step_is_rewound(void **state) {
    (void)state;
    Trial trials[2];
    for (Trial *trial = trials; trial < trials + 2; ++trial) {
        *trial = begin_trial(1, true);
        add_ground(trial);
        add_part(trial, cube(0.4f), xy(0, 0.4f), DENSITY);
        add_striker(trial, xy(0.03f, 1.6f), xy(0, -7), 10);
    }
    for (uint32_t step = 0; step < 12; ++step) {
        cn_checkpoint_id checkpoint;
        assert_ok(trials->world, CN(checkpoint_capture)(trials->world, CN_REFUSE, &checkpoint));
        run_steps(trials->world, 2);
        assert_ok(trials->world, CN(checkpoint_restore)(trials->world, checkpoint));
        assert_ok(trials->world, CN(checkpoint_release)(trials->world, checkpoint));
        run_steps(trials[0].world, 1);
        run_steps(trials[1].world, 1);
        assert_int_equal(CN(world_deep_digest)(trials[0].world), CN(world_deep_digest)(trials[1].world));
    }
    end_trial(&trials[0]);
    end_trial(&trials[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_that_falls_on_crates_stops_dead_and_sinks_only_by_its_weight),
        cmocka_unit_test(a_heavy_box_that_lands_on_its_edge_stops_too),
        cmocka_unit_test(a_box_that_pins_a_crate_to_a_wall_stops_dead),
        cmocka_unit_test(a_crate_that_lands_with_a_box_on_it_does_not_throw_it_off),
        cmocka_unit_test(a_heavy_ball_bounces_off_a_crate_by_its_restitution_alone),
        cmocka_unit_test(help_for_a_blow_lasts_one_step_and_needs_a_crate_that_cannot_give_way),
        cmocka_unit_test(a_blow_is_the_same_when_every_step_is_rewound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
