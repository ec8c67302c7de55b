// Cylinders, cones, tapers and rounded shapes in a world: how they rest, roll and stack, on boxes and on meshes.
#include "world/edits.h"
#include "world/meshes.h"
#include "world/specimens.h"

#define ON_ITS_SIDE rot_from_turn((Spin){HALF_TURN / 2, 0, 0})

typedef enum Ground { BOX_GROUND, MESH_GROUND, CAP_GROUND, GROUND_COUNT } Ground;

// Its top is at y = 0.
static World *world_on(Ground ground) {
    World *world = make_world(NULL);
    if (ground == MESH_GROUND) {
        ShapeDef grid = make_grid(21, 60);
        add_static(world, grid, at(0, 0));
        cn3_geometry_release(grid.geometry);
    } else {
        add_static(world, ground == BOX_GROUND ? cn3_box(50, 1, 50) : cn3_cylinder(50, 1), at(0, -1));
    }
    return world;
}

static BodyId add_turned(World *world, ShapeDef shape, Pos position, Rot rotation) {
    BodyDef def = body_at(CN_DYNAMIC, position);
    def.rotation = rotation;
    return add_body(world, def, shape);
}

static ShapeDef with_top(ShapeDef shape, float top_radius) {
    shape.top_radius = top_radius;
    return shape;
}

static ShapeDef rounded(ShapeDef shape, float rounding) {
    shape.rounding = rounding;
    return shape;
}

static Vec axis_of(const World *world, BodyId body) { return rot_apply(rotation_of(world, body), xy(0, 1)); }

static void assert_sleeps_within(World *world, BodyId body, float seconds) {
    run_steps(world, (uint32_t)(seconds / TICK));
    assert_true(is_asleep(world, body));
}

static void each_shape_sleeps_at_its_height_within_two_seconds(void **state) {
    (void)state;
    const Vec points[] = {{-1, -1, -1}, {1, -1, -1}, {0, -1, 1}, {0, 1, 0}};
    ShapeDef hull = cn3_hull(make_hull(points, 4)), stretched = hull;
    stretched.scale = (Vec){0.7f, 0.2f, 0.4f};
    const struct {
        ShapeDef shape;
        Rot rotation;
        float height;
    } cases[] = {{cn3_cylinder(0.4f, 0.5f), UPRIGHT, 0.5f},
                 {cn3_cylinder(0.05f, 0.3f), UPRIGHT, 0.3f},
                 {cn3_cylinder(0.02f, 0.002f), UPRIGHT, 0.002f},
                 {cn3_cylinder(0.4f, 0.5f), ON_ITS_SIDE, 0.4f},
                 {cn3_cone(0.6f, 0.5f), UPRIGHT, 0.5f},
                 {with_top(cn3_cylinder(0.2f, 0.3f), 0.5f), UPRIGHT, 0.3f},
                 {rounded(cn3_cylinder(0.4f, 0.2f), 0.1f), UPRIGHT, 0.3f},
                 {rounded(cn3_box(0.4f, 0.2f, 0.3f), 0.1f), UPRIGHT, 0.3f},
                 {rounded(hull, 0.1f), UPRIGHT, 1.1f},
                 {stretched, UPRIGHT, 0.2f},
                 // The axis of a taper on its side slopes by asin(0.2 / 1), and that of a cone by atan(0.3 / 1).
                 {with_top(cn3_capsule(0.3f, 0.5f), 0.1f), turned(HALF_TURN / 2 + asinf(0.2f)), 0.2f},
                 {cn3_cone(0.3f, 0.5f), turned(HALF_TURN / 2 + atanf(0.3f)), 0.5f * sinf(atanf(0.3f))}};
    for (uint32_t i = 0; i < GROUND_COUNT * COUNT_OF(cases); ++i) {
        World *world = world_on((Ground)(i % GROUND_COUNT));
        Pos rest = {0.13, cases[i / GROUND_COUNT].height, 0.21};
        BodyId body = add_turned(world, cases[i / GROUND_COUNT].shape, pos_add(rest, xy(0, 0.2f)),
                                 cases[i / GROUND_COUNT].rotation);
        assert_sleeps_within(world, body, 2);
        assert_pos_near(position_of(world, body), rest, SLOP);
        cn3_world_destroy(world);
    }
    cn3_geometry_release(hull.geometry);
}

static void a_cap_rests_on_a_smaller_support_and_tips_only_past_an_edge(void **state) {
    (void)state;
    const struct {
        ShapeDef support;
        float x, edge;
    } cases[] = {{cn3_box(0.1f, 1, 0.1f), 0.05f, 0.1f}, {cn3_box(2, 1, 2), 1.95f, 2},
                 {cn3_cylinder(0.2f, 1), 0.15f, 0.2f},  {cn3_cylinder(0.5f, 1), 0.45f, 0.5f},
                 {cn3_cylinder(2, 1), 1.95f, 2},        {make_grid(2, 5), 1.95f, 2}};
    for (uint32_t i = 0; i < 2 * COUNT_OF(cases); ++i) {
        World *world = make_world(NULL);
        ShapeDef support = cases[i / 2].support;
        add_static(world, support, at(0, -support.half_height - support.half_extents.y));
        Pos start = at(i % 2 ? cases[i / 2].edge + 0.03f : cases[i / 2].x, 0.2);
        BodyId drum = add_turned(world, cn3_cylinder(0.5f, 0.2f), start, rot_from_turn(xy(0, 0.3f)));
        run_steps(world, 120);
        assert_true(i % 2 ? position_of(world, drum).y < -0.5 : is_asleep(world, drum));
        if (i % 2 == 0)
            assert_pos_near(position_of(world, drum), start, SLOP);
        cn3_world_destroy(world);
    }
    cn3_geometry_release(cases[5].support.geometry);
}

// It tips where the tangent of the slope is its radius over its half height, whichever way it is turned.
static void a_cylinder_stands_on_a_slope_until_its_weight_is_over_the_rim(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 12; ++i) {
        World *world = world_on((Ground)(i % GROUND_COUNT));
        bool tips = i % 2;
        EDIT_WORLD(world, gravity, xy(GRAVITY * 0.4f * (tips ? 1.03f : 0.87f), -GRAVITY), CN_WAKE);
        BodyId drum = add_turned(world, cn3_cylinder(0.2f, 0.5f), at(0, 0.5), rot_from_turn(xy(0, 0.15f * (float)i)));
        run_steps(world, 150);
        assert_true(tips ? axis_of(world, drum).y < 0.7f : axis_of(world, drum).y > 0.9999f);
        assert_true(tips || is_asleep(world, drum));
        cn3_world_destroy(world);
    }
}

static void cylinders_stack_cap_on_cap(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 4; ++round) {
        World *world = world_on((Ground)(round % 2));
        BodyId top;
        Pos place;
        for (int i = 0; i < 8; ++i) {
            place = pos_add(at(0, 0.25 + 0.5 * i), vec_mul(random_vec(&random, round < 2 ? 0 : 0.08f), (Vec){1, 0, 1}));
            top = add_turned(world, cn3_cylinder(0.5f, 0.25f), place, rot_from_turn(xy(0, (float)i)));
        }
        assert_sleeps_within(world, top, 3);
        assert_pos_near(position_of(world, top), place, 0.025);
        cn3_world_destroy(world);
    }
}

static void logs_rest_in_a_rack(void **state) {
    (void)state;
    World *world = world_on(BOX_GROUND);
    for (int side = -1; side < 2; side += 2)
        add_static(world, cn3_box(0.1f, 1, 2), at(0.85 * side, 1));
    BodyId top;
    for (int row = 0; row < 3; ++row)
        for (int i = 0; i < 3 - row; ++i)
            top = add_turned(world, cn3_cylinder(0.25f, 1), at(0.5 * i + 0.25 * row - 0.5, 0.25 + row * sqrt(3) / 4),
                             ON_ITS_SIDE);
    assert_sleeps_within(world, top, 2);
    assert_pos_near(position_of(world, top), at(0, 0.25 + sqrt(3) / 2), SLOP);
    cn3_world_destroy(world);
}

// A solid cylinder gains speed at two thirds of the rate of a sliding block.
static void a_cylinder_rolls_down_a_slope_without_a_bump(void **state) {
    (void)state;
    for (Ground ground = 0; ground < GROUND_COUNT; ++ground) {
        World *world = world_on(ground);
        EDIT_WORLD(world, gravity, xy(2, -GRAVITY), CN_WAKE);
        BodyId drum = add_turned(world, cn3_cylinder(0.3f, 0.4f), (Pos){-15, 0.3, 0.1}, ON_ITS_SIDE);
        for (int step = 0; step < 360; ++step) {
            run_steps(world, 1);
            assert_near(position_of(world, drum).y, 0.3, 5e-4);
        }
        assert_vec_near(velocity_of(world, drum), xy(2 * 6 * 2.0f / 3, 0), 0.02);
        cn3_world_destroy(world);
    }
}

static void a_cylinder_on_the_level_keeps_its_speed_however_slow(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 5 * GROUND_COUNT; ++i) {
        World *world = world_on((Ground)(i % GROUND_COUNT));
        EDIT_WORLD(world, sleep, false, CN_WAKE);
        float speed = 0.003f * powf(5, (float)(i % 5));
        BodyId drum = add_turned(world, cn3_cylinder(0.5f, 0.4f), at(-10, 0.5), ON_ITS_SIDE);
        set_velocity(world, drum, xy(speed, 0), about_z(-speed / 0.5f));
        run_steps(world, 600);
        assert_vec_near(velocity_of(world, drum), xy(speed, 0), 0.01 * speed + 1e-4);
        cn3_world_destroy(world);
    }
}

// It turns about the line that it lies on, so its tip stays put and its centre goes round at spin times tan(slope).
static void a_cone_rolls_in_a_circle_about_its_tip(void **state) {
    (void)state;
    for (Ground ground = 0; ground < GROUND_COUNT; ++ground) {
        World *world = world_on(ground);
        float slope = atanf(0.4f), spin = 3;
        BodyId cone = add_turned(world, cn3_cone(0.4f, 0.5f), at(0.5 * cosf(slope), 0.5 * sinf(slope)),
                                 turned(HALF_TURN / 2 + slope));
        set_velocity(world, cone, (Vec){0, 0, spin * 0.75f * sinf(slope)}, xy(spin, 0));
        double energy = energy_of(world, cone), kinetic = kinetic_energy_of(world, cone);
        for (int step = 1; step <= 320; ++step) {
            run_steps(world, 1);
            Vec axis = axis_of(world, cone);
            float angle = spin * tanf(slope) * TICK * (float)step;
            assert_pos_near(pos_add(position_of(world, cone), vec_scale(axis, 0.5f)), at(0, 0), 0.02);
            assert_vec_near(axis, ((Vec){-cosf(slope) * cosf(angle), -sinf(slope), -cosf(slope) * sinf(angle)}),
                            0.01 + 0.05 * angle);
            assert_between(energy_of(world, cone), energy - 0.2 * kinetic, energy + 0.01 * kinetic);
        }
        cn3_world_destroy(world);
    }
}

static void a_tipped_coin_settles_flat(void **state) {
    (void)state;
    for (uint32_t i = 0; i < 4 * GROUND_COUNT; ++i) {
        World *world = world_on((Ground)(i % GROUND_COUNT));
        float radius = i % 2 ? 0.5f : 0.05f;
        BodyId coin = add_turned(world, cn3_cylinder(radius, 0.1f * radius), at(0.1, 1.1 * radius),
                                 turned(0.1f * (float)(i + 1)));
        set_velocity(world, coin, xy(0, 0), xy(0, i % 4 < 2 ? 0 : 2));
        run_until_asleep(world);
        assert_near(position_of(world, coin).y, 0.1 * radius, 0.001);
        assert_near(fabsf(axis_of(world, coin).y), 1, 1e-4);
        cn3_world_destroy(world);
    }
}

static double depth_under_ground(const World *world, BodyId body, ShapeDef shape) {
    double up = axis_of(world, body).y, bulge = shape.type == CN3_SHAPE_CAPSULE ? 1 : sqrt(fmax(1 - up * up, 0));
    double top = shape.type == CN3_SHAPE_CONE ? 0 : shape.top_radius == CN_UNSET ? shape.radius : shape.top_radius;
    double ends = fmax(shape.half_height * up + shape.radius * bulge, top * bulge - shape.half_height * up);
    Vec box = vec_abs(rot_unapply(rotation_of(world, body), xy(0, 1)));
    return ends + vec_dot(box, shape.half_extents) + shape.rounding - position_of(world, body).y;
}

// Being lifted out of an overlap is a gain, and it may not add up. Within a step the overlap may have been a slop
// deeper than is seen after it. A body is turned once a step, as if its spin had been steady, so an impact that changes
// the spin is measured with an error, which the next step may give back: a fiftieth of the loss is allowed for that.
static void tumbling_shapes_never_gain_energy(void **state) {
    (void)state;
    const ShapeDef shapes[] = {cn3_cylinder(0.3f, 0.4f),
                               cn3_cylinder(0.4f, 0.04f),
                               cn3_cone(0.3f, 0.4f),
                               with_top(cn3_capsule(0.3f, 0.3f), 0.1f),
                               rounded(with_top(cn3_cylinder(0.3f, 0.2f), 0.2f), 0.05f),
                               rounded(cn3_box(0.3f, 0.1f, 0.2f), 0.1f)};
    Random random = {2};
    for (uint32_t i = 0; i < 8 * COUNT_OF(shapes); ++i) {
        World *world = world_on((Ground)(i / COUNT_OF(shapes) % 2));
        BodyId body = add_turned(world, shapes[i % COUNT_OF(shapes)], at(0, 1), random_attitude(&random));
        set_velocity(world, body, random_vec(&random, 1.5f), random_spin(&random, 5));
        double least = energy_of(world, body), weight = mass_of(world, body).mass * GRAVITY, deepest = 0;
        for (int step = 0; step < 480; ++step) {
            double before = energy_of(world, body);
            run_steps(world, 1);
            double now = energy_of(world, body);
            least = fmin(least, now + 0.02 * fmax(before - now, 0));
            deepest = fmax(deepest, depth_under_ground(world, body, shapes[i % COUNT_OF(shapes)]));
            assert_between((now - least) / weight, -INFINITY, deepest + SLOP);
        }
        assert_near(depth_under_ground(world, body, shapes[i % COUNT_OF(shapes)]), 0, SLOP);
        cn3_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_shape_sleeps_at_its_height_within_two_seconds),
        cmocka_unit_test(a_cap_rests_on_a_smaller_support_and_tips_only_past_an_edge),
        cmocka_unit_test(a_cylinder_stands_on_a_slope_until_its_weight_is_over_the_rim),
        cmocka_unit_test(cylinders_stack_cap_on_cap),
        cmocka_unit_test(logs_rest_in_a_rack),
        cmocka_unit_test(a_cylinder_rolls_down_a_slope_without_a_bump),
        cmocka_unit_test(a_cylinder_on_the_level_keeps_its_speed_however_slow),
        cmocka_unit_test(a_cone_rolls_in_a_circle_about_its_tip),
        cmocka_unit_test(a_tipped_coin_settles_flat),
        cmocka_unit_test(tumbling_shapes_never_gain_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
