// Nothing passes through a static mesh, at any speed up to the limit.
#include "world/meshes.h"
#include "world/sweeps/assaults.h"

static ShapeDef grid;

static int make_floor(void **state) {
    (void)state;
    grid = make_grid(200, 200);
    return 0;
}

static int release_floor(void **state) {
    (void)state;
    cn3_geometry_release(grid.geometry);
    return 0;
}

static void no_thrown_shape_passes_through(void **state) {
    (void)state;
    throw_at(grid, 0, 400);
}

static void no_spinning_shape_passes_through(void **state) {
    (void)state;
    throw_at(grid, 110, 400);
}

static void no_spinning_rod_or_plate_passes_through(void **state) {
    (void)state;
    throw_slender_bodies_at(grid, false, 200);
}

static void no_spinning_dumbbell_passes_through_a_mesh(void **state) {
    (void)state;
    throw_slender_bodies_at(grid, true, 200);
}

static void no_shape_is_hammered_through(void **state) {
    (void)state;
    hammer_into(grid, 240);
}

static void no_shape_is_squeezed_through(void **state) {
    (void)state;
    squeeze_into(grid, 120);
}

static void a_body_that_would_miss_the_rim_is_not_deflected(void **state) {
    (void)state;
    static const float speeds[] = {2, 30, 450};
    Random random = {1};
    for (uint32_t i = 0; i < 120; ++i) {
        World *world = make_empty_space();
        add_static(world, grid, at(-200, 0));
        ShapeDef shape = make_specimen((Specimen)(i % SPECIMEN_COUNT), 0.4f);
        float speed = speeds[i % COUNT_OF(speeds)];
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.5 + speed * TICK * random_float(&random, 0, 2)));
        def.rotation = random_attitude(&random);
        def.position.x = reach_along(shape, def.rotation, xy(-1, 0)) + 2 * SLOP;
        def.linear_velocity = xy(0, -speed);
        BodyId passer = add_body(world, def, shape);
        run_steps(world, 3 + (uint32_t)(60 / speed));
        assert_vec_near(velocity_of(world, passer), def.linear_velocity, 1e-4 * speed);
        assert_true(position_of(world, passer).y < -0.4);
        cn3_geometry_release(shape.geometry);
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_thrown_shape_passes_through),
        cmocka_unit_test(no_spinning_shape_passes_through),
        cmocka_unit_test(no_spinning_rod_or_plate_passes_through),
        cmocka_unit_test(no_spinning_dumbbell_passes_through_a_mesh),
        cmocka_unit_test(no_shape_is_hammered_through),
        cmocka_unit_test(no_shape_is_squeezed_through),
        cmocka_unit_test(a_body_that_would_miss_the_rim_is_not_deflected),
    };
    return cmocka_run_group_tests(tests, make_floor, release_floor);
}
