// One-way colliders, and dropping through them.
#include "support/assemblies.h"
#include "support/events.h"
#include "world/edits.h"
#include "world/specimens.h"

// Its top is at y = 0. The kinds are a thin block, a thick one and a sheet.
enum { THIN, THICK, SHEET, PLATFORM_KINDS };

static BodyId add_platform(World *world, int kind, double height) {
    float half = kind == THIN ? 0.02f : 0.5f;
    ColliderDef collider = collider_of(kind == SHEET ? flat_sheet(3, 4) : block(3, half));
    collider.offset = xy(0, kind == SHEET ? 0 : -half);
    collider.one_way = true;
    return add_compound(world, body_at(CN_STATIC, at(0, height)), &collider, 1);
}

static BodyId add_upright(World *world, ShapeDef shape, Pos position, Vec velocity) {
    BodyDef def = body_at(CN_DYNAMIC, position);
    def.lock_rotation = true;
    def.linear_velocity = velocity;
    return add_body(world, def, shape);
}

static void a_jump_passes_from_below_untouched_and_lands_on_top(void **state) {
    (void)state;
    for (int kind = THIN; kind < PLATFORM_KINDS; ++kind) {
        for (Specimen specimen = BALL; specimen < SPECIMEN_COUNT; ++specimen) {
            World *world = make_world(NULL);
            add_platform(world, kind, 0);
            ShapeDef shape = make_specimen(specimen, 0.3f);
            BodyId body = add_upright(world, shape, at(0.3, -2), xy(0, 8));
            Tally tally = {0};
            run_tallying(world, 50, body, &tally);
            assert_vec_near(velocity_of(world, body), xy(0, 8 - 50 * TICK * GRAVITY), 1e-3);
            assert_true(tally.counts[CN_CONTACT_BEGIN] == 1 && tally.counts[CN_CONTACT_END] == 1);
            assert_int_equal(tally.last[CN_CONTACT_BEGIN].response, CN_OFF_ONE_WAY);
            run_tallying(world, 90, body, &tally);
            assert_near(lowest_point(world, body, shape), 0, SLOP);
            assert_true(tally.counts[CN_CONTACT_BEGIN] == 2 && tally.last[CN_CONTACT_BEGIN].response == CN_RESPONDS);
            CN(geometry_release)(shape.geometry);
            CN(world_destroy)(world);
        }
    }
}

static void fast_bodies_pass_from_below_and_the_side_but_not_from_above(void **state) {
    (void)state;
    Random random = {3};
    for (int trial = 0; trial < 240; ++trial) {
        World *world = make_empty_space();
        add_platform(world, trial % PLATFORM_KINDS, 0);
        ShapeDef shape = make_specimen((Specimen)(trial % SPECIMEN_COUNT), random_float(&random, 0.05f, 0.4f));
        float speed = random_float(&random, 5, 400), start = random_float(&random, 2, 3);
        BodyId riser = add_upright(world, shape, at(-1, -start), xy(0, speed));
        BodyId faller = add_upright(world, shape, at(1, start), xy(0, -speed));
        run_steps(world, 60);
        assert_vec_near(velocity_of(world, riser), xy(0, speed), 0);
        assert_near(lowest_point(world, faller, shape), 0, SLOP);
        assert_ok(world, CN(body_remove)(world, faller, CN_WAKE));
        BodyId crosser = add_upright(world, shape, at(-3 - start, 0), xy(speed, 0));
        run_steps(world, 60);
        assert_vec_near(velocity_of(world, crosser), xy(speed, 0), 0);
        CN(geometry_release)(shape.geometry);
        CN(world_destroy)(world);
    }
}

static void tumbling_bodies_land_and_stay_on_top(void **state) {
    (void)state;
    Random random = {8};
    for (int trial = 0; trial < 300; ++trial) {
        World *world = make_world(NULL);
        EDIT_COLLIDER(world, add_platform(world, trial % PLATFORM_KINDS, 0), shape.scale,
                      vec_add_scaled(vec_splat(100), vec_unit(1), -99), CN_WAKE);
        ShapeDef shape = make_specimen((Specimen)(trial % SPECIMEN_COUNT), 0.6f);
        BodyDef def = body_at(CN_DYNAMIC, at(0, random_float(&random, 1.5f, 4)));
        def.rotation = random_attitude(&random);
        def.angular_velocity = random_spin(&random, trial % 5 ? 20 : 0);
        def.linear_velocity = xy(0, -random_float(&random, 0, trial % 7 ? 15 : 150));
        BodyId body = add_body(world, def, shape);
        run_steps(world, 100);
        assert_true(position_of(world, body).y > 0);
        CN(geometry_release)(shape.geometry);
        CN(world_destroy)(world);
    }
}

static void a_box_runs_up_a_ramp_whose_end_is_on_the_floor(void **state) {
    (void)state;
    for (int trial = 0; trial < 80; ++trial) {
        World *world = make_world(NULL);
        add_floor(world);
        BodyId ramp = add_platform(world, SHEET, 0);
        assert_ok(world, CN(body_teleport)(world, ramp, at(3 * cos(0.5), 3 * sin(0.5)), turned(0.5f), CN_WAKE));
        BodyId body = add_upright(world, block(0.3f, 0.5f), at(-1 - 0.0071 * trial, 0.5), xy(0, 0));
        EDIT_COLLIDER(world, body, friction, 0, CN_WAKE);
        run_steps(world, 10);
        for (int step = 0; step < 300 && position_of(world, body).x < 3; ++step) {
            set_velocity(world, body, xy((float)(2 << trial % 4), velocity_of(world, body).y), STILL);
            run_steps(world, 1);
            Pos place = position_of(world, body);
            assert_true(place.y - 0.5 > (place.x + 0.3) * tan(0.5) - 4 * SLOP);
        }
        assert_true(position_of(world, body).x >= 3);
        CN(world_destroy)(world);
    }
}

static void a_body_that_is_inside_must_clear_it_first(void **state) {
    (void)state;
    for (int kind = THIN; kind < PLATFORM_KINDS; ++kind) {
        // One starts sunk by a fifth of its height, and one jumps to there from below.
        for (int jumps = 0; jumps < 2; ++jumps) {
            World *world = make_world(NULL);
            add_platform(world, kind, 0);
            BodyId body =
                add_upright(world, cube(0.25f), at(0, jumps ? -1.85 : 0.15), xy(0, jumps ? sqrtf(2 * GRAVITY * 2) : 0));
            run_steps(world, 120);
            assert_near(velocity_of(world, body).y, (jumps ? sqrtf(2 * GRAVITY * 2) : 0) - 2 * GRAVITY, 1e-2);
            CN(world_destroy)(world);
        }
    }
}

static void the_cone_has_its_width_and_turns_with_the_body(void **state) {
    (void)state;
    for (int step = 0; step < 24; ++step) {
        World *world = make_empty_space();
        ColliderDef collider = collider_of(ball(1));
        collider.one_way = true;
        collider.one_way_normal = xy(3, 0);
        collider.one_way_angle = 0.6f;
        collider.rotation = turned(0.5f);
        BodyDef def = body_at(CN_KINEMATIC, at(0, 0));
        def.rotation = turned(1);
        add_compound(world, def, &collider, 1);
        float off = (float)(step - 12) * HALF_TURN / 12;
        Vec outward = xy(cosf(1.5f + off), sinf(1.5f + off));
        BodyId body = add_upright(world, ball(0.1f), pos_add(at(0, 0), vec_scale(outward, 2)), vec_scale(outward, -3));
        run_steps(world, 90);
        assert_near(vec_length(velocity_of(world, body)), fabsf(off) < 0.6f ? 0 : 3, 1e-2);
        CN(world_destroy)(world);
    }
}

static float drop_time_of(const World *world, BodyId body) {
    float seconds;
    assert_ok(world, CN(body_get_drop_time)(world, body, &seconds));
    return seconds;
}

static void a_body_drops_through_for_its_time_and_through_nothing_else(void **state) {
    (void)state;
    // It takes 0.64 s to fall from one platform to the next.
    const struct {
        float first, second, rests_at;
    } cases[] = {{0.3f, -1, 2}, {5, -1, 0}, {5, 0.1f, 2}, {5, 0, 2}, {0.3f, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(cases) * PLATFORM_KINDS; ++i) {
        float first = cases[i / PLATFORM_KINDS].first, second = cases[i / PLATFORM_KINDS].second;
        World *world = make_world(NULL);
        add_floor(world);
        add_platform(world, (int)(i % PLATFORM_KINDS), 4);
        add_platform(world, (int)(i % PLATFORM_KINDS), 2);
        BodyId body = add_upright(world, cube(0.25f), at(0, 4.25), xy(0, 0));
        BodyId neighbour = add_upright(world, cube(0.25f), at(2, 4.25), xy(0, 0));
        run_until_asleep(world);
        assert_ok(world, CN(body_drop_through)(world, body, first));
        run_steps(world, 12);
        assert_near(drop_time_of(world, body), first - 12 * TICK, 1e-4);
        if (second >= 0)
            assert_ok(world, CN(body_drop_through)(world, body, second));
        run_until_asleep(world);
        assert_near(position_of(world, body).y, cases[i / PLATFORM_KINDS].rests_at + 0.25, SLOP);
        assert_near(position_of(world, neighbour).y, 4.25, SLOP);
        run_steps(world, 300);
        assert_near(drop_time_of(world, body), 0, 0);
        assert_refused(world, CN(body_drop_through)(world, body, -1), CN_INVALID_ARGUMENT, "seconds");
        CN(world_destroy)(world);
    }
}

static void a_rising_platform_lifts_a_stack_and_rays_see_both_its_sides(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId platform = add_platform(world, THIN, 0), stack[3];
    add_stack(world, 0, 3, stack);
    EDIT_BODY(world, platform, kind, CN_KINEMATIC, CN_WAKE);
    run_steps(world, 10);
    set_velocity(world, platform, xy(0, 3), STILL);
    run_steps(world, 60);
    assert_near(position_of(world, stack[0]).y, 3.5, 0.01);
    CN(query) query = CN(query_defaults)(CN_FIND_CLOSEST);
    CN(hit) hit;
    uint32_t count;
    assert_ok(world, CN(world_cast_ray)(world, &query, (CN(ray)){at(0, 0), xy(0, 1), 10}, &hit, 1, &count));
    assert_true(count == 1 && hit.body.value == platform.value);
    assert_near(hit.distance, 2.96, 1e-3);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_passes_from_below_untouched_and_lands_on_top),
        cmocka_unit_test(fast_bodies_pass_from_below_and_the_side_but_not_from_above),
        cmocka_unit_test(tumbling_bodies_land_and_stay_on_top),
        cmocka_unit_test(a_box_runs_up_a_ramp_whose_end_is_on_the_floor),
        cmocka_unit_test(a_body_that_is_inside_must_clear_it_first),
        cmocka_unit_test(the_cone_has_its_width_and_turns_with_the_body),
        cmocka_unit_test(a_body_drops_through_for_its_time_and_through_nothing_else),
        cmocka_unit_test(a_rising_platform_lifts_a_stack_and_rays_see_both_its_sides),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
