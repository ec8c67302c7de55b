// A character collapses into its doll, and gets up where there is clear, supported room.
#include "support/systems.h"
#include "systems/characters/walkers.h"
#include "systems/ragdolls/dolls.h"

static DollId collapse(Hero hero) {
    DollId doll = add_doll(hero.world, doll_at(CN_RAGDOLL_STOWED, at(50, 50)));
    assert_ok(hero.world, CN(ragdoll_collapse)(hero.world, doll, hero.id));
    return doll;
}

// It is asleep on its back, with its head towards -X and its pelvis just over that place.
static DollId lay_out(Hero hero, double x, double y) {
    DollId doll = collapse(hero);
    BonePose root = {NULL, at(x, y + 0.12), turned(HALF_TURN / 2)};
    DollPose pose = pose_with(&root, 1, 0);
    pose.teleport = true;
    assert_ok(hero.world, CN(ragdoll_set_pose)(hero.world, doll, &pose));
    run_until_asleep(hero.world);
    return doll;
}

// It stands, and has not had to get out of anything.
static void assert_up(Hero hero) {
    Pos feet = feet_of(hero);
    run_steps(hero.world, 5);
    assert_true(stands(hero));
    assert_pos_near(feet_of(hero), feet, 0.005);
}

static void the_doll_takes_the_characters_place_and_velocity(void **state) {
    (void)state;
    World *world = make_floored_world();
    Hero hero = add_hero(world, 2, 0);
    go(hero, 4);
    run_steps(world, 30);
    Pos feet = feet_of(hero);
    DollId doll = collapse(hero);
    assert_int_equal(state_of(hero).stance, CN_COLLAPSED);
    assert_false(body_def_of(world, hero.body).enabled);
    assert_int_equal(doll_state_of(world, doll).mode, CN_RAGDOLL_LIMP);
    assert_int_equal(doll_state_of(world, doll).character.value, hero.id.value);
    assert_pos_near(position_of(world, body_of(world, doll, HEAD)), pos_add(feet, xy(0, 1.53f)), 1e-4);
    assert_vec_near(doll_momentum(world, doll), xy(75 * 4, 0), 0.1);

    go(hero, 0);
    run_until_asleep(world);
    Pos pelvis = position_of(world, body_of(world, doll, PELVIS));
    assert_true(pelvis.x > feet.x + 1 && pelvis.y < 0.6);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 0));
    assert_pos_near(feet_of(hero), pos_add(pelvis, xy(0, SKIN - (float)pelvis.y)), 0.05);
    assert_int_equal(doll_state_of(world, doll).mode, CN_RAGDOLL_STOWED);
    assert_int_equal(doll_state_of(world, doll).character.value, 0);
    assert_up(hero);
    go(hero, -2);
    run_steps(world, 30);
    assert_vec_near(velocity_of(world, hero.body), xy(-2, 0), 0.01);
    assert_ok(world, CN(ragdoll_collapse)(world, doll, hero.id));
    assert_pos_near(position_of(world, body_of(world, doll, HEAD)), pos_add(feet_of(hero), xy(0, 1.53f)), 1e-4);
    CN(world_destroy)(world);
}

static void it_falls_and_gets_up_against_any_gravity(void **state) {
    (void)state;
    WorldDef settings = CN(world_defaults)();
    settings.gravity = xy(-GRAVITY, 0);
    World *world = make_world(&settings);
    add_slab(world, CN_STATIC, -1, 0, -10, 10);
    CharacterDef def = character_at(at(SKIN, 3));
    def.up = xy(1, 0);
    Hero hero = add_standing(world, def);
    DollId doll = collapse(hero);
    assert_pos_near(position_of(world, body_of(world, doll, HEAD)), at(1.53 + SKIN, 3), 1e-3);
    run_steps(world, 120);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 1));
    assert_near(feet_of(hero).x, SKIN, 1e-3);
    CN(world_destroy)(world);
}

// The roof is 0.4 m up, and ends 1.5 m from the pelvis.
static void under_a_low_roof_it_gets_up_only_if_it_can_reach_the_edge(void **state) {
    (void)state;
    for (cn_body_kind kind = CN_STATIC; kind <= CN_KINEMATIC; ++kind) {
        World *world = make_floored_world();
        Hero hero = add_hero(world, 9, 0);
        add_slab(world, kind, -5, 1.5, 0.4, 3);
        DollId doll = lay_out(hero, 0, 0);
        assert_refused(world, CN(ragdoll_get_up)(world, doll, 1.5f), CN_NO_ROOM, "reach");
        assert_int_equal(info_of(world).awake_body_count, 0);
        assert_ok(world, CN(ragdoll_get_up)(world, doll, 2.5f));
        assert_between(feet_of(hero).x, 1.5 + RADIUS, 1.5 + 2 * RADIUS + 0.05);
        assert_up(hero);
        CN(world_destroy)(world);
    }
}

// There is room on top of the lid and beyond the walls, all within reach.
static void it_does_not_get_up_through_a_lid_or_a_wall(void **state) {
    (void)state;
    for (int is_loose = 0; is_loose < 2; ++is_loose) {
        World *world = make_floored_world();
        Hero hero = add_hero(world, 9, 0);
        add_slab(world, CN_STATIC, -1.25, -1.2, 0, 0.35);
        add_slab(world, CN_STATIC, 1.2, 1.25, 0, 0.35);
        BodyId lid = add_slab(world, is_loose ? CN_DYNAMIC : CN_STATIC, -1.3, 1.3, 0.35, 0.38);
        DollId doll = lay_out(hero, 0, 0);
        assert_refused(world, CN(ragdoll_get_up)(world, doll, 3), CN_NO_ROOM, "reach");
        assert_ok(world, CN(body_remove)(world, lid, CN_WAKE));
        assert_ok(world, CN(ragdoll_get_up)(world, doll, 3));
        assert_pos_near(feet_of(hero), at(0, SKIN), 0.1);
        CN(world_destroy)(world);
    }
}

static void it_needs_ground_that_it_can_stand_on(void **state) {
    (void)state;
    for (int degrees = 20; degrees <= 60; degrees += 20) {
        World *world = make_world(NULL);
        add_slope(world, (float)degrees * DEGREE);
        Hero hero = add_character(world, character_at(at(0, 2)));
        DollId doll = collapse(hero);
        assert_refused(world, CN(ragdoll_get_up)(world, doll, 0.5f), CN_NO_ROOM, "reach");
        for (int tick = 0; tick < 120 && CN(ragdoll_get_up)(world, doll, 0.5f) == CN_NO_ROOM; ++tick)
            run_steps(world, 1);
        run_steps(world, 20);
        assert_int_equal(state_of(hero).stance, degrees < 45 ? CN_STANDING : CN_COLLAPSED);
        CN(world_destroy)(world);
    }
}

static void it_gets_up_beside_a_wall_or_another_character(void **state) {
    (void)state;
    for (int is_wall = 0; is_wall < 2; ++is_wall) {
        World *world = make_floored_world();
        Hero hero = add_hero(world, 9, 0);
        DollId doll = lay_out(hero, 0, 0);
        if (is_wall)
            add_slab(world, CN_STATIC, 0.1, 1, 0.3, 3);
        else
            add_character(world, character_at(at(0.1, 0.25)));
        assert_refused(world, CN(ragdoll_get_up)(world, doll, 0), CN_NO_ROOM, "reach");
        assert_ok(world, CN(ragdoll_get_up)(world, doll, 1));
        assert_near(feet_of(hero).y, SKIN, 1e-3);
        assert_up(hero);
        CN(world_destroy)(world);
    }
}

static float highest_bone(const World *world, DollId doll) {
    double top = -INFINITY;
    for (uint32_t bone = 0; bone < BONES; ++bone)
        top = fmax(top, position_of(world, body_of(world, doll, bone)).y);
    return (float)top;
}

// It crouches to 1.08 m, and its doll stands 1.8 m tall.
static void under_a_thin_roof_it_falls_clear_and_gets_up_crouching(void **state) {
    (void)state;
    World *world = make_floored_world();
    Hero hero = add_hero(world, 0, 0);
    ask(hero, (CharacterInput){.crouch = true});
    run_steps(world, 30);
    add_slab(world, CN_STATIC, -5, 5, 1.15, 1.2);
    DollId doll = collapse(hero);
    assert_between(highest_bone(world, doll), 0.5, 1.15);
    run_until_asleep(world);
    assert_between(highest_bone(world, doll), 0, 0.6);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 0));
    assert_near(feet_of(hero).y, SKIN, 1e-3);
    assert_up(hero);
    CN(world_destroy)(world);
}

static void it_need_not_stoop_under_one_way_cells(void **state) {
    (void)state;
    World *world = make_floored_world();
    Hero hero = add_hero(world, 0, 0);
    add_beam_of_cells(world, 1.25, true);
    DollId doll = collapse(hero);
    assert_pos_near(position_of(world, body_of(world, doll, HEAD)), at(0, 1.53 + SKIN), 1e-3);
    CN(world_destroy)(world);
}

static void an_arm_that_would_be_through_a_wall_is_lowered_for_that_fall_only(void **state) {
    (void)state;
    World *world = make_floored_world();
    Hero hero = add_hero(world, 0, 0);
    BodyId wall = add_slab(world, CN_STATIC, 0.32, 0.37, 0, 3);
    DollId doll = add_doll(world, doll_at(CN_RAGDOLL_STOWED, at(9, 9)));
    bend(world, doll, "left_upper_arm", 1.5f);
    assert_ok(world, CN(ragdoll_collapse)(world, doll, hero.id));
    assert_near(bend_of(world, doll, LEFT_UPPER_ARM), 0, 1e-4);
    assert_near(bend_of(world, doll, PELVIS), 0, 1e-4);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 0));
    assert_ok(world, CN(body_remove)(world, wall, CN_WAKE));
    assert_ok(world, CN(ragdoll_collapse)(world, doll, hero.id));
    assert_near(bend_of(world, doll, LEFT_UPPER_ARM), 1.5, 1e-4);
    CN(world_destroy)(world);
}

static void it_gets_up_in_a_corridor_that_is_barely_taller_than_it(void **state) {
    (void)state;
    World *world = make_floored_world();
    add_slab(world, CN_STATIC, -20, 20, HEIGHT + 0.04, 3);
    Hero hero = add_hero(world, 0, 0);
    DollId doll = collapse(hero);
    run_until_asleep(world);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 0));
    assert_up(hero);
    CN(world_destroy)(world);
}

// It needs 0.62 m, and its root is 0.1 m from the middle.
static void it_gets_up_between_walls_that_are_barely_wider_than_it(void **state) {
    (void)state;
    World *world = make_floored_world();
    Hero hero = add_hero(world, 0.1, 0);
    DollId doll = collapse(hero);
    add_slab(world, CN_STATIC, -1, -0.32, 0, 4);
    add_slab(world, CN_STATIC, 0.32, 1, 0, 4);
    assert_refused(world, CN(ragdoll_get_up)(world, doll, 0.05f), CN_NO_ROOM, "reach");
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 1));
    assert_pos_near(feet_of(hero), at(0, SKIN), 0.011);
    assert_up(hero);
    CN(world_destroy)(world);
}

// Its root is just past the edge, where its round sole would still find a footing.
static void it_gets_up_on_a_brink_only_if_there_is_no_better_within_reach(void **state) {
    (void)state;
    for (int reach = 0; reach < 2; ++reach) {
        World *world = make_world(NULL);
        add_slab(world, CN_STATIC, -5, 0, -1, 0);
        Hero hero = add_character(world, character_at(at(0.1, SKIN)));
        assert_ok(world, CN(ragdoll_get_up)(world, collapse(hero), (float)reach));
        assert_between(feet_of(hero).x, reach ? -0.2 : 0.099, reach ? 0 : 0.101);
        CN(world_destroy)(world);
    }
}

static void a_swimmer_gets_up_afloat(void **state) {
    (void)state;
    World *world = make_floored_world();
    CN(water_def) water = CN(water_defaults)();
    water.low = pos_add(at(0, 10), vec_splat(-10));
    water.high = pos_add(at(0, -4), vec_splat(10));
    assert_ok(world, CN(water_create)(world, &water, NULL));
    Hero hero = add_character(world, character_at(at(0, 4.7)));
    run_steps(world, 120);
    Pos afloat = feet_of(hero);
    DollId doll = collapse(hero);
    run_steps(world, 360);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 0));
    for (int tick = 0; tick < 60; ++tick) {
        run_steps(world, 1);
        assert_int_equal(state_of(hero).stance, CN_SWIMMING);
        assert_near(feet_of(hero).y, afloat.y, 0.1);
    }
    CN(world_destroy)(world);
}

static void it_gets_up_on_a_moving_deck_and_is_not_left_behind(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId deck = add_slab(world, CN_KINEMATIC, -20, 20, -1, 0);
    set_velocity(world, deck, xy(10, 0), about_z(0));
    Hero hero = add_hero(world, 0, 0);
    run_steps(world, 60);
    DollId doll = collapse(hero);
    assert_vec_near(doll_momentum(world, doll), xy(75 * 10, 0), 0.1);
    run_steps(world, 240);
    assert_ok(world, CN(ragdoll_get_up)(world, doll, 1));
    Vec aboard = pos_sub(feet_of(hero), position_of(world, deck));
    run_steps(world, 30);
    assert_true(stands(hero));
    assert_vec_near(pos_sub(feet_of(hero), position_of(world, deck)), aboard, 0.02);
    CN(world_destroy)(world);
}

static void removing_the_doll_stands_the_character_where_it_lay(void **state) {
    (void)state;
    for (int loses_root = 0; loses_root < 2; ++loses_root) {
        World *world = make_floored_world();
        Hero hero = add_hero(world, 9, 0);
        DollId doll = lay_out(hero, 0, 0);
        if (loses_root)
            assert_ok(world, CN(body_remove)(world, body_of(world, doll, PELVIS), CN_WAKE));
        assert_ok(world, CN(ragdoll_remove)(world, doll));
        assert_pos_near(feet_of(hero), at(0, SKIN), 0.3);
        assert_up(hero);
        assert_int_equal(info_of(world).body_count, 2);
        CN(world_destroy)(world);
    }
}

static void with_no_room_there_it_is_back_where_it_collapsed(void **state) {
    (void)state;
    World *world = make_floored_world();
    Hero hero = add_hero(world, 9, 0);
    add_slab(world, CN_STATIC, -5, 5, 1, 1.05);
    assert_ok(world, CN(ragdoll_remove)(world, lay_out(hero, 0, 0)));
    assert_pos_near(feet_of(hero), at(9, SKIN), 1e-3);
    assert_up(hero);
    CN(world_destroy)(world);
}

static void a_doll_whose_character_goes_is_free_for_another(void **state) {
    (void)state;
    for (int way = 0; way < 3; ++way) {
        World *world = make_floored_world();
        Hero hero = add_hero(world, 9, 0), other = add_hero(world, -9, 0);
        DollId doll = lay_out(hero, 0, 0);
        assert_refused(world, CN(ragdoll_collapse)(world, doll, other.id), CN_WRONG_STATE, "id");
        DollId spare = add_doll(world, doll_at(CN_RAGDOLL_STOWED, at(0, 0)));
        assert_refused(world, CN(ragdoll_collapse)(world, spare, hero.id), CN_WRONG_STATE, "character");
        if (way == 0) {
            assert_ok(world, CN(character_remove)(world, hero.id));
        } else if (way == 1) {
            assert_ok(world, CN(body_remove)(world, hero.body, CN_WAKE));
        } else {
            BodyDef def = body_def_of(world, hero.body);
            def.enabled = true;
            assert_ok(world, CN(body_set)(world, hero.body, &def, CN_WAKE));
            assert_up(hero);
        }
        assert_int_equal(doll_state_of(world, doll).character.value, 0);
        assert_int_equal(doll_state_of(world, doll).mode, CN_RAGDOLL_LIMP);
        assert_refused(world, CN(ragdoll_get_up)(world, doll, 1), CN_WRONG_STATE, "id");
        assert_ok(world, CN(ragdoll_collapse)(world, doll, other.id));
        assert_pos_near(position_of(world, body_of(world, doll, HEAD)), at(-9, 1.53 + SKIN), 1e-3);
        assert_refused(world, CN(ragdoll_get_up)(world, doll, NAN), CN_INVALID_ARGUMENT, "reach");
        CN(world_destroy)(world);
    }
}

static void build(World *world) {
    add_floor(world);
    add_slab(world, CN_STATIC, 1, 1.2, 0, 3);
    for (uint64_t key = 1; key <= 2; ++key) {
        CharacterDef character = character_at(at(3.0 - 3.0 * (double)key, SKIN));
        DollDef doll = doll_at(CN_RAGDOLL_STOWED, at(0, 0));
        character.key = doll.key = key;
        go(add_character(world, character), 3);
        add_doll(world, doll);
    }
}

static void play(World *world, uint32_t tick) {
    DollId doll;
    CharacterId character;
    uint64_t key = 1 + tick % 2;
    if (CN(ragdoll_find)(world, key, &doll) != CN_OK || CN(character_find)(world, key, &character) != CN_OK)
        return;
    if (tick / 2 == 5 || tick / 2 == 30)
        assert_ok(world, CN(ragdoll_collapse)(world, doll, character));
    if (tick / 2 == 25)
        assert_ok(world, CN(ragdoll_get_up)(world, doll, 2));
    if (tick == 80)
        assert_ok(world, CN(ragdoll_remove)(world, doll));
    if (tick == 81)
        assert_ok(world, CN(character_remove)(world, character));
}

static void collapses_rewind_save_and_replay(void **state) {
    (void)state;
    check_system(build, play, 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_doll_takes_the_characters_place_and_velocity),
        cmocka_unit_test(it_falls_and_gets_up_against_any_gravity),
        cmocka_unit_test(under_a_low_roof_it_gets_up_only_if_it_can_reach_the_edge),
        cmocka_unit_test(it_does_not_get_up_through_a_lid_or_a_wall),
        cmocka_unit_test(it_needs_ground_that_it_can_stand_on),
        cmocka_unit_test(it_gets_up_beside_a_wall_or_another_character),
        cmocka_unit_test(under_a_thin_roof_it_falls_clear_and_gets_up_crouching),
        cmocka_unit_test(it_need_not_stoop_under_one_way_cells),
        cmocka_unit_test(an_arm_that_would_be_through_a_wall_is_lowered_for_that_fall_only),
        cmocka_unit_test(it_gets_up_in_a_corridor_that_is_barely_taller_than_it),
        cmocka_unit_test(it_gets_up_between_walls_that_are_barely_wider_than_it),
        cmocka_unit_test(it_gets_up_on_a_brink_only_if_there_is_no_better_within_reach),
        cmocka_unit_test(a_swimmer_gets_up_afloat),
        cmocka_unit_test(it_gets_up_on_a_moving_deck_and_is_not_left_behind),
        cmocka_unit_test(removing_the_doll_stands_the_character_where_it_lay),
        cmocka_unit_test(with_no_room_there_it_is_back_where_it_collapsed),
        cmocka_unit_test(a_doll_whose_character_goes_is_free_for_another),
        cmocka_unit_test(collapses_rewind_save_and_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
