// Heavy loads and tall stacks, at any size, tick rate and tilt.
#include "world/solver/trials.h"

static void a_tall_stack_keeps_its_height(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        uint32_t count = 15 + random_below(&trial.random, 10);
        float size = draw_between(&trial, 0.5f, 2);
        Vec place;
        add_ground(&trial);
        BodyId top = add_tower(&trial, count, size, &place);
        run_for(&trial, 10);
        // No contact may sink by more than a slop and a half, and the load falls evenly from the bottom to the top.
        assert_near(whereabouts(&trial, top).y, place.y, 0.75 * SLOP * count);
        assert_vec_near(whereabouts(&trial, top), place, 0.004 * count * fmaxf(size, 1));
        end_trial(&trial);
    }
}

// No two neighbours differ by enough for it to be foreseen, so help has to come before they sink into each other.
static void a_stack_that_grows_denser_upwards_stands(void **state) {
    (void)state;
    const struct {
        uint32_t count;
        float ratio;
    } stacks[] = {{4, 10}, {6, 4}, {8, 3}};
    for (size_t i = 0; i < COUNT_OF(stacks); ++i) {
        Trial trial = begin_trial(1, false);
        BodyId top = {0};
        add_ground(&trial);
        for (uint32_t level = 0; level < stacks[i].count; ++level) {
            Vec place = xy(level % 2 ? 0.05f : 0, (float)level + 0.5f);
            top = add_part(&trial, cube(0.5f), place, powf(stacks[i].ratio, (float)level));
        }
        run_for(&trial, 4);
        assert_near(whereabouts(&trial, top).y, stacks[i].count - 0.5, 1.5 * SLOP * stacks[i].count);
        end_trial(&trial);
    }
}

static void a_stack_of_dice_stands(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, false);
        uint32_t count = 3 + random_below(&trial.random, 6);
        float size = draw_between(&trial, 0.016f, 0.06f);
        Vec place;
        add_ground(&trial);
        BodyId top = add_tower(&trial, count, size, &place);
        run_for(&trial, 10);
        assert_vec_near(whereabouts(&trial, top), place, 0.02 * count * size);
        end_trial(&trial);
    }
}

typedef struct Burden {
    BodyId light, heavy;
    Vec place; // Where the heavy one rests.
} Burden;

static Burden add_burden(Trial *trial, float size, float ratio, float height) {
    Burden burden = {.place = random_vec(&trial->random, 0.05f * size)};
    burden.place.y = 1.5f * size;
    burden.light = add_part(trial, cube(size / 2), xy(0, size / 2), 10);
    burden.heavy = add_part(trial, cube(size / 2), vec_add(burden.place, xy(0, height)), 10 * ratio);
    return burden;
}

static void a_heavy_load_does_not_sink_into_its_support(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, false);
        float size = draw_between(&trial, 0.1f, 3);
        add_ground(&trial);
        Burden burden = add_burden(&trial, size, draw_between(&trial, 30, 100000), 0);
        run_for(&trial, 5);
        assert_vec_near(whereabouts(&trial, burden.heavy), burden.place, 0.015 * size);
        end_trial(&trial);
    }
}

static void a_dropped_load_stops_dead_and_sleeps(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 24; ++seed) {
        Trial trial = begin_trial(seed, true);
        float size = draw_between(&trial, 0.2f, 2);
        add_ground(&trial);
        Burden burden = add_burden(&trial, size, seed < 6 ? 1000 : draw_between(&trial, 100, 10000), 0.5f);
        // It lands after 0.32 s.
        run_for(&trial, 0.37f);
        for (uint32_t step = 0; step < steps_in(&trial, 1); ++step) {
            run_steps(trial.world, 1);
            assert_vec_near(whereabouts(&trial, burden.heavy), burden.place, SLOP);
        }
        assert_true(is_asleep(trial.world, burden.heavy));
        end_trial(&trial);
    }
}

// The crates and the slab make a loop with each other.
static void a_slab_on_a_row_of_light_crates_presses_on_them_with_its_weight(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        uint32_t count = 2 + random_below(&trial.random, 4);
        add_ground(&trial);
        for (uint32_t i = 0; i < 2 * count; ++i)
            add_part(&trial, cube(0.5f), xy((float)(i % count) - 0.5f * (float)(count - 1), i < count ? 0.5f : 1.5f),
                     5);
        BodyId slab =
            add_part(&trial, box_of(vec_from_axes((float[]){0.5f * (float)count, 0.5f, 0.5f})), xy(0, 2.7f), 5000);
        run_for(&trial, 3);
        assert_vec_near(whereabouts(&trial, slab), xy(0, 2.5f), SLOP);
        CN(contact) contacts[16];
        uint32_t found;
        Vec force = xy(0, 0);
        assert_ok(trial.world, CN(body_get_contacts)(trial.world, slab, contacts, COUNT_OF(contacts), &found));
        for (uint32_t i = 0; i < found; ++i)
            force = vec_add_scaled(force, contacts[i].force, 1 / mass_of(trial.world, slab).mass);
        assert_vec_near(force, rot_apply(trial.tilt, xy(0, GRAVITY)), 0.01 * GRAVITY);
        end_trial(&trial);
    }
}

static void a_load_that_is_dropped_on_a_pyramid_of_light_crates_scatters_none(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, true);
        uint32_t rows = 2 + random_below(&trial.random, 4);
        add_ground(&trial);
        for (uint32_t row = 0; row < rows; ++row)
            for (uint32_t i = row; i < rows; ++i)
                add_part(&trial, cube(0.5f), xy((float)i - 0.5f * (float)(rows + row - 1), (float)row + 0.5f), 5);
        BodyId load = add_part(&trial, cube(0.5f), xy(0, (float)rows + 0.7f), 5 * draw_between(&trial, 100, 10000));
        run_for(&trial, 3);
        assert_vec_near(whereabouts(&trial, load), xy(0, (float)rows + 0.5f), SLOP);
        assert_true(is_asleep(trial.world, load));
        end_trial(&trial);
    }
}

// The mat is rough, so it stays on the ground while the load slides on it.
static BodyId add_load_on_mat(Trial *trial, ShapeDef shape, float friction) {
    BodyId ground = add_ground(trial), mat = add_part(trial, block(6, 0.1f), xy(0, 0.1f), 0.1f);
    BodyId load = add_part(trial, shape, xy(-4, 0.45f), 8000);
    EDIT_COLLIDER(trial->world, ground, friction, 2, CN_WAKE);
    EDIT_COLLIDER(trial->world, mat, friction, 2, CN_WAKE);
    EDIT_COLLIDER(trial->world, load, friction, friction, CN_WAKE);
    run_for(trial, 0.2f);
    return load;
}

static void a_load_slides_on_a_light_mat_as_far_as_its_friction_says(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        float friction = draw_between(&trial, 0.2f, 0.8f), speed = draw_between(&trial, 2, 5);
        BodyId load = add_load_on_mat(&trial, block(0.5f, 0.25f), friction);
        set_velocity(trial.world, load, rot_apply(trial.tilt, xy(speed, 0)), STILL);
        run_for(&trial, 3);
        float distance = speed * speed / (2 * friction * GRAVITY);
        assert_vec_near(whereabouts(&trial, load), xy(distance - 4, 0.45f), 0.02 * distance + SLOP);
        assert_true(profile_of(trial.world).direct_contacts > 0);
        end_trial(&trial);
    }
}

static void a_load_on_a_light_mat_holds_against_a_pull_that_friction_can_bear(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; ++seed) {
        Trial trial = begin_trial(seed, false);
        BodyId load = add_load_on_mat(&trial, block(0.5f, 0.25f), 0.5f);
        EDIT_WORLD(trial.world, gravity, rot_apply(trial.tilt, xy(0.45f * GRAVITY, -GRAVITY)), CN_WAKE);
        run_for(&trial, 10);
        assert_vec_near(whereabouts(&trial, load), xy(-4, 0.45f), 0.002);
        end_trial(&trial);
    }
}

static void a_heavy_ball_bounces_on_a_light_mat_to_the_square_of_the_restitution(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 6; ++seed) {
        Trial trial = begin_trial(seed, false);
        add_ground(&trial);
        add_part(&trial, block(1, 0.1f), xy(0, 0.1f), 1);
        BodyId load = add_part(&trial, ball(0.25f), xy(0, 2.45f), 8000);
        EDIT_COLLIDER(trial.world, load, restitution, 0.7f, CN_WAKE);
        EDIT_COLLIDER(trial.world, load, restitution_combine, CN_COMBINE_MAXIMUM, CN_WAKE);
        float fall = sqrtf(2 * 2 / GRAVITY);
        run_for(&trial, 1.7f * fall);
        assert_near(whereabouts(&trial, load).y - 0.45, 0.7 * 0.7 * 2, 0.04);
        end_trial(&trial);
    }
}

static void a_belt_and_a_lift_carry_a_load_on_a_light_pallet(void **state) {
    (void)state;
    for (uint32_t seed = 0; seed < 12; ++seed) {
        Trial trial = begin_trial(seed, false);
        BodyDef base = body_in(&trial, CN_KINEMATIC, xy(0, -0.5f));
        ColliderDef deck = collider_of(block(20, 0.5f));
        Vec velocity = seed < 6 ? xy(0.5f, 0) : xy(0.5f, 0.3f);
        if (seed < 6)
            deck.surface_velocity = velocity;
        else
            base.linear_velocity = rot_apply(trial.tilt, velocity);
        add_compound(trial.world, base, &deck, 1);
        add_part(&trial, block(1, 0.1f), xy(0, 0.1f), 1);
        BodyId load = add_part(&trial, block(0.5f, 0.25f), xy(0, 0.45f), 8000);
        run_for(&trial, 2);
        assert_vec_near(velocity_of(trial.world, load), rot_apply(trial.tilt, velocity), 0.005);
        assert_near(whereabouts(&trial, load).y, 0.45 + 2 * velocity.y, SLOP);
        end_trial(&trial);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tall_stack_keeps_its_height),
        cmocka_unit_test(a_stack_that_grows_denser_upwards_stands),
        cmocka_unit_test(a_stack_of_dice_stands),
        cmocka_unit_test(a_heavy_load_does_not_sink_into_its_support),
        cmocka_unit_test(a_dropped_load_stops_dead_and_sleeps),
        cmocka_unit_test(a_slab_on_a_row_of_light_crates_presses_on_them_with_its_weight),
        cmocka_unit_test(a_load_that_is_dropped_on_a_pyramid_of_light_crates_scatters_none),
        cmocka_unit_test(a_load_slides_on_a_light_mat_as_far_as_its_friction_says),
        cmocka_unit_test(a_load_on_a_light_mat_holds_against_a_pull_that_friction_can_bear),
        cmocka_unit_test(a_heavy_ball_bounces_on_a_light_mat_to_the_square_of_the_restitution),
        cmocka_unit_test(a_belt_and_a_lift_carry_a_load_on_a_light_pallet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
