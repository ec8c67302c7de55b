// Meshes as colliders: both sides, inner edges, odd topology, great size, and what may carry one.
#include "world/edits.h"
#include "world/meshes.h"
#include "world/specimens.h"

static void assert_lands(Specimen specimen) {
    Random random = {1};
    ShapeDef grid = make_grid(20, 60);
    for (uint32_t i = 0; i < 20; ++i) {
        World *world = make_world(NULL);
        BodyDef def = body_at(i / 2 % 2 ? CN_KINEMATIC : CN_STATIC, at(0, 0));
        def.rotation = turned(i % 2 ? HALF_TURN : 0);
        add_body(world, def, grid);
        ShapeDef shape = make_specimen(specimen, 0.5f);
        def = body_at(CN_DYNAMIC, pos_add(at(0, 2), random_vec(&random, 1)));
        def.rotation = random_attitude(&random);
        def.angular_damping = 2;
        BodyId body = add_body(world, def, shape);
        run_until_asleep(world);
        assert_near(lowest_point(world, body, shape), 0, SLOP);
        CN(geometry_release)(shape.geometry);
        CN(world_destroy)(world);
    }
    CN(geometry_release)(grid.geometry);
}

static void balls_capsules_and_boxes_land_on_either_side_at_any_rotation(void **state) {
    (void)state;
    for (Specimen specimen = BALL; specimen < HULL; ++specimen)
        assert_lands(specimen);
}

static void every_hull_lands_on_either_side_at_any_rotation(void **state) {
    (void)state;
    assert_lands(HULL);
}

static void nothing_catches_on_inner_edges(void **state) {
    (void)state;
    Random random = {2};
    ShapeDef grid = make_grid(50, 150);
    static const float speeds[] = {1, 8, 40};
    for (uint32_t i = 0; i < 2 * COUNT_OF(speeds) * SPECIMEN_COUNT; ++i) {
        World *world = make_world(NULL);
        EDIT_COLLIDER(world, add_static(world, grid, at(0, 0)), friction, 0, CN_WAKE);
        ShapeDef shape = make_specimen((Specimen)(i % SPECIMEN_COUNT), 0.5f);
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.6));
        def.rotation = turned(HALF_TURN / 2);
        def.angular_damping = 3;
        BodyId body = add_body(world, def, shape);
        run_until_asleep(world);
        float heading = i < 12 ? 0 : random_float(&random, 0, HALF_TURN);
        Vec velocity = vec_scale((Vec){cn_cos(heading), 0, cn_sin(heading)}, speeds[i % COUNT_OF(speeds)]);
        set_velocity(world, body, velocity, STILL);
        for (int tick = 0; tick < 60; ++tick) {
            run_steps(world, 1);
            assert_vec_near(velocity_of(world, body), velocity, 0.05);
            assert_near(lowest_point(world, body, shape), 0, SLOP);
        }
        CN(geometry_release)(shape.geometry);
        CN(world_destroy)(world);
    }
    CN(geometry_release)(grid.geometry);
}

static void a_fin_on_a_shared_edge_stops_a_ball_and_triangles_without_area_are_skipped(void **state) {
    (void)state;
    static const Vec vertices[] = {{0, 0, -9}, {0, 0, 9}, {-9, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 0}};
    static const uint32_t triangles[] = {0, 1, 2, 0, 1, 3, 0, 1, 4, 2, 2, 3, 2, 5, 3};
    Geometry *mesh;
    cn3_geometry_info info;
    assert_int_equal(cn3_mesh_create(vertices, 6, triangles, 5, NULL, &mesh, NULL), CN_OK);
    assert_int_equal(cn3_geometry_get_info(mesh, &info), CN_OK);
    assert_true(info.triangle_count == 5 && info.skipped_triangle_count == 2);
    for (int side = -1; side <= 1; side += 2) {
        World *world = make_world(NULL);
        EDIT_WORLD(world, gravity, xy(-3.0f * (float)side, -9), CN_WAKE);
        add_static(world, cn3_mesh(mesh), at(0, 0));
        BodyId body = add_dynamic(world, ball(0.5f), at(4 * side, 1));
        run_until_asleep(world);
        assert_pos_near(position_of(world, body), at(0.5 * side, 0.5), 2 * SLOP);
        CN(world_destroy)(world);
    }
    cn3_geometry_release(mesh);
}

static void a_ball_rolls_over_a_million_triangles(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ShapeDef grid = make_grid(177, 708);
    add_static(world, grid, at(0, 0));
    cn3_geometry_release(grid.geometry);
    BodyId body = add_dynamic(world, ball(0.5f), at(150, 0.5));
    set_velocity(world, body, xy(5, 0), about_z(-10));
    run_steps(world, 120);
    assert_pos_near(position_of(world, body), at(160, 0.5), 0.02);
    CN(world_destroy)(world);
}

static void a_kinematic_mesh_carries_a_crate_round(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ShapeDef grid = make_grid(5, 10);
    BodyId table = add_body(world, body_at(CN_KINEMATIC, at(0, 0)), grid),
           crate = add_dynamic(world, cube(0.25f), at(2, 0.25));
    cn3_geometry_release(grid.geometry);
    for (int i = 1; i <= 240; ++i) {
        float progress = (1 - cn_cos(HALF_TURN * (float)i / 240)) / 2;
        assert_ok(world,
                  cn3_body_set_target(world, table, at(0, progress), rot_from_turn(xy(0, progress * HALF_TURN / 2))));
        run_steps(world, 1);
    }
    assert_pos_near(position_of(world, crate), ((Pos){0, 1.25, -2}), 0.03);
    CN(world_destroy)(world);
}

static void a_dynamic_body_cannot_have_a_plane(void **state) {
    (void)state;
    World *world = make_world(NULL);
    ColliderDef pieces[] = {collider_of(cube(1)), collider_of(cn3_plane())};
    BodyId level = add_compound(world, body_at(CN_STATIC, at(0, 0)), pieces, 2),
           crate = add_dynamic(world, cube(1), at(0, 5));
    BodyDef def = CN(body_defaults)();
    def.colliders = pieces;
    def.collider_count = 2;
    assert_refused(world, cn3_body_create(world, &def, NULL), CN_WRONG_KIND, "colliders[1].shape");
    assert_refused(world, cn3_body_set(world, level, &def, CN_WAKE), CN_WRONG_KIND, "colliders[1].shape");
    assert_refused(world, cn3_collider_create(world, crate, &pieces[1], CN_WAKE, NULL), CN_WRONG_KIND, "shape");
    assert_refused(world, cn3_collider_set(world, first_collider_of(world, crate), &pieces[1], CN_WAKE), CN_WRONG_KIND,
                   "shape");
    pieces[1].shape.type = CN3_SHAPE_HULL;
    assert_refused(world, cn3_body_create(world, &def, NULL), CN_INVALID_ARGUMENT, "colliders[1].shape.geometry");
    CN(world_destroy)(world);
}

static void bad_indices_and_flat_hulls_are_refused(void **state) {
    (void)state;
    static const Vec square[] = {{0, 0, 0}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}};
    Geometry *geometry;
    cn_error error;
    assert_int_equal(cn3_mesh_create(square, 4, (uint32_t[]){0, 1, 2, 1, 2, 4}, 2, NULL, &geometry, &error),
                     CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "triangles[1]");
    assert_int_equal(cn3_hull_create(square, 4, NULL, &geometry, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "points");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(balls_capsules_and_boxes_land_on_either_side_at_any_rotation),
        cmocka_unit_test(every_hull_lands_on_either_side_at_any_rotation),
        cmocka_unit_test(nothing_catches_on_inner_edges),
        cmocka_unit_test(a_fin_on_a_shared_edge_stops_a_ball_and_triangles_without_area_are_skipped),
        cmocka_unit_test(a_ball_rolls_over_a_million_triangles),
        cmocka_unit_test(a_kinematic_mesh_carries_a_crate_round),
        cmocka_unit_test(a_dynamic_body_cannot_have_a_plane),
        cmocka_unit_test(bad_indices_and_flat_hulls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
