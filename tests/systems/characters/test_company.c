// A character with things that follow it, ride on it or lie under its feet.
#include "systems/characters/walkers.h"

// The cabin's walls are 10 cm thick, and at 20 Hz it goes up to 4 m in a tick.
static void check_jump_in_cabin(Vec velocity, float steering, float tick_rate) {
    World *world = make_world_at(tick_rate);
    ColliderDef sides[] = {collider_of(slab(1, 0.05f)), collider_of(slab(1, 0.05f)), collider_of(slab(0.05f, 2)),
                           collider_of(slab(0.05f, 2))};
    const Vec offsets[] = {xy(0, -0.05f), xy(0, 3.25f), xy(-1, 1.5f), xy(1, 1.5f)};
    for (size_t i = 0; i < COUNT_OF(sides); ++i)
        sides[i].offset = offsets[i];
    BodyId cabin = add_compound(world, body_at(CN_KINEMATIC, at(0, 0)), sides, COUNT_OF(sides));
    Hero hero = add_hero(world, -0.5, 0);
    set_velocity(world, cabin, velocity, STILL);
    run_steps(world, 5);
    ask(hero, (CharacterInput){.velocity = xy(steering, 0), .jump = true});
    Vec place = vec_splat(0);
    float highest = 0, airborne = 0;
    for (int tick = 0; tick < 100; ++tick) {
        run_steps(world, 1);
        place = pos_sub(feet_of(hero), position_of(world, cabin));
        highest = fmaxf(highest, place.y - SKIN);
        airborne += stands(hero) ? 0 : 1 / tick_rate;
        assert_false(state_of(hero).crushed);
    }
    assert_near(highest, JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY), 0.7 / tick_rate);
    assert_near(airborne, 2 * JUMP_SPEED / GRAVITY, 1.5 / tick_rate);
    assert_vec_near(place, xy(steering < 0 ? RADIUS + SKIN - 0.95f : -0.5f, SKIN), 2e-3);
    CN(world_destroy)(world);
}

static void a_jump_is_the_same_in_a_lift_or_a_train(void **state) {
    (void)state;
    const Vec velocities[] = {xy(0, 0), xy(0, 3), xy(0, 25), xy(0, -25), xy(30, 0), xy(-30, 0), xy(80, 0), xy(20, 20)};
    for (size_t i = 0; i < 4 * COUNT_OF(velocities); ++i)
        check_jump_in_cabin(velocities[i / 4], i % 2 ? -3.0f : 0, i % 4 < 2 ? 60.0f : 20.0f);
}

static void a_train_that_brakes_under_a_jump_keeps_it_aboard(void **state) {
    (void)state;
    const float parts[] = {0, 0.3f, 0.6f, 0.8f};
    for (size_t i = 0; i < 2 * COUNT_OF(parts); ++i) {
        World *world = make_world_at(i % 2 ? 20.0f : 60.0f);
        ColliderDef sides[] = {collider_of(slab(3, 0.05f)), collider_of(slab(0.05f, 2))};
        sides[1].offset = xy(2, 2);
        BodyId train = add_compound(world, body_at(CN_KINEMATIC, at(0, -0.05)), sides, COUNT_OF(sides));
        Hero hero = add_hero(world, 0, 0);
        set_velocity(world, train, xy(90, 0), STILL);
        ask(hero, (CharacterInput){.jump = true});
        run_steps(world, 3);
        set_velocity(world, train, xy(90 * parts[i / 2], 0), STILL);
        run_steps(world, 90);
        assert_true(stands(hero));
        assert_near(feet_of(hero).x - position_of(world, train).x, 1.95 - RADIUS - SKIN, 0.02);
        CN(world_destroy)(world);
    }
}

static void a_thin_wall_drives_it_at_its_own_speed(void **state) {
    (void)state;
    const float speeds[] = {1, 5, 25};
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); ++i) {
        World *world = make_floored_world();
        BodyDef def = body_at(i % 2 ? CN_DYNAMIC : CN_KINEMATIC, at(-1.03, 1.1));
        def.mass = 1e6f;
        def.gravity_scale = 0;
        BodyId wall = add_body(world, def, slab(0.1f, 1));
        Hero hero = add_hero(world, 0, 0);
        run_until_asleep(world);
        set_velocity(world, wall, xy(speeds[i / 2], 0), STILL);
        for (int tick = 0; tick < 120; ++tick) {
            run_steps(world, 1);
            assert_true(stands(hero) && state_of(hero).velocity.x < speeds[i / 2] + SKIN / TICK);
            if (feet_of(hero).x > SKIN)
                assert_between(feet_of(hero).x - position_of(world, wall).x - 0.1 - RADIUS, -SLOP, 1.1 * SKIN);
        }
        assert_true(feet_of(hero).x > speeds[i / 2]);
        CN(world_destroy)(world);
    }
}

static void one_rides_on_another_whichever_moves_first(void **state) {
    (void)state;
    for (uint64_t first = 0; first < 2; ++first) {
        World *world = make_world(NULL);
        BodyId lift = add_slab(world, CN_KINEMATIC, -9, 9, -0.2, 0);
        CharacterDef low = character_at(at(0, SKIN)), high = character_at(at(0, HEIGHT + 2 * SKIN));
        low.key = 1 + first, high.key = 2 - first;
        Hero bearer = add_standing(world, low), rider = add_standing(world, high);
        for (int tick = 0; tick < 180; ++tick) {
            go(bearer, tick < 120 ? 2.0f : 0);
            set_velocity(world, lift, tick < 60 ? xy(0, 0) : xy(-1, tick < 150 ? 3.0f : -3.0f), STILL);
            run_steps(world, 1);
            assert_true(stands(bearer) && stands(rider) && !state_of(bearer).crushed);
            assert_vec_near(pos_sub(feet_of(rider), feet_of(bearer)), xy(0, HEIGHT + SKIN), 2e-3);
        }
        assert_pos_near(feet_of(bearer), at(4 - 2, 3 + SKIN), 0.03);
        CN(world_destroy)(world);
    }
}

// The jump's momentum is shared with the load.
static void a_light_load_on_its_head_rises_with_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId lift = add_slab(world, CN_KINEMATIC, -2, 2, -0.2, 0);
    Hero hero = add_square_hero(world, 0, 0);
    BodyId load = add_crate(world, 0.2f, 2, at(0, HEIGHT + SKIN + 0.2));
    run_steps(world, 30);
    ask(hero, (CharacterInput){.jump = true});
    double highest = 0, speed = JUMP_SPEED * MASS / (MASS + 2);
    for (int tick = 0; tick < 120; ++tick) {
        run_steps(world, 1);
        highest = fmax(highest, feet_of(hero).y - SKIN);
    }
    assert_near(highest, speed * speed / (2 * GRAVITY), 0.03);
    set_velocity(world, lift, xy(0, 5), STILL);
    for (int tick = 0; tick < 60; ++tick) {
        run_steps(world, 1);
        assert_true(stands(hero) && !state_of(hero).crushed);
    }
    assert_near(position_of(world, load).y, 5 + HEIGHT + SKIN + 0.2, 0.02);
    CN(world_destroy)(world);
}

// Going over one at its slope limit costs it 30% of its pace.
static void litter_does_not_run_away_with_it(void **state) {
    (void)state;
    const float sizes[] = {0.03f, 0.14f};
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); ++i) {
        World *world = make_floored_world();
        float size = sizes[i / 2];
        BodyDef def = body_at(CN_DYNAMIC, at(2, size));
        def.mass = 500 * size * size * size;
        add_body(world, def, i % 2 ? ball(size) : cube(size));
        Hero hero = add_hero(world, 0, 0);
        go(hero, 4);
        run_steps(world, 12);
        for (int tick = 0; tick < 120; ++tick) {
            run_steps(world, 1);
            assert_between(state_of(hero).velocity.x, 4 * cosf(45 * DEGREE), 4.2);
        }
        CN(world_destroy)(world);
    }
}

// A fall from the top of the ball is all that can speed it.
static void a_ball_that_rolls_from_under_it_does_not_throw_it(void **state) {
    (void)state;
    const float tick_rates[] = {20, 60, 240};
    for (size_t i = 0; i < COUNT_OF(tick_rates); ++i) {
        World *world = make_world_at(tick_rates[i]);
        add_floor(world);
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.4));
        def.mass = 3;
        add_body(world, def, ball(0.4f));
        Hero hero = add_hero(world, 0.02, 0.8);
        for (int tick = 0; tick < 6 * (int)tick_rates[i]; ++tick) {
            run_steps(world, 1);
            assert_true(fabsf(state_of(hero).velocity.x) < sqrtf(2 * GRAVITY * 0.8f) && !state_of(hero).crushed);
        }
        assert_near(feet_of(hero).y, SKIN, 1e-3);
        CN(world_destroy)(world);
    }
}

// The sledge has no friction, and goes by just under its feet.
static void it_shares_momentum_with_what_it_lands_on(void **state) {
    (void)state;
    World *world = make_floored_world();
    ColliderDef collider = collider_of(slab(4, 0.1f));
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0.1));
    collider.friction = 0;
    def.mass = 240;
    def.linear_velocity = xy(4, 0);
    BodyId sledge = add_compound(world, def, &collider, 1);
    Hero hero = add_standing(world, character_at(at(1, 0.5)));
    run_steps(world, 30);
    assert_near(velocity_of(world, sledge).x, 3, 0.01);
    assert_near(state_of(hero).velocity.x, 3, 0.01);
    CN(world_destroy)(world);
}

// A light crate stands a skin behind it, where the wall drives it.
static void it_is_not_crushed_against_what_gives_way(void **state) {
    (void)state;
    World *world = make_floored_world();
    BodyId wall = add_slab(world, CN_KINEMATIC, -1, -0.5, 0.02, 2);
    Hero hero = add_hero(world, 0, 0);
    BodyId crate = add_crate(world, 0.4f, 2, at(RADIUS + SKIN + 0.4, 0.4));
    set_velocity(world, wall, xy(4, 0), STILL);
    for (int tick = 0; tick < 60; ++tick) {
        run_steps(world, 1);
        assert_false(state_of(hero).crushed);
    }
    assert_near(feet_of(hero).x, 3.5 + RADIUS, 2 * SKIN);
    assert_true(position_of(world, crate).x > feet_of(hero).x + RADIUS + 0.38);
    CN(world_destroy)(world);
}

static void a_pebble_on_a_train_carries_it_as_the_train_does(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId train = add_slab(world, CN_KINEMATIC, -5, 5, -0.2, 0), pebble = add_crate(world, 0.1f, 2, at(0, 0.1));
    Hero hero = add_hero(world, 0, 0.2);
    for (int tick = 1; tick <= 300; ++tick) {
        set_velocity(world, train, xy(2 * TICK * (float)tick, 0), STILL);
        run_steps(world, 1);
        assert_int_equal(state_of(hero).ground.body.value, pebble.value);
    }
    assert_near(state_of(hero).velocity.x, 10, 0.05);
    CN(world_destroy)(world);
}

// It is not moving, whatever velocity it will wake with.
static void landing_on_a_sleeper_does_not_change_it_in_its_sleep(void **state) {
    (void)state;
    World *world = make_floored_world();
    BodyId crate = add_crate(world, 0.5f, 20, at(0, 0.5));
    run_until_asleep(world);
    assert_ok(world, CN(body_set_velocity)(world, crate, xy(1, 0), STILL, CN_LET_SLEEP));
    Hero hero = add_character(world, character_at(at(0, 1.1)));
    for (int tick = 0; tick < 20; ++tick) {
        run_steps(world, 1);
        assert_true(!is_asleep(world, crate) || velocity_of(world, crate).x == 1);
    }
    assert_true(stands(hero));
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_is_the_same_in_a_lift_or_a_train),
        cmocka_unit_test(a_train_that_brakes_under_a_jump_keeps_it_aboard),
        cmocka_unit_test(a_thin_wall_drives_it_at_its_own_speed),
        cmocka_unit_test(one_rides_on_another_whichever_moves_first),
        cmocka_unit_test(a_light_load_on_its_head_rises_with_it),
        cmocka_unit_test(litter_does_not_run_away_with_it),
        cmocka_unit_test(a_ball_that_rolls_from_under_it_does_not_throw_it),
        cmocka_unit_test(it_shares_momentum_with_what_it_lands_on),
        cmocka_unit_test(it_is_not_crushed_against_what_gives_way),
        cmocka_unit_test(a_pebble_on_a_train_carries_it_as_the_train_does),
        cmocka_unit_test(landing_on_a_sleeper_does_not_change_it_in_its_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
