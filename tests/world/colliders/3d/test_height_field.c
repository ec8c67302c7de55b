// Height fields and scaled meshes as colliders: resting, sliding, holes, edits and saves.
#include "geometry/3d/terrain.h"
#include "support/files.h"
#include "world/edits.h"
#include "world/specimens.h"

static Terrain terrain;

static World *world_with(ShapeDef ground, BodyId *body) {
    World *world = make_world(NULL);
    BodyId added = add_static(world, ground, at(0, 0));
    if (body)
        *body = added;
    cn3_geometry_release(ground.geometry);
    return world;
}

// Even rounds give the field, and odd ones its mesh.
static ShapeDef ground_for_round(uint32_t round, Vec scale) {
    return stretched(
        round % 2 ? cn3_mesh(terrain_mesh(&terrain, vec_splat(1))) : cn3_height_field(terrain_field(&terrain)), scale);
}

static void every_specimen_rests_on_a_scaled_slope_at_its_reach(void **state) {
    (void)state;
    Random random = {1};
    terrain_init(&terrain, 40, 40, 0.5f);
    for (uint32_t i = 0; i < 40 * 40; ++i)
        terrain.heights[i] = 0.1f * (float)(i % 40);
    for (uint32_t round = 0; round < 8 * SPECIMEN_COUNT; ++round) {
        Vec scale = scale_for_round(&random, round / 2, 2), up = vec_direction((Vec){-0.2f * scale.y / scale.x, 1, 0});
        World *world = world_with(ground_for_round(round, scale), NULL);
        EDIT_WORLD(world, gravity, vec_scale(up, -GRAVITY), CN_WAKE);
        ShapeDef shape = make_specimen((Specimen)(round / 8), 0.5f);
        BodyDef def = body_at(CN_DYNAMIC, pos_add(at(0, 0), vec_add(vec_mul((Vec){8, 1.6f, 8}, scale), up)));
        def.rotation = random_attitude(&random);
        def.angular_damping = 2;
        BodyId body = add_body(world, def, shape);
        run_until_asleep(world);
        assert_near(vec_dot(pos_sub(position_of(world, body), at(0, 0)), up),
                    reach_along(shape, rotation_of(world, body), vec_negate(up)), SLOP);
        cn3_geometry_release(shape.geometry);
        cn3_world_destroy(world);
    }
}

static void nothing_catches_as_it_slides_across_tiles(void **state) {
    (void)state;
    terrain_init(&terrain, 100, 100, 0.4f);
    for (uint32_t round = 0; round < 4 * SPECIMEN_COUNT; ++round) {
        BodyId ground;
        World *world = world_with(ground_for_round(round, (Vec){1.5f, 9, 1}), &ground);
        EDIT_COLLIDER(world, ground, friction, 0, CN_WAKE);
        ShapeDef shape = make_specimen((Specimen)(round / 4), 0.5f);
        BodyDef def = body_at(CN_DYNAMIC, (Pos){7, 0.6, 6.4});
        def.rotation = turned(HALF_TURN / 2);
        def.angular_damping = 3;
        BodyId body = add_body(world, def, shape);
        run_until_asleep(world);
        Vec velocity = round % 4 < 2 ? (Vec){6, 0, 0} : (Vec){35, 0, 24};
        set_velocity(world, body, velocity, STILL);
        for (int tick = 0; tick < 60; ++tick) {
            run_steps(world, 1);
            assert_vec_near(velocity_of(world, body), velocity, 0.05);
            assert_near(lowest_point(world, body, shape), 0, SLOP);
        }
        cn3_geometry_release(shape.geometry);
        cn3_world_destroy(world);
    }
}

static void a_hole_lets_a_small_ball_through_and_seats_a_large_one(void **state) {
    (void)state;
    terrain_init(&terrain, 20, 20, 1);
    terrain.holes[16 * 19 + 15] = terrain.holes[3 * 19 + 3] = true;
    World *world = world_with(cn3_height_field(terrain_field(&terrain)), NULL);
    BodyId small = add_dynamic(world, ball(0.45f), (Pos){15.5, 2, 16.5});
    BodyId large = add_dynamic(world, ball(1.3f), (Pos){3.5, 2, 3.5});
    BodyId bullet = add_dynamic(world, ball(0.02f), (Pos){16, 9, 8});
    set_velocity(world, bullet, xy(0, -300), STILL);
    run_steps(world, 120);
    assert_vec_near(velocity_of(world, small), xy(0, -2 * GRAVITY), 0.01);
    // The large one rocks in its seat, and is measured at rest.
    assert_ok(world, cn3_body_remove(world, small, CN_WAKE));
    run_until_asleep(world);
    assert_pos_near(position_of(world, large), ((Pos){3.5, 1.2, 3.5}), SLOP);
    assert_pos_near(position_of(world, bullet), ((Pos){16, 0.02, 8}), SLOP);
    cn3_world_destroy(world);
}

static void edit_ground(World *world, BodyId ground, const float *heights, const bool *holes) {
    const Geometry *field = collider_def_of(world, first_collider_of(world, ground)).shape.geometry;
    Geometry *revised;
    assert_int_equal(cn3_height_field_edit(field, (cn3_height_field_region){15, 15, 2, 2}, heights, holes, NULL, NULL,
                                           &revised, NULL),
                     CN_OK);
    EDIT_COLLIDER(world, ground, shape, cn3_height_field(revised), CN_WAKE);
    cn3_geometry_release(revised);
}

static void a_sleeping_crate_follows_the_edits_under_it(void **state) {
    (void)state;
    terrain_init(&terrain, 30, 30, 1);
    BodyId ground;
    World *world = world_with(cn3_height_field(terrain_field(&terrain)), &ground);
    BodyId crate = add_dynamic(world, cube(0.25f), (Pos){15.5, 0.25, 15.5});
    run_until_asleep(world);
    edit_ground(world, ground, (const float[]){-1, -1, -1, -1}, NULL);
    run_until_asleep(world);
    assert_near(position_of(world, crate).y, -0.75, SLOP);
    edit_ground(world, ground, NULL, &(bool){true});
    run_steps(world, 60);
    assert_near(velocity_of(world, crate).y, -GRAVITY, 0.01);
    cn3_world_destroy(world);
}

static void a_world_on_an_edited_field_goes_on_from_a_save(void **state) {
    (void)state;
    Random random = {2};
    terrain_init(&terrain, 30, 25, 1);
    terrain_raise(&terrain, &random, 1, 0.1f);
    terrain_spot(&terrain, &random, 10, 1);
    BodyId ground;
    World *world = world_with(cn3_height_field(terrain_field(&terrain)), &ground);
    for (uint32_t i = 0; i < 12; ++i)
        add_dynamic(world, i % 2 ? cube(0.4f) : ball(0.6f), (Pos){5 + 1.5 * i, 2, 15.5});
    run_steps(world, 40);
    edit_ground(world, ground, (const float[]){-2, -3, -2, -2}, &(bool){false});
    run_steps(world, 5);
    check_continues(world, 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_specimen_rests_on_a_scaled_slope_at_its_reach),
        cmocka_unit_test(nothing_catches_as_it_slides_across_tiles),
        cmocka_unit_test(a_hole_lets_a_small_ball_through_and_seats_a_large_one),
        cmocka_unit_test(a_sleeping_crate_follows_the_edits_under_it),
        cmocka_unit_test(a_world_on_an_edited_field_goes_on_from_a_save),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
