// Dynamic meshes, or in 2D chains: they rest, stack, slide, hold things and do not get tangled.
#include "geometry/touch.h"
#include "support/assemblies.h"
#include "support/worlds.h"

enum { BOX_GROUND, PLANE_GROUND, MESH_GROUND, FINE_GROUND, FIELD_GROUND, CLOSED_GROUND, TILED_GROUND, GROUND_COUNT };

static Vec squat(float width, float height) { return vec_from_axes((const float[]){width, height, width}); }

static ShapeDef tiles(void) {
    ChildDef children[100];
    uint32_t count = DIMENSION == 2 ? 10 : 100;
    for (uint32_t i = 0; i < count; ++i) {
        uint32_t row = i / 10;
        children[i] = child_at(block(1, 0.5f),
                               vec_from_axes((const float[]){2 * (float)(i % 10) - 9, -0.5f, 2 * (float)row - 9}));
    }
    return compound_of(children, count);
}

// Each is level at y = 0, for at least 8 m about the origin.
static World *world_with_ground(int kind, float friction) {
    World *world = make_world(NULL);
    ColliderDef collider = collider_of(kind == BOX_GROUND      ? block(100, 0.5f)
                                       : kind == PLANE_GROUND  ? CN(plane)()
                                       : kind == MESH_GROUND   ? flat_sheet(20, 1)
                                       : kind == FINE_GROUND   ? flat_sheet(8, 50)
                                       : kind == FIELD_GROUND  ? flat_field(10, 20)
                                       : kind == CLOSED_GROUND ? hollow_box(squat(10, 0.5f), 10)
                                                               : tiles());
    collider.offset = kind == FIELD_GROUND                          ? field_corner(10)
                      : kind == BOX_GROUND || kind == CLOSED_GROUND ? xy(0, -0.5f)
                                                                    : xy(0, 0);
    collider.friction = friction;
    add_compound(world, body_at(CN_STATIC, at(0, 0)), &collider, 1);
    return world;
}

static BodyId add_weighed(World *world, ShapeDef shape, Pos position, float mass) {
    BodyDef def = body_at(CN_DYNAMIC, position);
    def.mass = mass;
    return add_body(world, def, shape);
}

static void stack_three(ShapeDef shape, float half_height) {
    for (int ground = 0; ground < GROUND_COUNT; ++ground) {
        World *world = world_with_ground(ground, FRICTION);
        BodyId bodies[3];
        for (int i = 0; i < 3; ++i)
            bodies[i] = add_dynamic(world, shape, at(0, (2 * i + 1) * half_height + 0.1 * (i + 1)));
        run_until_asleep(world);
        for (int i = 0; i < 3; ++i) {
            assert_near(position_of(world, bodies[i]).y, (2 * i + 1) * half_height, (i + 1) * SLOP);
            assert_near(position_of(world, bodies[i]).x, 0, 0.02);
        }
        CN(world_destroy)(world);
    }
}

static void cubes_stack_and_sleep_on_every_ground(void **state) {
    (void)state;
    stack_three(hollow_box(vec_splat(0.5f), 1), 0.5f);
    stack_three(hollow_box(vec_splat(0.5f), 4), 0.5f);
}

static void rings_stack_and_sleep_on_every_ground(void **state) {
    (void)state;
    stack_three(hollow_ring(0.5f, 0.2f, 16), 0.2f);
}

// With no friction nothing may slow, lift or turn it.
static void slide(ShapeDef shape, float height, int ground, float speed) {
    World *world = world_with_ground(ground, 0);
    BodyDef def = body_at(CN_DYNAMIC, at(-6, height));
    def.can_sleep = false;
    def.mass = 50;
    BodyId body = add_body(world, def, shape);
    run_steps(world, 30);
    def = body_def_of(world, body);
    def.linear_velocity = vec_from_axes((const float[]){speed, 0, 0.3f * speed});
    assert_ok(world, CN(body_set)(world, body, &def, CN_WAKE));
    for (int step = 0; step < 60; ++step) {
        run_steps(world, 1);
        assert_vec_near(velocity_of(world, body), def.linear_velocity, 0.01f * speed + 0.01f);
        assert_near(position_of(world, body).y, height, SLOP);
    }
    assert_near(angle_between(rotation_of(world, body), UPRIGHT), 0, 0.02);
    CN(world_destroy)(world);
}

static void meshes_slide_over_every_ground_without_catching(void **state) {
    (void)state;
    for (int ground = 0; ground < GROUND_COUNT; ++ground) {
        if (ground == TILED_GROUND)
            continue;
        slide(hollow_box(vec_splat(0.5f), 1), 0.5f, ground, 2);
        slide(hollow_box(vec_splat(0.5f), 2), 0.5f, ground, 12);
        slide(hollow_ring(0.5f, 0.2f, 8), 0.2f, ground, 5);
        slide(open_bowl(0.3f, 0.6f, 0.4f, 8), 0, ground, 5);
    }
}

static void shapes_slide_over_the_seams_of_a_compound(void **state) {
    (void)state;
    for (int fast = 0; fast < 2; ++fast) {
        slide(cube(0.5f), 0.5f, TILED_GROUND, fast ? 12 : 3);
        slide(ball(0.5f), 0.5f, TILED_GROUND, fast ? 12 : 3);
        slide(hollow_box(vec_splat(0.5f), 1), 0.5f, TILED_GROUND, fast ? 12 : 3);
    }
}

static void a_bowl_holds_a_ball_and_a_mesh(void **state) {
    (void)state;
    for (int ground = 0; ground < GROUND_COUNT; ++ground) {
        for (int is_ball = 0; is_ball < 2; ++is_ball) {
            World *world = world_with_ground(ground, FRICTION);
            BodyId bowl = add_weighed(world, open_bowl(0.6f, 1.2f, 0.8f, 12), at(0, 0.2), 40);
            BodyId load = add_weighed(world, is_ball ? ball(0.2f) : hollow_box(vec_splat(0.2f), 1), at(0.1, 1.5), 10);
            run_until_asleep(world);
            assert_near(position_of(world, bowl).y, 0, SLOP);
            assert_near(position_of(world, load).y - position_of(world, bowl).y, 0.2, SLOP);
            CN(world_destroy)(world);
        }
    }
}

// Walls at 45 degrees, so the inner bowl sits on the outer's bottom only if it is no wider. Each rests half a slop from
// what is under it. The inner is set down gently, since it would sit higher if a hop turned its corners to the walls.
static void bowls_nest(void **state) {
    (void)state;
    World *world = world_with_ground(MESH_GROUND, FRICTION);
    add_weighed(world, open_bowl(0.4f, 1.2f, 0.8f, 12), at(0, 0.1), 20);
    BodyId inner = add_weighed(world, open_bowl(0.6f, 1, 0.6f, 12), at(0, 0.8), 20);
    run_until_asleep(world);
    assert_near(position_of(world, inner).y, 0.2 + 0.5 * SLOP * (1 + sqrt(2)), 0.5 * SLOP);
    CN(world_destroy)(world);
}

static void a_closed_mesh_holds_another_inside(void **state) {
    (void)state;
    World *world = make_world(NULL);
    add_static(world, hollow_box(vec_splat(3), 2), at(0, 0));
    BodyDef def = body_at(CN_DYNAMIC, at(0, 0));
    def.linear_velocity = xy(9, 3);
    BodyId body = add_body(world, def, hollow_box(vec_splat(0.4f), 1));
    run_until_asleep(world);
    assert_near(position_of(world, body).y, -2.6, SLOP);
    assert_between(position_of(world, body).x, -2.6 - SLOP, 2.6 + SLOP);
    CN(world_destroy)(world);
}

// How deep two cubes overlap, by the routine for solid boxes.
static float overlap_of_cubes(const World *world, BodyId first, BodyId second) {
    Shape box = {.type = SHAPE_BOX, .half_extents = vec_splat(0.5f)};
    Transform a = {vec_splat(0), rot_from_attitude(rotation_of(world, first))};
    Transform b = {pos_sub(position_of(world, second), position_of(world, first)),
                   rot_from_attitude(rotation_of(world, second))};
    Patch patch;
    return -touch_convex(&(Approach){&box, &box, transform_between(a, b), vec_splat(0), 0.02f, SLOP}, &(TouchCache){0},
                         &patch);
}

static void cubes_dropped_on_each_other_end_up_apart(void **state) {
    (void)state;
    Random random = {7};
    const ShapeDef shapes[] = {hollow_box(vec_splat(0.5f), 1), hollow_box(vec_splat(0.5f), 3)};
    for (int trial = 0; trial < 2 * GROUND_COUNT; ++trial) {
        World *world = world_with_ground(trial / 2, FRICTION);
        BodyId bodies[4];
        for (int i = 0; i < 4; ++i) {
            BodyDef def = body_at(CN_DYNAMIC, pos_add(at(0, 1.2 + 2.1 * i), random_vec(&random, 0.15f)));
            def.rotation = random_attitude(&random);
            def.angular_velocity = random_spin(&random, 3);
            bodies[i] = add_body(world, def, shapes[trial % 2 * (i % 2)]);
        }
        run_until_asleep(world);
        for (int i = 0; i < 4; ++i) {
            assert_between(position_of(world, bodies[i]).y, 0.5 - SLOP, 3.5);
            for (int other = 0; other < i; ++other)
                assert_between(overlap_of_cubes(world, bodies[i], bodies[other]), -20, SLOP);
        }
        CN(world_destroy)(world);
    }
}

static void meshes_that_start_in_something_come_out(void **state) {
    (void)state;
    for (int ground = 0; ground < GROUND_COUNT; ++ground) {
        World *world = world_with_ground(ground, FRICTION);
        BodyId coarse = add_dynamic(world, hollow_box(vec_splat(0.5f), 1), at(-4.1, 0.3));
        BodyId fine = add_dynamic(world, hollow_box(vec_splat(0.5f), 6), at(-2.1, 0.3));
        BodyId ring = add_dynamic(world, hollow_ring(0.5f, 0.2f, 16), at(0.1, 0.1));
        BodyId bowl = add_weighed(world, open_bowl(0.4f, 0.6f, 0.6f, 8), at(2.1, -0.05), 50);
        add_dynamic(world, hollow_box(vec_splat(0.5f), 2), at(4.1, 0.5));
        BodyId upper = add_dynamic(world, hollow_box(vec_splat(0.4f), 3), at(4.15, 1.25));
        run_until_asleep(world);
        assert_near(position_of(world, coarse).y, 0.5, SLOP);
        assert_near(position_of(world, fine).y, 0.5, SLOP);
        assert_near(position_of(world, ring).y, 0.2, SLOP);
        assert_near(position_of(world, bowl).y, 0, SLOP);
        assert_near(position_of(world, upper).y, 1.4, 2 * SLOP);
        CN(world_destroy)(world);
    }
}

// A hammer throws the shape at the wall within one step, which only the sweep can see.
static void fast_shapes_with_parts_stay_on_their_side_of_a_thin_wall(void **state) {
    (void)state;
    Random random = {3};
    ChildDef pair[] = {child_at(cube(0.1f), xy(-0.15f, 0)), child_at(ball(0.1f), xy(0.15f, 0))};
    const ShapeDef shots[] = {hollow_box(vec_splat(0.2f), 1), hollow_box(vec_splat(0.2f), 5),
                              hollow_ring(0.15f, 0.08f, 8), open_bowl(0.1f, 0.2f, 0.2f, 8), compound_of(pair, 2)};
    const ShapeDef walls[] = {block(30, 0.005f), flat_sheet(30, 10), CN(plane)()};
    for (uint32_t trial = 0; trial < 4 * COUNT_OF(shots) * COUNT_OF(walls); ++trial) {
        World *world = make_empty_space();
        add_static(world, walls[trial % COUNT_OF(walls)], at(0, 0));
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0.8));
        def.mass = 1;
        def.rotation = random_attitude(&random);
        bool is_struck = trial % 2;
        def.linear_velocity = xy(0, is_struck ? 0 : -200);
        def.angular_velocity = random_spin(&random, is_struck ? 0 : 30);
        BodyId shot = add_body(world, def, shots[trial / COUNT_OF(walls) % COUNT_OF(shots)]);
        if (is_struck) {
            BodyDef hammer = body_at(CN_DYNAMIC, at(0, 1.5));
            hammer.mass = 1;
            hammer.linear_velocity = xy(0, -200);
            add_body(world, hammer, cube(0.3f));
        }
        for (int step = 0; step < 6; ++step) {
            run_steps(world, 1);
            assert_between(mass_of(world, shot).centre.y, 0, 100);
        }
        CN(world_destroy)(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubes_stack_and_sleep_on_every_ground),
        cmocka_unit_test(rings_stack_and_sleep_on_every_ground),
        cmocka_unit_test(meshes_slide_over_every_ground_without_catching),
        cmocka_unit_test(shapes_slide_over_the_seams_of_a_compound),
        cmocka_unit_test(a_bowl_holds_a_ball_and_a_mesh),
        cmocka_unit_test(bowls_nest),
        cmocka_unit_test(a_closed_mesh_holds_another_inside),
        cmocka_unit_test(cubes_dropped_on_each_other_end_up_apart),
        cmocka_unit_test(meshes_that_start_in_something_come_out),
        cmocka_unit_test(fast_shapes_with_parts_stay_on_their_side_of_a_thin_wall),
    };
    return cmocka_run_group_tests(tests, NULL, release_assemblies);
}
