// Nothing passes through a thin static box, at any speed up to the limit.
#include "world/sweeps/assaults.h"

static ShapeDef sheet(void) { return block(200, 0.005f); }

static void no_thrown_shape_passes_through(void **state) {
    (void)state;
    throw_at(sheet(), 0, 400);
}

static void no_spinning_shape_passes_through(void **state) {
    (void)state;
    throw_at(sheet(), 110, 400);
}

static void no_spinning_rod_or_plate_passes_through(void **state) {
    (void)state;
    throw_slender_bodies_at(sheet(), false, 200);
}

static void no_spinning_dumbbell_passes_through(void **state) {
    (void)state;
    throw_slender_bodies_at(sheet(), true, 200);
}

static void no_shape_is_hammered_through(void **state) {
    (void)state;
    hammer_into(sheet(), 240);
}

static void no_shape_is_squeezed_through(void **state) {
    (void)state;
    squeeze_into(sheet(), 120);
}

static void a_bullet_stops_at_the_surface_of_any_static_shape(void **state) {
    (void)state;
    for (Specimen specimen = BALL; specimen < HULL; ++specimen) {
        World *world = make_empty_space();
        ShapeDef shape = make_specimen(specimen, 0.05f);
        add_static(world, shape, at(20, 0));
        BodyId bullet = add_dynamic(world, ball(0.01f), at(0, 0));
        set_velocity(world, bullet, xy(SPEED_LIMIT, 0), STILL);
        run_steps(world, 4);
        assert_pos_near(position_of(world, bullet), at(19.99 - reach_along(shape, UPRIGHT, xy(-1, 0)), 0), SLOP);
        assert_vec_near(velocity_of(world, bullet), xy(0, 0), 0.1);
        CN(world_destroy)(world);
    }
}

static void a_sudden_force_or_a_long_step_does_not_carry_a_body_through(void **state) {
    (void)state;
    for (int long_step = 0; long_step < 2; ++long_step) {
        World *world = make_world(NULL);
        add_static(world, sheet(), at(0, -0.005));
        BodyId body = add_dynamic(world, cube(0.1f), at(0, 1));
        if (!long_step)
            assert_ok(world, CN(body_add_force)(world, body, xy(0, -1e9f), CN_WAKE));
        assert_ok(world, CN(world_step_by)(world, long_step ? 1 : TICK));
        assert_between(position_of(world, body).y, 0, 0.2);
        assert_true(profile_of(world).swept_bodies == 1 && profile_of(world).swept_impacts >= 1);
        run_until_asleep(world);
        assert_near(position_of(world, body).y, 0.1, SLOP);
        CN(world_destroy)(world);
    }
}

static void a_fast_body_slides_along_the_floor_unhindered(void **state) {
    (void)state;
    for (Specimen specimen = BALL; specimen < HULL; ++specimen) {
        World *world = make_world(NULL);
        EDIT_COLLIDER(world, add_static(world, sheet(), at(0, -0.005)), friction, 0, CN_WAKE);
        ShapeDef shape = make_specimen(specimen, 0.1f);
        BodyDef def = body_at(CN_DYNAMIC, at(-150, reach_along(shape, UPRIGHT, xy(1, 0))));
        def.rotation = turned(HALF_TURN / 2);
        def.linear_velocity = xy(300, 0);
        BodyId body = add_body(world, def, shape);
        run_steps(world, 60);
        assert_pos_near(position_of(world, body), at(150, def.position.y), 0.01);
        CN(world_destroy)(world);
    }
}

static void bouncing_bodies_stay_in_a_closed_room_far_from_the_origin(void **state) {
    (void)state;
    Random random = {5};
    World *world = make_empty_space();
    Pos middle = pos_add(at(0, 0), vec_splat(1e5f));
    for (int wall = 0; wall < 2 * DIMENSION; ++wall) {
        float half[] = {2.1f, 2.1f, 2.1f}, offset[3] = {0};
        half[wall / 2] = 0.005f;
        offset[wall / 2] = wall % 2 ? 2 : -2;
        add_static(world, box_of(vec_from_axes(half)), pos_add(middle, vec_from_axes(offset)));
    }
    BodyId bodies[16];
    for (uint32_t i = 0; i < COUNT_OF(bodies); ++i) {
        ColliderDef piece = collider_of(make_specimen((Specimen)(i % SPECIMEN_COUNT), 0.1f));
        piece.restitution = 1;
        bodies[i] = add_compound(world, body_at(CN_DYNAMIC, pos_add(middle, random_vec(&random, 1.5f))), &piece, 1);
        CN(geometry_release)(piece.shape.geometry);
    }
    for (int tick = 0; tick < 200; ++tick) {
        for (uint32_t i = (uint32_t)tick % 4; i < COUNT_OF(bodies); i += 4)
            set_velocity(world, bodies[i], vec_scale(random_direction(&random), SPEED_LIMIT),
                         random_spin(&random, 100));
        run_steps(world, 1);
        for (uint32_t i = 0; i < COUNT_OF(bodies); ++i)
            assert_between(vec_least(vec_negate(vec_abs(pos_sub(position_of(world, bodies[i]), middle)))), -2, 0);
    }
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_thrown_shape_passes_through),
        cmocka_unit_test(no_spinning_shape_passes_through),
        cmocka_unit_test(no_spinning_rod_or_plate_passes_through),
        cmocka_unit_test(no_spinning_dumbbell_passes_through),
        cmocka_unit_test(no_shape_is_hammered_through),
        cmocka_unit_test(no_shape_is_squeezed_through),
        cmocka_unit_test(a_bullet_stops_at_the_surface_of_any_static_shape),
        cmocka_unit_test(a_sudden_force_or_a_long_step_does_not_carry_a_body_through),
        cmocka_unit_test(a_fast_body_slides_along_the_floor_unhindered),
        cmocka_unit_test(bouncing_bodies_stay_in_a_closed_room_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
