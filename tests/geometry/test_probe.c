// Distances and casts between shapes without parts. A point of each shape and a plane between them prove a distance.
#include "geometry/probe.h"
#include "geometry/shape_oracle.h"

#define TOLERANCE 2e-5

// Of each type in turn, rounded or not. Drums are for 3D alone.
static Shape shape_of_kind(Random *random, uint32_t kind) {
    float size = random_float(random, 0.1f, 0.6f), other = random_float(random, 0.1f, 0.6f);
    Shape shape = {.type = (ShapeType)(kind == SHAPE_DRUM && DIMENSION == 2 ? SHAPE_TAPER : kind)};
    float radius = shape.type <= SHAPE_CAPSULE || shape.type == SHAPE_TAPER ? other
                   : random_below(random, 2) && kind != SHAPE_PLANE         ? other / 4
                                                                            : 0;
    if (shape.type == SHAPE_HULL) {
        shape = scatter_hull(random, 4 + random_below(random, 4));
        shape.scale = radius > 0 ? vec_splat(size + 0.5f) : scatter_vec(random, 0.5f, 1.5f);
    } else if (shape.type == SHAPE_BOX) {
        shape.half_extents = scatter_vec(random, 0.02f, 0.7f);
    } else if (shape.type == SHAPE_FACET) {
        for (int i = 0; i < DIMENSION; ++i)
            shape.corners[i] = random_vec(random, 0.9);
    } else if (shape.type != SHAPE_BALL && shape.type != SHAPE_PLANE) {
        shape.half_height = size;
        shape.end_radii[0] = shape.type == SHAPE_DRUM && random_below(random, 2) ? other : 0;
        shape.end_radii[1] = shape.end_radii[0];
        shape.end_radii[random_below(random, 2)] = shape.type == SHAPE_CAPSULE ? 0
                                                   : random_below(random, 2)   ? size
                                                                               : other;
    }
    shape.radius = shape.type == SHAPE_BALL && random_below(random, 2) ? 0 : radius;
    return shape;
}

static void assert_on_both(const Shape *a, const Shape *b, Transform pose, Vec on_a, Vec on_b) {
    assert_near(oracle_distance(a, on_a), 0, TOLERANCE);
    assert_near(oracle_distance(b, transform_unapply(pose, on_b)), 0, TOLERANCE);
}

// Where a side is flat, an error in the normal shows in full along its length.
static double slack_of(const Shape *a, const Shape *b) {
    bool is_curved = a->type == SHAPE_TAPER || a->type == SHAPE_DRUM || b->type == SHAPE_TAPER || b->type == SHAPE_DRUM;
    return is_curved ? 50 * TOLERANCE : TOLERANCE;
}

static void check_distance(const Shape *a, const Shape *b, Transform pose) {
    Proximity near, again;
    assert_true(shapes_are_within(a, b, pose, 100, &near));
    assert_on_both(a, b, pose, near.point_a, near.point_b);
    assert_near(vec_length(vec_sub(near.point_b, near.point_a)), near.distance, TOLERANCE);
    assert_near(vec_length(near.normal), 1, 1e-5);
    assert_true(shapes_are_within(a, b, pose, near.distance, &again));
    assert_memory_equal(&near, &again, sizeof near);
    if (near.distance > 0) {
        assert_near(oracle_separation(a, b, pose, near.normal), near.distance, slack_of(a, b));
        assert_false(shapes_are_within(a, b, pose, near.distance * 0.9999f, &again));
    }
}

static float distance_at(const Shape *a, const Shape *b, Transform pose, Vec motion, float fraction) {
    Proximity near;
    pose.position = vec_add_scaled(pose.position, motion, fraction);
    assert_true(shapes_are_within(a, b, pose, 100, &near));
    return near.distance;
}

static bool check_cast(const Shape *a, const Shape *b, Transform pose, Vec motion) {
    Strike strike;
    if (!shapes_strike(a, b, pose, motion, &strike)) {
        // The distance is convex along the way.
        float low = 0, high = 1;
        for (int step = 0; step < 14; ++step) {
            float first = (2 * low + high) / 3, second = (low + 2 * high) / 3;
            bool rises = distance_at(a, b, pose, motion, first) < distance_at(a, b, pose, motion, second);
            *(rises ? &high : &low) = rises ? second : first;
        }
        Transform nearest = {vec_add_scaled(pose.position, motion, low), pose.rotation};
        // A ray that crosses a facet is at no distance for no time, and so is left to the tests of surfaces.
        if (distance_at(a, b, nearest, motion, 0) == 0)
            assert_true(distance_at(a, b, nearest, motion, -0.001f) + distance_at(a, b, nearest, motion, 0.001f) > 0);
        return false;
    }
    pose.position = vec_add_scaled(pose.position, motion, strike.fraction);
    assert_between(strike.fraction, 0, 1);
    assert_on_both(a, b, pose, strike.point, strike.point);
    assert_near(vec_length(strike.normal), 1, 1e-5);
    assert_int_equal(strike.starts_inside, strike.fraction == 0);
    if (!strike.starts_inside) {
        assert_true(vec_dot(strike.normal, motion) < 0);
        assert_near(oracle_separation(a, b, pose, strike.normal), 0, slack_of(a, b));
        assert_true(distance_at(a, b, pose, motion, -0.01f) > 0);
    }
    return true;
}

// Half of the poses are square and on a grid, which makes flat meet flat and edges lie in line.
static Transform pose_for(Random *random, uint32_t round) {
    if (round % 2)
        return random_pose(random, 1.5);
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = 0.5f * ((float)random_below(random, 5) - 2) * (float)random_below(random, 2);
    return (Transform){vec_from_axes(axes), rot_from_turn(turn_about_z(PI / 2 * (float)random_below(random, 2)))};
}

static void every_pair_is_proved(void **state) {
    (void)state;
    Random random = {1};
    uint32_t hits = 0, casts = 0, rounds = getenv("CAIRN_THOROUGH") ? 20000 : 120;
    for (uint32_t kinds = 0; kinds < 8 * 8 - 1; ++kinds) {
        for (uint32_t round = 0; round < rounds; ++round, ++casts) {
            Shape a = shape_of_kind(&random, kinds / 8), b = shape_of_kind(&random, kinds % 8);
            Transform pose = pose_for(&random, round);
            check_distance(&a, &b, pose);
            pose.position = vec_scale(pose.position, 2);
            Vec aim = vec_add_scaled(random_vec(&random, round % 4 ? 1 : 0), pose.position, -1.25f);
            hits += check_cast(&a, &b, pose, aim);
            CN(geometry_release)(a.geometry);
            CN(geometry_release)(b.geometry);
        }
    }
    assert_between(hits, casts * 0.5, casts * 0.95);
}

// Aimed at a point of the shape, so that a miss is wrong even where the shape has no thickness.
static void rays_find_what_they_are_aimed_at(void **state) {
    (void)state;
    Random random = {2};
    Shape point = {.type = SHAPE_BALL};
    for (uint32_t round = 0; round < 3000; ++round) {
        Shape shape = shape_of_kind(&random, 1 + round % 6);
        Vec target = shape.type == SHAPE_HULL ? vec_mul(shape_hull(&shape)->solid.centre, shape.scale) : vec_splat(0);
        for (int i = 0; i < DIMENSION && shape.type == SHAPE_FACET; ++i)
            target = vec_add_scaled(target, shape.corners[i], 1.0f / DIMENSION);
        Vec from = vec_scale(random_direction(&random), 3);
        assert_true(check_cast(&shape, &point, pose_at(from), vec_scale(vec_sub(target, from), 1.5f)));
        CN(geometry_release)(shape.geometry);
    }
}

static void a_speck_meets_a_vast_floor(void **state) {
    (void)state;
    Random random = {3};
    Shape floor = box_of(vec_of(1e6f, 1, 1e6f));
    for (uint32_t round = 0; round < 600; ++round) {
        Shape speck = shape_scaled(shape_of_kind(&random, round % 7), vec_splat(0.001f));
        Transform pose = random_pose(&random, 9e5);
        pose.position.y = 1.5f;
        double gap = oracle_separation(&floor, &speck, pose, vec_unit(1));
        Proximity near;
        Strike strike;
        assert_true(shapes_are_within(&floor, &speck, pose, 1, &near));
        assert_true(shapes_strike(&floor, &speck, pose, vec_of(3, -1, 2), &strike));
        assert_near(near.distance, gap, 1e-6);
        assert_near(strike.fraction, gap, 1e-6);
        assert_near(strike.normal.y, 1, 1e-6);
        CN(geometry_release)(speck.geometry);
    }
}

static void touching_counts_and_so_does_the_far_end(void **state) {
    (void)state;
    Shape floors[] = {box_of(vec_of(4, 1, 4)), {.type = SHAPE_PLANE}};
    Shape things[] = {box_of(vec_splat(0.5f)), ball_of(0.5f), MADE(capsule, 0.25f, 0.25f)};
    for (int i = 0; i < 6; ++i) {
        const Shape *floor = &floors[i % 2], *thing = &things[i / 2];
        float rest = i % 2 ? 0.5f : 1.5f;
        Proximity near;
        Strike strike;
        assert_true(shapes_are_within(floor, thing, pose_at(vec_of(1, rest, 0)), 0, &near));
        assert_near(near.normal.y, 1, 1e-6);
        assert_false(shapes_are_within(floor, thing, pose_at(vec_of(1, rest + 1e-6f, 0)), 0, &near));
        assert_true(shapes_strike(floor, thing, pose_at(vec_of(1, rest + 3, 0)), vec_of(1, -3, 0), &strike));
        assert_true(strike.fraction == 1 && !strike.starts_inside);
        assert_false(shapes_strike(floor, thing, pose_at(vec_of(1, rest + 3, 0)), vec_of(1, -2.99999f, 0), &strike));
        assert_false(shapes_strike(floor, thing, pose_at(vec_of(-9, rest + 1e-5f, 0)), vec_of(20, 0, 0), &strike));
        assert_true(shapes_strike(floor, thing, pose_at(vec_of(1, rest, 0)), vec_splat(0), &strike));
        assert_true(strike.starts_inside);
    }
}

// Pushed a little past an impact, shapes overlap by no more than that along the way out.
static void the_way_out_of_a_shallow_overlap_is_short(void **state) {
    (void)state;
    Random random = {4};
    uint32_t tried = 0, long_ways = 0;
    for (uint32_t round = 0; round < 4000; ++round) {
        Shape a = shape_of_kind(&random, 1 + round % 6), b = shape_of_kind(&random, round / 6 % 7);
        Transform pose = {vec_scale(random_direction(&random), 4), scatter_rotation(&random)};
        Strike strike;
        Proximity near;
        if (shapes_strike(&a, &b, pose, vec_negate(pose.position), &strike)) {
            pose.position = vec_add_scaled(vec_scale(pose.position, 1 - strike.fraction), strike.normal, -0.002f);
            assert_true(shapes_are_within(&a, &b, pose, 1, &near));
            long_ways += oracle_separation(&a, &b, pose, near.normal) < -0.003;
            ++tried;
        }
        CN(geometry_release)(a.geometry);
        CN(geometry_release)(b.geometry);
    }
    assert_between(long_ways, 0, tried / 1000.0);
    assert_between(tried, 2000, 4000);
}

static void planes_are_apart_only_face_to_face(void **state) {
    (void)state;
    Shape plane = {.type = SHAPE_PLANE};
    Transform ceiling = {vec_of(1, 3, 0), rot_from_turn(turn_about_z(PI))};
    Proximity near;
    Strike strike;
    assert_true(shapes_are_within(&plane, &plane, ceiling, 5, &near) && near.distance == 3);
    assert_true(shapes_strike(&plane, &plane, ceiling, vec_of(0, -4, 0), &strike) && strike.fraction == 0.75f);
    for (int i = 0; i < 3; ++i) {
        ceiling.rotation = rot_from_turn(turn_about_z((float)i));
        assert_true(shapes_are_within(&plane, &plane, ceiling, 0, &near));
        assert_on_both(&plane, &plane, ceiling, near.point_a, near.point_b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_is_proved),
        cmocka_unit_test(rays_find_what_they_are_aimed_at),
        cmocka_unit_test(a_speck_meets_a_vast_floor),
        cmocka_unit_test(touching_counts_and_so_does_the_far_end),
        cmocka_unit_test(the_way_out_of_a_shallow_overlap_is_short),
        cmocka_unit_test(planes_are_apart_only_face_to_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
