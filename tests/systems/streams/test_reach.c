// Which sections a stream needs, and which of them hold up a step.
#include "systems/streams/shared.h"

static void a_step_waits_for_all_that_a_body_can_reach(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_stream(world, land_def());
    SectionState states[MOST_LISTED];
    run_steps(world, 1);
    BodyId crate = add_dynamic(world, cube(0.5f), over_terrain(-8, 1));
    EDIT_BODY(world, crate, name, "crate", CN_WAKE);
    assert_int_equal(list(world, stream, CN_MISSING_SECTIONS, states), 1);
    assert_true(states[0].index[0] == -1 && states[0].corner.x == -SIDE && states[0].body.value == 0);
    uint64_t digest = CN(world_deep_digest)(world);
    assert_int_equal(CN(world_step)(world), CN_NOT_RESIDENT);
    assert_non_null(strstr(CN(world_error)(world), "body \"crate\" could reach section [-1, 0"));
    assert_true(CN(world_deep_digest)(world) == digest);

    run_supplied(world, stream, 180);
    assert_true(is_asleep(world, crate));
    assert_int_equal(list(world, stream, CN_NEEDED_SECTIONS, states), 1);
    assert_true(states[0].revision == 1 && CN(body_exists)(world, states[0].body));

    // Ground that the game takes away is missing again, as is what a longer step or a moved sleeper would need.
    assert_int_equal(CN(world_step_by)(world, 1), CN_NOT_RESIDENT);
    assert_ok(world, CN(body_remove)(world, states[0].body, CN_WAKE));
    assert_int_equal(CN(world_step)(world), CN_NOT_RESIDENT);
    run_supplied(world, stream, 60);
    teleport(world, crate, mid(40, 5), CN_LET_SLEEP);
    assert_true(is_asleep(world, crate) && CN(world_step)(world) == CN_NOT_RESIDENT);
    run_supplied(world, stream, 3);
    EDIT_STREAM(world, stream, margin, 10);
    assert_true(is_asleep(world, crate) && CN(world_step)(world) == CN_NOT_RESIDENT);
    EDIT_STREAM(world, stream, mask, 2);
    run_steps(world, 1);

    assert_ok(world, CN(stream_remove)(world, stream));
    assert_true(info_of(world).body_count == 1 && info_of(world).geometry_count == 0);
    assert_invariants(world);
    CN(world_destroy)(world);
}

// Sections are so small that their list shows the reach.
static StreamId add_ruler(World *world, int axis) {
    StreamDef def = CN(stream_defaults)();
    def.section_size = vec_scale(vec_unit((uint32_t)axis), 0.125f);
    def.margin = def.overhang = def.keep_distance = 0;
    return add_stream(world, def);
}

// With no margin, a ball of that radius about the body's centre must end each step inside what was asked for.
static void assert_stays_within_reach(World *world, BodyId body, double radius, uint32_t ticks, double least_travel) {
    StreamId ruler = add_ruler(world, 0);
    double start = position_of(world, body).x, ends[2];
    for (uint32_t tick = 0; tick < ticks; ++tick) {
        read_ruler(world, ruler, 0, ends);
        run_steps(world, 1);
        assert_between(mass_of(world, body).centre.x, ends[0] + radius, ends[1] - radius);
    }
    assert_between(fabs(position_of(world, body).x - start), least_travel, 1e3);
    CN(world_destroy)(world);
}

static void reach_counts_speed_force_carry_and_grabs(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId body = add_dynamic(world, ball(0.5f), at(0, 0));
    set_velocity(world, body, xy(-300, 0), STILL);
    assert_stays_within_reach(world, body, 0.5, 3, 14.9);

    world = make_empty_space();
    body = add_dynamic(world, ball(0.5f), at(0, 0));
    assert_ok(world, CN(body_add_force)(world, body, xy(mass_of(world, body).mass * 1e4f, 0), CN_WAKE));
    assert_stays_within_reach(world, body, 0.5, 1, 0.5 * 1e4 * TICK * TICK);

    world = make_empty_space();
    CN(servo_def) grab = CN(servo_defaults)();
    CN(servo_input) pull = CN(servo_input_defaults)();
    CN(servo_id) servo;
    grab.body = add_dynamic(world, ball(0.5f), at(0, 0));
    pull.position = at(6, 0);
    assert_ok(world, CN(servo_create)(world, &grab, &servo));
    assert_ok(world, CN(servo_set_input)(world, servo, &pull));
    assert_stays_within_reach(world, grab.body, 0.5, 10, 0.1);

    world = make_world(NULL);
    BodyId platform = add_slab(world, CN_KINEMATIC, -5, 5, -1, 0);
    Hero hero = add_hero(world, 0, 0);
    assert_ok(world, CN(body_set_target)(world, platform, at(4, -0.5), UPRIGHT));
    assert_stays_within_reach(world, hero.body, RADIUS, 1, 3.99);

    hero = add_hero(make_floored_world(), 0, 0);
    ask(hero, (CharacterInput){.displacement = xy(7, 0)});
    assert_stays_within_reach(hero.world, hero.body, RADIUS, 1, 6.99);
}

// A light ball leaves an elastic bat at twice the bat's speed, and its own as well.
static void reach_counts_a_first_blow(void **state) {
    (void)state;
    for (int way = 0; way < 3; ++way) {
        World *world = make_world(NULL);
        BodyDef bat = body_at(CN_KINEMATIC, at(-1.2, 0)), struck = body_at(CN_DYNAMIC, at(0, 0));
        ColliderDef face = collider_of(cube(0.5f)), skin = collider_of(ball(0.5f));
        face.restitution = skin.restitution = 1;
        bat.linear_velocity = xy(90, 0);
        struck.linear_velocity = xy(way == 1 ? -90 : 0, 0);
        struck.sleeping = way == 2;
        add_compound(world, bat, &face, 1);
        assert_stays_within_reach(world, add_compound(world, struck, &skin, 1), 0.5, 2, 2 * 90 * TICK);
    }
}

static void reach_counts_a_tug(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId hook = add_body(world, body_at(CN_KINEMATIC, at(0, 10)), ball(0.5f));
    BodyId load = add_dynamic(world, ball(0.5f), at(0, 0));
    add_joint(world, joint_at(world, CN_JOINT_FIXED, hook, load, at(0, 0)));
    assert_ok(world, CN(body_set_target)(world, hook, at(4, 10), UPRIGHT));
    assert_stays_within_reach(world, load, 0.5, 1, 2);
}

// The way to a target is as long however short the step is, so a short step can have the longer reach.
static void a_step_goes_ahead_when_nothing_is_missing(void **state) {
    (void)state;
    World *world = make_empty_space();
    BodyId platform = add_slab(world, CN_KINEMATIC, -5, 5, -1, 0), crate = add_dynamic(world, cube(0.5f), at(0, 0.5));
    run_steps(world, 1);
    StreamId ruler = add_ruler(world, 0);
    EDIT_STREAM(world, ruler, step_time, 0.1f);
    set_velocity(world, crate, xy(10, 0), STILL);
    assert_ok(world, CN(body_set_target)(world, platform, at(2, -0.5), UPRIGHT));
    read_ruler(world, ruler, 0, (double[2]){0});
    run_steps(world, 1);
    assert_int_equal(CN(world_step_by)(world, 1), CN_NOT_RESIDENT);
    assert_non_null(strstr(CN(world_error)(world), "step_time"));
    CN(world_destroy)(world);
}

static void reach_counts_snapping_and_wheels(void **state) {
    (void)state;
    double ends[2];
    CharacterDef def = character_at(at(0, SKIN));
    def.snap_distance = 5;
    Hero hero = add_standing(make_floored_world(), def);
    read_ruler(hero.world, add_ruler(hero.world, 1), 1, ends);
    assert_between(ends[0], -5.5, -5);
    CN(world_destroy)(hero.world);

    World *world = make_world(NULL);
    CN(wheel_def) wheel = CN(wheel_defaults)();
    CN(vehicle_def) stilt = CN(vehicle_defaults)();
    wheel.position = xy(0, -4);
    stilt.chassis = add_dynamic(world, cube(0.5f), at(0, 0));
    stilt.wheels = &wheel, stilt.wheel_count = 1;
    assert_ok(world, CN(vehicle_create)(world, &stilt, NULL));
    read_ruler(world, add_ruler(world, 1), 1, ends);
    assert_between(ends[0], -6, -4 - wheel.radius);

    // Its wheels need ground though it has no collider.
    EDIT_BODY(world, stilt.chassis, mass, 100, CN_WAKE);
    assert_ok(world, CN(collider_remove)(world, first_collider_of(world, stilt.chassis), CN_WAKE));
    read_ruler(world, add_ruler(world, 1), 1, ends);
    assert_between(ends[0], -6, -4 - wheel.radius);
    CN(world_destroy)(world);
}

// Still balls, on a lattice that divides every axis. The contact margin is four slops.
static void a_crowd_needs_just_the_sections_that_its_bodies_are_near(void **state) {
    (void)state;
    enum { BALLS = 60, WIDTH = 12, CELLS = DIMENSION == 2 ? WIDTH * WIDTH : WIDTH * WIDTH * WIDTH };
    static SectionState states[CELLS];
    World *world = make_empty_space();
    StreamDef def = CN(stream_defaults)();
    def.section_size = vec_splat(5);
    def.origin = pos_add((Pos){0}, vec_splat(1));
    def.max_sections = CELLS;
    StreamId stream = add_stream(world, def);
    Random random = {7};
    Vec places[BALLS];
    for (int i = 0; i < BALLS; ++i)
        add_dynamic(world, ball(0.25f), pos_add(def.origin, places[i] = random_vec(&random, 25)));
    uint32_t count, expected = 0;
    assert_ok(world, CN(stream_get_sections)(world, stream, CN_MISSING_SECTIONS, states, CELLS, &count));
    for (int cell = 0; cell < CELLS; ++cell) {
        float corner[DIMENSION];
        for (int axis = DIMENSION, rest = cell; axis-- > 0; rest /= WIDTH)
            corner[axis] = 5.0f * (float)(rest % WIDTH) - 2.5f * WIDTH;
        Bounds box = {vec_from_axes(corner), vec_add(vec_from_axes(corner), def.section_size)};
        bool is_near = false;
        for (int i = 0; i < BALLS; ++i)
            is_near |= bounds_overlap(
                box, bounds_widen((Bounds){places[i], places[i]}, 0.25f + 4 * SLOP + def.margin + def.overhang));
        if (is_near)
            assert_pos_near(states[expected++].corner, pos_add(def.origin, box.low), 0);
    }
    assert_true(count == expected && count > BALLS);
    CN(world_destroy)(world);
}

static void a_sleeper_that_is_not_served_waits_for_its_ground(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamId stream = add_stream(world, land_def());
    BodyId crate = add_dynamic(world, cube(0.5f), over_terrain(8, 1));
    run_supplied(world, stream, 180);
    Pos rest = position_of(world, crate);
    EDIT_STREAM(world, stream, mask, 2);
    assert_ok(world, CN(stream_update)(world, stream, NULL, 0, NULL, 0));
    run_steps(world, 30);
    assert_true(totals_of(world, stream).section_count == 0 && is_asleep(world, crate));
    EDIT_STREAM(world, stream, mask, 1);
    run_supplied(world, stream, 2);
    assert_true(is_asleep(world, crate));
    assert_ok(world, CN(body_wake)(world, crate));
    run_supplied(world, stream, 60);
    assert_pos_near(position_of(world, crate), rest, 0.2 * SLOP);
    CN(world_destroy)(world);
}

static void what_holds_up_a_step_is_listed_apart(void **state) {
    (void)state;
    World *world = make_world(NULL);
    StreamDef def = land_def();
    def.interests = &(CN(interest)){mid(-104, 0), SIDE}, def.interest_count = 1;
    def.max_rebuilds = 1;
    StreamId stream = add_stream(world, def);
    add_dynamic(world, cube(0.5f), over_terrain(8, 1));
    assert_ok(world, try_supply(world, stream, CN_BLOCKING_SECTIONS, 1, NULL));
    run_steps(world, 1);
    assert_int_equal(list(world, stream, CN_BLOCKING_SECTIONS, NULL), 0);
    assert_int_equal(list(world, stream, CN_MISSING_SECTIONS, NULL), DIMENSION == 2 ? 3 : 9);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_waits_for_all_that_a_body_can_reach),
        cmocka_unit_test(reach_counts_speed_force_carry_and_grabs),
        cmocka_unit_test(reach_counts_a_first_blow),
        cmocka_unit_test(reach_counts_a_tug),
        cmocka_unit_test(a_step_goes_ahead_when_nothing_is_missing),
        cmocka_unit_test(reach_counts_snapping_and_wheels),
        cmocka_unit_test(a_crowd_needs_just_the_sections_that_its_bodies_are_near),
        cmocka_unit_test(a_sleeper_that_is_not_served_waits_for_its_ground),
        cmocka_unit_test(what_holds_up_a_step_is_listed_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
