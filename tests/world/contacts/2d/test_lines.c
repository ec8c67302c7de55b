// Bodies on chains and height fields: resting, sliding over joints, arriving fast, and being saved.
#include "cairn/cairn2d.h"
#include "support/files.h"

enum { KINDS = 9, MOST_POINTS = 2001 };

// A shape that lies flat and stays so, with its origin `height` above the ground.
typedef struct Sample {
    ShapeDef shape;
    float angle, height;
} Sample;

static Sample sample_of(int kind) {
    const Vec corners[] = {{-1, -1}, {1, -1}, {0.5f, 1}, {-0.5f, 1}};
    ShapeDef box = cn2_box(0.4f, 0.15f), taper = cn2_capsule(0.25f, 0.25f);
    ShapeDef rod = cn2_segment(xy(-0.4f, 0), xy(0.4f, 0));
    taper.top_radius = 0.15f;
    box.rounding = rod.rounding = 0.05f;
    const Sample samples[] = {{cn2_circle(0.25f), 0, 0.25f},
                              {cn2_box(0.4f, 0.2f), 0, 0.2f},
                              {cn2_capsule(0.2f, 0.3f), HALF_TURN / 2, 0.2f},
                              {box, 0, 0.2f},
                              {taper, HALF_TURN / 2 + asinf(0.2f), 0.2f},
                              {rod, 0, 0.05f}};
    if (kind < (int)COUNT_OF(samples))
        return samples[kind];
    ShapeDef hull = cn2_hull(make_hull(corners, COUNT_OF(corners)));
    hull.scale = kind == KINDS - 1 ? xy(0.4f, 0.2f) : vec_splat(0.2f);
    hull.rounding = kind == KINDS - 2 ? 0.25f : 0;
    return (Sample){hull, 0, hull.scale.y * (1 + hull.rounding)};
}

// It releases the shape's geometry.
static BodyId add_piece(World *world, BodyDef def, ShapeDef shape, float friction) {
    ColliderDef collider = collider_of(shape);
    collider.friction = friction;
    BodyId body = add_compound(world, def, &collider, 1);
    cn2_geometry_release(shape.geometry);
    return body;
}

static void add_chain(World *world, const Vec *points, uint32_t count, bool is_loop) {
    Geometry *chain;
    assert_int_equal(cn2_chain_create(points, count, is_loop, NULL, &chain, NULL), CN_OK);
    add_piece(world, body_at(CN_STATIC, at(0, 0)), cn2_chain(chain), FRICTION);
}

static BodyId add_slider(World *world, int kind, float x, float speed, float friction) {
    Sample sample = sample_of(kind);
    BodyDef def = body_at(CN_DYNAMIC, at(x, sample.height));
    def.rotation = sample.angle;
    def.linear_velocity = xy(speed, 0);
    def.linear_damping = def.angular_damping = 0;
    return add_piece(world, def, sample.shape, friction);
}

// Level up to x = 0, and from there bent upwards by `bend` radians at each joint.
static uint32_t lay_track(Vec *points, float spacing, float bend, uint32_t count, bool is_reversed) {
    uint32_t level_count = (uint32_t)(4 / spacing);
    double x = -(double)spacing * level_count, y = 0, angle = 0;
    for (uint32_t i = 0; i < level_count + count; ++i) {
        points[is_reversed ? level_count + count - 1 - i : i] = xy((float)x, (float)y);
        angle += i >= level_count ? bend : 0;
        x += spacing * cos(angle), y += spacing * sin(angle);
    }
    return level_count + count;
}

static World *world_with_track(float spacing, float bend, uint32_t count, bool is_reversed) {
    static Vec points[MOST_POINTS];
    World *world = make_world(NULL);
    add_chain(world, points, lay_track(points, spacing, bend, count, is_reversed), false);
    return world;
}

static void every_shape_rests_at_its_height(void **state) {
    (void)state;
    const float spacings[] = {4, 0.5f, 0.013f};
    for (int trial = 0; trial < KINDS * 4; ++trial) {
        World *world = trial % 4 < 3 ? world_with_track(spacings[trial % 4], 0, 200, trial % 2) : make_world(NULL);
        if (trial % 4 == 3)
            add_static(world, cn2_segment(xy(-3, 0), xy(3, 0)), at(0, 0));
        BodyId body = add_slider(world, trial / 4, 0, 0, FRICTION);
        Pos start = position_of(world, body);
        assert_ok(world, cn2_body_teleport(world, body, at(0, start.y + 0.5), rotation_of(world, body), CN_WAKE));
        run_until_asleep(world);
        assert_near(position_of(world, body).y, start.y, SLOP);
        assert_near(position_of(world, body).x, 0, 0.01);
        cn2_world_destroy(world);
    }
}

static void flat_joints_are_not_felt(void **state) {
    (void)state;
    const float spacings[] = {1, 0.3f, 0.05f}, speeds[] = {0.5f, 5, 40};
    for (int trial = 0; trial < KINDS * 9; ++trial) {
        World *world = world_with_track(spacings[trial % 3], 0, 1000, trial % 2);
        float speed = speeds[trial / 3 % 3];
        BodyId body = add_slider(world, trial / 9, -1, speed, 0);
        for (int step = 0; step < 70; ++step) {
            run_steps(world, 1);
            assert_near(velocity_of(world, body).x, speed, 1e-3);
            assert_near(velocity_of(world, body).y, 0, step < 10 ? 0.05 : 0.005);
            assert_near(spin_of(world, body), 0, 0.02);
        }
        cn2_world_destroy(world);
    }
}

// The speed that a body would have at y = 0 if all its energy went into moving.
static float energy_speed(const World *world, BodyId body) {
    BodyMass mass = mass_of(world, body);
    BodyState now = body_state_of(world, body);
    float height = (float)mass.centre.y;
    float spin = now.angular_velocity;
    return sqrtf(vec_dot(now.linear_velocity, now.linear_velocity) + mass.inertia / mass.mass * spin * spin +
                 2 * GRAVITY * height);
}

// A turn by an angle takes the square of its sine from the energy at most, which here comes to 1.6% in all.
static void gentle_hollows_give_no_kick(void **state) {
    (void)state;
    const float spacings[] = {1, 0.1f}, curvatures[] = {0.03f, 0.01f, 0.005f, 0.001f}, speeds[] = {4, 15};
    for (int trial = 0; trial < KINDS * 16; ++trial) {
        float spacing = spacings[trial % 2], speed = speeds[trial / 8 % 2];
        World *world =
            world_with_track(spacing, spacing * curvatures[trial / 2 % 4], (uint32_t)(30 / spacing), trial % 3);
        BodyId body = add_slider(world, trial / 16, -1, speed, 0);
        run_steps(world, 3);
        float first = energy_speed(world, body);
        for (int step = 0; step < 70; ++step) {
            Vec before = velocity_of(world, body);
            run_steps(world, 1);
            assert_between(energy_speed(world, body) / first, 0.99, 1.003);
            assert_near(vec_length(vec_sub(velocity_of(world, body), before)), 0, GRAVITY * TICK + 0.04 * speed);
        }
        cn2_world_destroy(world);
    }
}

// A hull has no joints to catch on.
static void a_hill_is_the_same_as_a_hull_of_its_outline(void **state) {
    (void)state;
    static Vec points[MOST_POINTS];
    const float spacings[] = {1, 0.1f}, curvatures[] = {-0.1f, -0.03f, -0.005f}, speeds[] = {2, 4, 15};
    for (int trial = 0; trial < KINDS * 18; ++trial) {
        float spacing = spacings[trial % 2], speed = speeds[trial / 6 % 3];
        uint32_t count =
            lay_track(points, spacing, spacing * curvatures[trial / 2 % 3], (uint32_t)(25 / spacing), trial % 5);
        World *worlds[2] = {make_world(NULL), make_world(NULL)};
        add_chain(worlds[0], points, count, false);
        add_piece(worlds[1], body_at(CN_STATIC, at(0, 0)), cn2_hull(make_hull(points, count)), FRICTION);
        Vec velocities[2];
        for (int i = 0; i < 2; ++i) {
            BodyId body = add_slider(worlds[i], trial / 18, -1, speed, 0);
            run_steps(worlds[i], 80);
            velocities[i] = velocity_of(worlds[i], body);
            cn2_world_destroy(worlds[i]);
        }
        assert_near(vec_length(velocities[0]) / vec_length(velocities[1]), 1, 0.01);
    }
}

static void a_ball_runs_round_the_inside_of_a_loop(void **state) {
    (void)state;
    Vec points[120];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = xy(4 * sinf(((float)i + 0.5f) * HALF_TURN / 60), 4 - 4 * cosf(((float)i + 0.5f) * HALF_TURN / 60));
    World *world = make_world(NULL);
    add_chain(world, points, COUNT_OF(points), true);
    BodyId ball = add_slider(world, 0, 0, 18, 0);
    float first = energy_speed(world, ball), highest = 0;
    for (int step = 0; step < 120; ++step) {
        run_steps(world, 1);
        Vec arm = pos_sub(position_of(world, ball), at(0, 4));
        assert_between(vec_length(arm), 3.7, 3.75 + SLOP);
        assert_between(energy_speed(world, ball) / first, 0.7, 1.003);
        highest = float_max(highest, arm.y);
    }
    assert_near(highest, 3.75, 0.05);
    cn2_world_destroy(world);
}

// The wall under a ledge, sharp or bevelled, is no obstacle from above.
static void bodies_slide_off_a_ledge(void **state) {
    (void)state;
    const float bevels[] = {0, 0.001f, 0.1f};
    for (int trial = 0; trial < KINDS * 6; ++trial) {
        float bevel = bevels[trial % 3], speed = trial % 2 ? 3 : 20;
        World *world = make_world(NULL);
        add_chain(world, (const Vec[]){{-5, 0}, {0, 0}, {bevel, -bevel}, {bevel, -5}, {-5, -5}}, 5, true);
        BodyId body = add_slider(world, trial / 6, -2, speed, 0);
        for (int step = 0; step < 70; ++step) {
            run_steps(world, 1);
            assert_between(velocity_of(world, body).x, speed - 1e-3, speed + 0.1);
        }
        cn2_world_destroy(world);
    }
}

static void walls_and_ends_are_felt(void **state) {
    (void)state;
    for (int trial = 0; trial < KINDS * 2; ++trial) {
        World *world = make_world(NULL);
        add_chain(world, (const Vec[]){{-5, 0}, {0, 0}, {0, 3}}, 3, false);
        BodyId body = add_slider(world, trial / 2, -2, trial % 2 ? 3 : 20, 0);
        for (int step = 0; step < 60; ++step) {
            run_steps(world, 1);
            assert_true(position_of(world, body).x < 0);
        }
        cn2_world_destroy(world);
    }
    World *world = make_empty_space();
    add_chain(world, (const Vec[]){{0, 0.2f}, {1, 0.2f}, {2, 0.2f}}, 3, false);
    BodyId box = add_slider(world, 1, -2, 5, 0);
    run_steps(world, 60);
    assert_pos_near(position_of(world, box), at(-0.4, 0.2), 2 * SLOP);
    cn2_world_destroy(world);
}

static bool is_inside(const Vec *points, size_t count, Vec point) {
    bool inside = false;
    for (size_t i = 0; i < count; ++i) {
        Vec a = points[i], b = points[(i + 1) % count];
        inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static void fast_bodies_stay_inside_a_jagged_loop(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < KINDS * 40; ++trial) {
        Vec points[40];
        for (size_t i = 0; i < COUNT_OF(points); ++i)
            points[i] = rot_apply(rot_from_turn((float)i * HALF_TURN / 20), xy(random_float(&random, 3, 5), 0));
        World *world = make_world(NULL);
        add_chain(world, points, COUNT_OF(points), true);
        BodyDef def = body_at(CN_DYNAMIC, at(0, 0));
        def.linear_velocity = random_vec(&random, 250);
        def.angular_velocity = random_spin(&random, 60);
        ShapeDef shape = sample_of(trial % KINDS).shape;
        shape.scale = vec_scale(shape.scale, trial % 2 ? 1 : 0.1f);
        BodyId body = add_piece(world, def, shape, FRICTION);
        for (int step = 0; step < 40; ++step) {
            run_steps(world, 1);
            assert_true(is_inside(points, COUNT_OF(points), pos_sub(mass_of(world, body).centre, at(0, 0))));
        }
        cn2_world_destroy(world);
    }
}

// Rough ground with a level stretch round a hole from x = 20 to 22.
static World *world_with_field(Random *random) {
    float heights[161];
    bool holes[160];
    for (int i = 0; i <= 160; ++i)
        heights[i] = i % 160 == 0 ? 5 : abs(i - 84) < 8 ? 0.3f : random_float(random, 0, 0.15f);
    for (int i = 0; i < 160; ++i)
        holes[i] = i >= 80 && i < 88;
    cn2_height_field_def def = {sizeof def, 161, 0.25f, heights, holes, NULL};
    Geometry *field;
    assert_int_equal(cn2_height_field_create(&def, NULL, &field, NULL), CN_OK);
    World *world = make_world(NULL);
    add_piece(world, body_at(CN_STATIC, at(0, -1)), cn2_height_field(field), FRICTION);
    return world;
}

static void bodies_settle_on_rough_ground_and_fall_through_holes(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < KINDS * 20; ++trial) {
        World *world = world_with_field(&random);
        BodyId body = add_slider(world, trial % KINDS, random_float(&random, 3, 16), 0, FRICTION);
        // Nothing stops a ball from rolling to and fro.
        if (trial % KINDS == 0)
            run_steps(world, 300);
        else
            run_until_asleep(world);
        assert_between(position_of(world, body).y, -1, -0.5);
        body = add_slider(world, trial % KINDS, 21, 0, FRICTION);
        run_steps(world, 60);
        assert_near(velocity_of(world, body).y, -GRAVITY, 1e-3);
        cn2_world_destroy(world);
    }
}

static void a_sunken_body_rises_straight_out(void **state) {
    (void)state;
    const float spacings[] = {2, 0.3f, 0.01f};
    for (int trial = 0; trial < KINDS * 3; ++trial) {
        World *world = world_with_track(spacings[trial % 3], 0, 200, trial % 2);
        BodyId body = add_slider(world, trial / 3, 0.07f, 0, 0);
        Pos start = position_of(world, body);
        assert_ok(world, cn2_body_teleport(world, body, at(start.x, 0.3 * start.y), rotation_of(world, body), CN_WAKE));
        run_until_asleep(world);
        assert_pos_near(position_of(world, body), start, SLOP);
        cn2_world_destroy(world);
    }
}

// Each body spans dozens of segments, whose normals all differ.
static void bodies_settle_on_fine_gravel(void **state) {
    (void)state;
    Random random = {4};
    static Vec points[401];
    for (int trial = 0; trial < KINDS * 10; ++trial) {
        for (size_t i = 0; i < COUNT_OF(points); ++i)
            points[i] = xy(0.01f * (float)i - 2, random_float(&random, trial % 2 ? -0.02f : -0.001f, 0));
        World *world = make_world(NULL);
        add_chain(world, points, COUNT_OF(points), false);
        BodyId body = add_slider(world, trial % KINDS, 0, 0, FRICTION);
        double height = position_of(world, body).y;
        run_steps(world, 300);
        assert_true(trial % KINDS == 0 || is_asleep(world, body));
        assert_between(position_of(world, body).y, height - 0.02, height + SLOP);
        cn2_world_destroy(world);
    }
}

static void a_heap_settles_in_a_bowl(void **state) {
    (void)state;
    Vec points[41];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = rot_apply(rot_from_turn((float)i * HALF_TURN / 40), xy(-4, 0));
    World *world = make_world(NULL);
    add_chain(world, points, COUNT_OF(points), false);
    BodyId bodies[4 * KINDS];
    for (int i = 0; i < 4 * KINDS; ++i) {
        int row = i / 6;
        bodies[i] =
            add_piece(world, body_at(CN_DYNAMIC, at(i % 6 - 2.5, row - 2)), sample_of(i % KINDS).shape, FRICTION);
    }
    run_until_asleep(world);
    for (size_t i = 0; i < COUNT_OF(bodies); ++i)
        assert_between(vec_length(pos_sub(position_of(world, bodies[i]), at(0, 0))), 0, 4);
    cn2_world_destroy(world);
}

static void lines_are_saved(void **state) {
    (void)state;
    Random random = {3};
    World *world = world_with_field(&random);
    add_chain(world, (const Vec[]){{2, -0.7f}, {3, -0.5f}, {3, -0.5f}, {6, -0.7f}}, 4, false);
    add_chain(world, (const Vec[]){{8, -0.7f}, {9, -0.5f}, {12, -0.7f}}, 3, true);
    for (int kind = 0; kind < KINDS; ++kind)
        add_slider(world, kind, 3 + 2.25f * (float)kind, 1, FRICTION);
    run_steps(world, 25);
    check_continues(world, 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_shape_rests_at_its_height),
        cmocka_unit_test(flat_joints_are_not_felt),
        cmocka_unit_test(gentle_hollows_give_no_kick),
        cmocka_unit_test(a_hill_is_the_same_as_a_hull_of_its_outline),
        cmocka_unit_test(a_ball_runs_round_the_inside_of_a_loop),
        cmocka_unit_test(bodies_slide_off_a_ledge),
        cmocka_unit_test(walls_and_ends_are_felt),
        cmocka_unit_test(fast_bodies_stay_inside_a_jagged_loop),
        cmocka_unit_test(bodies_settle_on_rough_ground_and_fall_through_holes),
        cmocka_unit_test(a_sunken_body_rises_straight_out),
        cmocka_unit_test(bodies_settle_on_fine_gravel),
        cmocka_unit_test(a_heap_settles_in_a_bowl),
        cmocka_unit_test(lines_are_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
