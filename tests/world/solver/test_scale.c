// Small and large bodies in one world, with the same settings.
#include "world/solver/trials.h"

static BodyId add_ship(Trial *trial, float height) {
    return add_part(trial, box_of(vec_from_axes((float[]){25, 3, 5})), xy(0, 3 + height), 500);
}

// A cube at rest has its centre half a side up, whichever face it lies on.
static void dice_are_thrown_beside_a_ship_and_on_its_deck(void **state) {
    (void)state;
    enum { DICE = 6 };
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, true);
        add_ground(&trial);
        BodyId ship = add_ship(&trial, 0.5f), dice[DICE];
        run_for(&trial, 0.5f);
        for (int i = 0; i < DICE; ++i) {
            BodyDef def = body_in(&trial, CN_DYNAMIC, i % 2 ? xy(2 * (float)i, 6.2f) : xy(30 + 2 * (float)i, 0.2f));
            def.rotation = random_attitude(&trial.random);
            def.linear_velocity = random_vec(&trial.random, 0.5f);
            def.angular_velocity = random_spin(&trial.random, 20);
            dice[i] = add_dense(&trial, def, cube(0.008f), 1200);
        }
        run_for(&trial, 4);
        assert_int_equal(info_of(trial.world).awake_body_count, 0);
        assert_vec_near(whereabouts(&trial, ship), xy(0, 3), 0.01);
        for (int i = 0; i < DICE; ++i)
            assert_near(whereabouts(&trial, dice[i]).y - (i % 2 ? whereabouts(&trial, ship).y + 3 : 0), 0.008, 0.0005);
        end_trial(&trial);
    }
}

// It lands at 0.6 m/s, which for a crate is too slow to bounce.
static void a_bead_bounces_from_a_fall_of_its_own_size(void **state) {
    (void)state;
    for (uint32_t seed = 1; seed < 3; ++seed) {
        Trial trial = begin_trial(seed, true);
        add_ground(&trial);
        BodyId bodies[] = {add_part(&trial, ball(0.008f), xy(0, 0.028f), DENSITY),
                           add_part(&trial, ball(0.5f), xy(5, 0.52f), DENSITY)};
        float fastest[2] = {0};
        for (int i = 0; i < 2; ++i) {
            EDIT_COLLIDER(trial.world, bodies[i], restitution, 0.8f, CN_WAKE);
            EDIT_COLLIDER(trial.world, bodies[i], restitution_combine, CN_COMBINE_MAXIMUM, CN_WAKE);
        }
        for (uint32_t step = 0; step < steps_in(&trial, 0.2f); ++step) {
            run_steps(trial.world, 1);
            for (int i = 0; i < 2; ++i)
                fastest[i] = fmaxf(fastest[i], velocity_of(trial.world, bodies[i]).y);
        }
        float rebound = 0.8f * sqrtf(2 * GRAVITY * 0.02f);
        assert_between(fastest[0], rebound - GRAVITY / (float)trial.rate, rebound + 0.03);
        assert_between(fastest[1], 0, 0.02);
        end_trial(&trial);
    }
}

static void what_counts_as_still_follows_a_bodys_size(void **state) {
    (void)state;
    World *world = make_world(NULL);
    EDIT_WORLD(world, gravity, xy(0, 0), CN_WAKE);
    const float sizes[] = {0.008f, 0.5f, 0.5f, 20}, speeds[] = {0.02f, 0.02f, 0.1f, 0.1f};
    BodyId bodies[COUNT_OF(sizes)];
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        bodies[i] = add_dynamic(world, cube(sizes[i]), at(0, 100 * (double)i));
        set_velocity(world, bodies[i], xy(speeds[i], 0), STILL);
    }
    run_steps(world, 60);
    for (size_t i = 0; i < COUNT_OF(sizes); ++i)
        assert_int_equal(is_asleep(world, bodies[i]), i % 2);
    CN(world_destroy)(world);
}

// Two millimetres is within the slop of a crate, and an eighth of a die.
static void a_die_is_not_touched_by_what_it_would_clearly_miss(void **state) {
    (void)state;
    World *world = make_empty_space();
    add_static(world, cube(0.008f), at(0, 0));
    BodyId die = add_dynamic(world, cube(0.008f), at(-0.05, 0.018));
    set_velocity(world, die, xy(0.1f, 0), STILL);
    for (int step = 0; step < 60; ++step) {
        run_steps(world, 1);
        uint32_t count;
        assert_ok(world, CN(body_get_contacts)(world, die, NULL, 0, &count));
        assert_int_equal(count, 0);
    }
    assert_pos_near(position_of(world, die), at(0.05, 0.018), 1e-6);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dice_are_thrown_beside_a_ship_and_on_its_deck),
        cmocka_unit_test(a_bead_bounces_from_a_fall_of_its_own_size),
        cmocka_unit_test(what_counts_as_still_follows_a_bodys_size),
        cmocka_unit_test(a_die_is_not_touched_by_what_it_would_clearly_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
