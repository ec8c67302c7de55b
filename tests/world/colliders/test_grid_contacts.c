// What bodies meet in a grid: no seams, a way out of solid cells, one-way cells and water.
#include "world/colliders/grid_worlds.h"

// Its cells are of two types that cannot merge, laid as on a chessboard, so every border between cells is a seam.
static Plan chequered(World *world, uint32_t count_x, uint32_t count_y, uint32_t count_z, float size, float friction,
                      float restitution) {
    Plan plan = plan_make(count_x, count_y, count_z, size);
    plan.types[ROCK - 1].material = add_material(world, "rock", friction, restitution);
    plan.types[ICE - 1].material = add_material(world, "ice", friction, restitution);
    FOR_EACH_CELL(cell, plan.count) { *plan_cell(&plan, cell) = (cell[0] + cell[1] + cell[2]) % 2 ? ROCK : ICE; }
    return plan;
}

typedef enum Wall { WALL_PLAIN, WALL_CHEQUERED, WALL_EDITED, WALL_COUNT } Wall;

// The wall's face is at x = 0, or once it is edited at x = 0.5.
static void check_rebound(Wall wall, double y, double z, float radius, float speed) {
    World *world = make_empty_space();
    Plan plan = chequered(world, 2, 20, 20, 0.5f, FRICTION, 0.8f);
    if (wall == WALL_PLAIN)
        plan_fill(&plan, 0, 0, 2, 20, ROCK);
    BodyId grid = add_grid(world, body_at(CN_STATIC, at(0, 0)), &plan);
    plan_release(&plan);
    ColliderDef sphere = collider_of(ball(radius));
    sphere.restitution = 0.8f;
    BodyDef def = body_at(CN_DYNAMIC, at_depth(-radius - 3.4 * speed * TICK, y, z));
    def.linear_velocity = xy(speed, 0);
    BodyId shot = add_compound(world, def, &sphere, 1);
    run_steps(world, 3);
    if (wall == WALL_EDITED)
        edit_grid(world, grid, edit_of_cells(0, 0, 1, 20, 20, 0), NULL, 0);
    run_steps(world, 3 + (uint32_t)(0.5f / (speed * TICK)));
    assert_vec_near(velocity_of(world, shot), xy(-0.8f * speed, 0), 1e-4 * speed);
    assert_near(spin_length(spin_of(world, shot)) * radius, 0, 1e-4 * speed);
    CN(world_destroy)(world);
}

// Chunks meet at 8 m. The last places are a hair to the side of an edge and of a corner.
static void a_ball_returns_straight_from_a_face_an_edge_and_a_corner(void **state) {
    (void)state;
    const double places[][2] = {{3.25, 3.25}, {3, 3.25}, {3, 3},        {8, 3.25},
                                {8, 3},       {8, 8},    {8.002, 3.25}, {7.97, 8.01}};
    const float radii[] = {0.05f, 0.25f, 0.9f}, speeds[] = {4, 40, 300};
    for (Wall wall = 0; wall < WALL_COUNT; ++wall)
        for (size_t i = 0; i < COUNT_OF(places); ++i)
            for (size_t k = 0; k < 9; k += 1 + (wall == WALL_PLAIN))
                check_rebound(wall, places[i][0], places[i][1], radii[k % 3], speeds[k / 3]);
}

static void bodies_slide_over_cells_and_chunks_without_catching(void **state) {
    (void)state;
    const ShapeDef shapes[] = {cube(0.3f), ball(0.3f), block(0.9f, 0.3f)};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); ++i) {
        World *world = make_world(NULL);
        Plan plan = chequered(world, 40, 2, 20, 0.5f, 0, 0);
        add_grid(world, body_at(CN_STATIC, at(0, -1)), &plan);
        plan_release(&plan);
        ColliderDef piece = collider_of(shapes[i / 2]);
        piece.friction = 0;
        BodyDef def = body_at(CN_DYNAMIC, at_depth(1, 0.3, 7));
        def.linear_velocity = vec_from_axes((const float[]){8, 0, 1});
        if (i % 2) { // A grid slides on the grid.
            Plan sled = plan_make(3, 2, 3, 0.3f);
            plan_fill(&sled, 0, 0, 3, 1 + (uint32_t)i / 4, ROCK);
            plan_fill(&sled, 1, 0, 1, 2, ICE);
            sled.types[ICE - 1].material = cn_material_named("ice");
            piece.shape = CN(grid)(grid_from(&sled));
            def.position.y = 0;
            plan_release(&sled);
        }
        BodyId body = add_compound(world, def, &piece, 1);
        CN(geometry_release)(piece.shape.geometry);
        for (int tick = 0; tick < 120; ++tick) {
            run_steps(world, 1);
            assert_vec_near(velocity_of(world, body), def.linear_velocity, 0.03);
        }
        assert_near(position_of(world, body).y, def.position.y, SLOP);
        CN(world_destroy)(world);
    }
}

static void hits_name_the_cell_and_its_material_and_pass_through_empty_ones(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId ground = add_ground(world, 40, 3);
    edit_grid(world, ground, edit_of_cells(21, 1, 1, 2, 5, SMOKE), NULL, 0);
    CN(query) query = CN(query_defaults)(CN_FIND_CLOSEST);
    for (uint32_t x = 18; x < 24; ++x) {
        CN(hit) hit;
        uint32_t count, y = x == 21 ? 0 : 2;
        assert_ok(world, CN(world_cast_ray)(world, &query, (CN(ray)){at(x + 0.5, 1), xy(0, -1), 9}, &hit, 1, &count));
        assert_near(hit.distance, 3 - y, 1e-6);
        assert_int_equal(hit.triangle, ((DIMENSION == 3 ? 2 * 7 : 0) + y) * 40 + x);
        assert_true(hit.material.value == cn_material_named("ice").value);
        assert_ok(world, CN(world_overlap_point)(world, &query, at(x + 0.5, -1), &hit, 1, &count));
        assert_int_equal(count, x != 21);
    }
    CN(world_destroy)(world);
}

// The ground's top is at zero, and each body starts where its boxes and its chunks meet, nearer to the ground's bottom.
static void what_is_buried_comes_up_to_the_surface(void **state) {
    (void)state;
    Plan lump = plan_make(2, 2, 2, 0.4f);
    plan_fill(&lump, 0, 0, 2, 1, ROCK);
    plan_fill(&lump, 0, 1, 2, 1, ICE);
    lump.types[ICE - 1].material = cn_material_named("ice");
    const ShapeDef shapes[] = {ball(0.4f), cube(0.4f), ball(0.03f), CN(grid)(grid_from(&lump))};
    for (size_t i = 0; i < COUNT_OF(shapes); ++i) {
        World *world = make_world(NULL);
        Plan plan = chequered(world, 32, 5, 32, 0.5f, FRICTION, 0);
        if (i % 2)
            plan_fill(&plan, 0, 0, 32, 4, ROCK);
        add_grid(world, body_at(CN_STATIC, at_depth(-8, -2.5, -8)), &plan);
        plan_release(&plan);
        double shift = i == 3 ? 0.4 : 0;
        BodyId body = add_dynamic(world, shapes[i], at_depth(-shift, -1.5 - shift, -shift));
        for (int tick = 0; tick < 90; ++tick) {
            run_steps(world, 1);
            assert_true(mass_of(world, body).centre.y < 0.5);
        }
        assert_pos_near(mass_of(world, body).centre, at(0, i == 2 ? 0.03 : 0.4), 0.05);
        CN(world_destroy)(world);
    }
    CN(geometry_release)(shapes[3].geometry);
    plan_release(&lump);
}

// The floor is one cell thick, and the wall that is built on the crate is far higher than it is thick.
static void a_crate_that_is_walled_in_slides_out_along_the_floor(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Plan plan = plan_make(40, 30, 40, 0.25f);
    plan_fill(&plan, 0, 0, 40, 1, ROCK);
    BodyId level = add_grid(world, body_at(CN_STATIC, at_depth(-5, -0.25, -5)), &plan);
    plan_release(&plan);
    BodyId crate = add_dynamic(world, cube(0.2f), at(0.1, 0.2));
    run_until_asleep(world);
    edit_grid(world, level, edit_of_cells(14, 1, 12, 29, 40, ROCK), NULL, 0);
    for (int tick = 0; tick < 60; ++tick) {
        run_steps(world, 1);
        assert_near(position_of(world, crate).y, 0.2, 0.02);
    }
    assert_pos_near(position_of(world, crate), at(1.7, 0.2), 0.02);
    CN(world_destroy)(world);
}

// The pebble's middle is 0.7 m from the block's side, and farther from all else.
static void a_loose_block_comes_off_a_pebble_by_its_nearest_face(void **state) {
    (void)state;
    World *world = make_empty_space();
    add_static(world, ball(0.2f), at(1.3, 0));
    Plan plan = chequered(world, 8, 8, 8, 0.5f, FRICTION, 0);
    BodyId block = add_grid(world, body_at(CN_DYNAMIC, at_depth(-2, -2, -2)), &plan);
    plan_release(&plan);
    run_steps(world, 60);
    assert_pos_near(mass_of(world, block).centre, at(-0.9, 0), 0.05);
    CN(world_destroy)(world);
}

static void cells_that_a_rule_lets_a_body_into_do_not_bury_it(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId ground = add_ground(world, 8, 3);
    edit_grid(world, ground, edit_of_cells(0, 0, 8, 1, 5, ROCK), NULL, 0);
    ColliderDef ghost = collider_of(ball(0.3f));
    CN(rule_def) rule = CN(rule_defaults)();
    rule.material_a = cn_material_named("ice");
    rule.material_b = ghost.material = add_material(world, "ghost", FRICTION, 0);
    rule.responds = false;
    assert_ok(world, CN(rule_set)(world, &rule, NULL));
    BodyId body = add_compound(world, body_at(CN_DYNAMIC, at(4, -1)), &ghost, 1);
    run_until_asleep(world);
    assert_pos_near(position_of(world, body), at(4, -1.7), SLOP);
    CN(world_destroy)(world);
}

// The crate's underside rises 2.5 m, by v^2 / 2g, into cells that are one-way from floor to roof.
static void each_row_of_a_stack_of_one_way_cells_can_be_landed_on(void **state) {
    (void)state;
    World *world = make_world(NULL);
    Plan plan = plan_make(3, 7, 3, 1);
    plan.types[PLANK - 1].low[1] = 0;
    plan_fill(&plan, 0, 0, 3, 1, ROCK);
    plan_fill(&plan, 0, 1, 3, 6, PLANK);
    add_grid(world, body_at(CN_STATIC, at_depth(0, -1, -1.5)), &plan);
    plan_release(&plan);
    BodyDef def = body_at(CN_DYNAMIC, at(1.5, 0.6));
    def.linear_velocity = xy(0, 7);
    BodyId crate = add_body(world, def, cube(0.6f));
    run_until_asleep(world);
    assert_near(position_of(world, crate).y, 2.6, SLOP);
    CN(world_destroy)(world);
}

// Planks at heights of 2 and 2.5 m, over ground and beside a wall.
static BodyId add_planks(World *world) {
    Plan plan = plan_make(40, 12, 8, 0.5f);
    plan_fill(&plan, 0, 0, 40, 2, ROCK);
    plan_fill(&plan, 10, 5, 12, 1, PLANK);
    plan_fill(&plan, 18, 6, 4, 1, PLANK);
    plan_fill(&plan, 22, 2, 1, 10, ROCK);
    BodyId planks = add_grid(world, body_at(CN_STATIC, at_depth(0, -1, -2)), &plan);
    plan_release(&plan);
    return planks;
}

static void one_way_cells_hold_only_what_comes_down_on_them(void **state) {
    (void)state;
    for (int trial = 0; trial < 4; ++trial) {
        World *world = make_world(NULL);
        add_planks(world);
        BodyDef def = body_at(CN_DYNAMIC, at(6, 0.2));
        def.linear_velocity = xy(0, trial < 2 ? 7 : 30);
        BodyId body = add_body(world, def, trial % 2 ? ball(0.2f) : cube(0.2f));
        run_until_asleep(world);
        assert_near(position_of(world, body).y, 2.2, SLOP);
        assert_ok(world, CN(body_drop_through)(world, body, 5));
        run_steps(world, 60);
        assert_near(position_of(world, body).y, 0.2, SLOP);
        CN(world_destroy)(world);
    }
}

// The crate is taller than the planks are apart. It slides along one, through the other, and stops at the wall.
static void a_body_stands_on_one_plank_while_it_passes_another(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_planks(world);
    ColliderDef crate = collider_of(cube(0.6f));
    crate.friction = 0, crate.friction_combine = CN_COMBINE_PRODUCT;
    BodyDef def = body_at(CN_DYNAMIC, at(7, 2.6));
    def.linear_velocity = xy(3, 0);
    BodyId body = add_compound(world, def, &crate, 1);
    for (int tick = 0; tick < 120; ++tick) {
        run_steps(world, 1);
        assert_near(position_of(world, body).y, 2.6, SLOP);
    }
    assert_near(position_of(world, body).x, 10.4, 2 * SLOP);
    CN(world_destroy)(world);
}

static Pos walk(World *world, CN(character_id) id, CN(character_input) input, uint32_t ticks) {
    CN(character_state) state;
    assert_ok(world, CN(character_set_input)(world, id, &input));
    run_steps(world, ticks);
    assert_ok(world, CN(character_get_state)(world, id, &state));
    return position_of(world, state.body);
}

// In 3D the ramp is a step.
static void a_character_jumps_through_planks_drops_back_and_climbs_a_ramp(void **state) {
    (void)state;
    World *world = make_world(NULL);
    BodyId level = add_planks(world);
    edit_grid(world, level, edit_of_cells(14, 2, 1, 1, 8, RAMP), NULL, 0);
    edit_grid(world, level, edit_of_cells(15, 2, 7, 1, 8, ROCK), NULL, 0);
    CN(character_def) def = CN(character_defaults)();
    def.position = at(5.6, 0.01), def.jump_speed = 6.7f;
    CN(character_id) id;
    assert_ok(world, CN(character_create)(world, &def, &id));
    CN(character_input) still = CN(character_input_defaults)(), jump = still, drop = still, run = still;
    jump.jump = drop.drop = true, run.velocity = xy(3, 0);
    assert_near(walk(world, id, jump, 90).y, 2, 0.03);
    walk(world, id, drop, 20);
    assert_near(walk(world, id, still, 40).y, 0, 0.03);
    assert_pos_near(walk(world, id, run, 150), at(10.7, 0.5), 0.04);
    CN(world_destroy)(world);
}

static void a_grid_floats_by_its_solid_cells(void **state) {
    (void)state;
    World *world = make_world(NULL);
    CN(water_def) water = CN(water_defaults)();
    water.low = at_depth(-50, -50, -50), water.high = at_depth(50, 0, 50);
    assert_ok(world, CN(water_create)(world, &water, NULL));
    Plan plan = plan_make(20, 4, 20, 0.25f);
    plan_fill(&plan, 0, 0, 20, 4, ROCK);
    ColliderDef raft = collider_of(CN(grid)(grid_from(&plan)));
    raft.density = 500;
    BodyId body = add_compound(world, body_at(CN_DYNAMIC, at(0, -0.4)), &raft, 1);
    CN(geometry_release)(raft.shape.geometry);
    plan_release(&plan);
    run_until_asleep(world);
    assert_near(position_of(world, body).y, -0.5, 0.005);
    // Half of what is left is the two lowest layers' 8 columns and 12 of the third's 20.
    edit_grid(world, body, edit_of_cells(4, 0, 12, 2, 20, SMOKE), NULL, 0);
    run_until_asleep(world);
    assert_near(position_of(world, body).y, -0.5 - 0.25 * 12 / 20, 0.005);
    CN(world_destroy)(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_returns_straight_from_a_face_an_edge_and_a_corner),
        cmocka_unit_test(bodies_slide_over_cells_and_chunks_without_catching),
        cmocka_unit_test(hits_name_the_cell_and_its_material_and_pass_through_empty_ones),
        cmocka_unit_test(what_is_buried_comes_up_to_the_surface),
        cmocka_unit_test(a_crate_that_is_walled_in_slides_out_along_the_floor),
        cmocka_unit_test(a_loose_block_comes_off_a_pebble_by_its_nearest_face),
        cmocka_unit_test(cells_that_a_rule_lets_a_body_into_do_not_bury_it),
        cmocka_unit_test(each_row_of_a_stack_of_one_way_cells_can_be_landed_on),
        cmocka_unit_test(one_way_cells_hold_only_what_comes_down_on_them),
        cmocka_unit_test(a_body_stands_on_one_plank_while_it_passes_another),
        cmocka_unit_test(a_character_jumps_through_planks_drops_back_and_climbs_a_ramp),
        cmocka_unit_test(a_grid_floats_by_its_solid_cells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
