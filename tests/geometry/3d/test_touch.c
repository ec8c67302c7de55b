// Contact between convex 3D shapes: known poses, and random ones against brute force.
#include "geometry/3d/brute_force.h"
#include "geometry/touch.h"

typedef struct Touch {
    float separation;
    Patch patch;
} Touch;

static Touch touch(Shape a, Shape b, Transform pose) {
    Approach approach = {.a = &a, .b = &b, .pose = pose, .margin = MARGIN, .slop = SLOP};
    TouchCache cache = {0};
    Touch result;
    result.separation = touch_convex(&approach, &cache, &result.patch);
    return result;
}

static Transform turned_at(float x, float y, float z, Spin turn) { return (Transform){{x, y, z}, rot_from_turn(turn)}; }

static void assert_has_point(const Patch *patch, Vec position, float tolerance) {
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        nearest = fminf(nearest, vec_length(vec_sub(patch->points[i].position, position)));
    assert_near(nearest, 0, tolerance);
}

static Shape hull_box(Vec half) {
    Vec corners[8];
    for (int i = 0; i < 8; ++i)
        corners[i] = vec_mul(half, (Vec){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
    return hull_of(corners, 8);
}

static void spheres_touch_on_the_line_of_centres(void **state) {
    (void)state;
    Touch result = touch(MADE(sphere, 2), MADE(sphere, 3.01f), pose_at(3, 4, 0));
    assert_near(result.separation, -0.01, 1e-6);
    assert_vec_near(result.patch.normal, 0.6f, 0.8f, 0, 1e-6);
    assert_int_equal(result.patch.point_count, 1);
    assert_has_point(&result.patch, (Vec){0.6f * 1.99f, 0.8f * 1.99f, 0}, 1e-6f);
}

static void capsules_side_by_side_touch_at_both_ends_of_their_overlap(void **state) {
    (void)state;
    Shape capsule = MADE(capsule, 0.25f, 1);
    Touch result = touch(capsule, capsule, pose_at(0.5f, 0.5f, 0));
    assert_int_equal(result.patch.point_count, 2);
    assert_has_point(&result.patch, (Vec){0.25f, -0.5f, 0}, 1e-6f);
    assert_has_point(&result.patch, (Vec){0.25f, 1, 0}, 1e-6f);
    assert_int_equal(touch(capsule, capsule, turned_at(0.5f, 0, 0, (Spin){1, 0, 0})).patch.point_count, 1);
    assert_int_equal(touch(capsule, capsule, pose_at(0, 2.5f, 0)).patch.point_count, 1);
}

static void a_capsule_lies_on_a_face_or_along_an_edge_at_two_points(void **state) {
    (void)state;
    Shape box = MADE(box, 1, 1, 1), capsule = MADE(capsule, 0.25f, 0.5f);
    Touch result = touch(box, capsule, pose_at(1.25f, 0.75f, 0));
    assert_int_equal(result.patch.point_count, 2);
    assert_has_point(&result.patch, (Vec){1, 0.25f, 0}, 1e-6f);
    assert_has_point(&result.patch, (Vec){1, 1, 0}, 1e-6f);

    result = touch(box, capsule, turned_at(1.15f, 0, 1.2f, (Spin){0.004f, 0, 0}));
    assert_int_equal(result.patch.point_count, 2);
    assert_vec_near(result.patch.normal, 0.6f, 0, 0.8f, 0.01);
}

static void check_flush_cubes(Shape a, Shape b) {
    for (int place = 0; place < 125; ++place) {
        int x = place % 5 - 2, y = place / 5 % 5 - 2, z = place / 25 - 2;
        Vec at = {(float)x / 2, (float)y / 2, (float)z / 2};
        int flush_count = (fabsf(at.x) == 1) + (fabsf(at.y) == 1) + (fabsf(at.z) == 1);
        if (flush_count == 0)
            continue;
        Touch result = touch(a, b, pose_at(at.x, at.y, at.z));
        Vec normal = result.patch.normal;
        assert_near(result.separation, 0, 1e-6);
        assert_near(fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z), 1, 0);
        assert_near(vec_dot(normal, at), 1, 0);
        assert_int_equal(result.patch.point_count, 8 >> flush_count);
    }
}

static void flush_cubes_get_exact_face_normals_and_no_repeated_points(void **state) {
    (void)state;
    Shape box = MADE(box, 0.5f, 0.5f, 0.5f), hull = hull_box(box.half_extents);
    check_flush_cubes(box, box);
    check_flush_cubes(box, hull);
    check_flush_cubes(hull, box);
    check_flush_cubes(hull, hull);
    cn3_geometry_release(hull.geometry);
}

static void a_tilted_box_reports_the_corners_that_are_within_reach(void **state) {
    (void)state;
    Shape floor = MADE(box, 5, 0.5f, 5), box = MADE(box, 0.5f, 0.5f, 0.5f);
    assert_int_equal(touch(floor, box, turned_at(0, 1.005f, 0, (Spin){0, 0, 0.01f})).patch.point_count, 4);
    assert_int_equal(touch(floor, box, turned_at(0, 1.025f, 0, (Spin){0, 0, 0.05f})).patch.point_count, 2);
}

static void four_of_an_octagon_stay_the_same_four_under_rounding(void **state) {
    (void)state;
    Shape box = MADE(box, 0.5f, 0.5f, 0.5f);
    Transform pose = turned_at(0, 0.999f, 0, (Spin){0, PI / 4, 0});
    Patch first = touch(box, box, pose).patch;
    assert_int_equal(first.point_count, 4);
    assert_true(vec_length(vec_sub(first.points[0].position, first.points[1].position)) > 1);
    Random random = {1};
    for (int round = 0; round < 100; ++round) {
        Transform shaken =
            transform_mul(pose, (Transform){random_vec(&random, 1e-5f), rot_from_turn(random_vec(&random, 1e-5f))});
        Patch patch = touch(box, box, shaken).patch;
        for (int i = 0; i < 4; ++i)
            assert_has_point(&patch, first.points[i].position, 1e-3f);
    }
}

static void a_die_on_a_huge_floor_is_precise_either_way_round(void **state) {
    (void)state;
    Shape floors[] = {MADE(box, 700, 0.5f, 700), hull_box((Vec){700, 0.5f, 700})};
    Shape dice[] = {MADE(box, 0.01f, 0.01f, 0.01f), hull_box(vec_splat(0.01f)), MADE(sphere, 0.01f),
                    MADE(capsule, 0.005f, 0.005f)};
    Random random = {2};
    for (int round = 0; round < 400; ++round) {
        Shape floor = floors[round % 2], die = dice[round / 2 % 4];
        Vec at = random_vec(&random, round < 200 ? 1 : 690);
        Transform pose = turned_at(at.x, 0.5099f, at.z, (Spin){0, random_float(&random, 0, 6), 0});
        Touch on = touch(floor, die, pose), under = touch(die, floor, transform_invert(pose));
        assert_near(on.separation, -1e-4, 1e-6);
        assert_near(under.separation, -1e-4, 1e-6);
        assert_vec_near(on.patch.normal, 0, 1, 0, 1e-7);
        assert_vec_near(under.patch.normal, 0, -1, 0, 1e-6);
        assert_true(die.radius > 0 || on.patch.point_count == 4);
        assert_int_equal(under.patch.point_count, on.patch.point_count);
        for (uint32_t i = 0; die.radius == 0 && i < under.patch.point_count; ++i)
            assert_near(vec_length(under.patch.points[i].position), 0.01 * sqrt(3), 5e-4);
    }
    cn3_geometry_release(floors[1].geometry);
    cn3_geometry_release(dice[1].geometry);
}

static double patch_area(const Patch *patch) {
    double most = 0;
    for (int i = 1; i < 4; ++i) {
        const PatchPoint *points = patch->points;
        Vec diagonal = vec_sub(points[i].position, points[0].position);
        Vec other = vec_sub(points[i % 3 + 1].position, points[(i + 1) % 3 + 1].position);
        most = fmax(most, vec_length(vec_cross(diagonal, other)) / 2);
    }
    return most;
}

static void faces_of_thousands_of_corners_give_a_wide_patch(void **state) {
    (void)state;
    Shape disc = prism_of(2048, 50, 0.5f), coin = prism_of(500, 1, 0.5f), box = MADE(box, 0.1f, 0.5f, 0.1f);
    const struct {
        Shape a, b;
        float x, area;
    } cases[] = {{disc, disc, 0, 5000},      {disc, coin, 48.9f, 2},     {coin, disc, 48.9f, 2},
                 {disc, box, 49.85f, 0.04f}, {box, disc, 49.85f, 0.04f}, {MADE(box, 9, 0.5f, 9), coin, 1, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        Touch result = touch(cases[i].a, cases[i].b, pose_at(cases[i].x * 0.8f, 0.999f, cases[i].x * 0.6f));
        assert_near(result.separation, -0.001, 1e-5);
        assert_vec_near(result.patch.normal, 0, 1, 0, 1e-6);
        assert_int_equal(result.patch.point_count, 4);
        assert_near(patch_area(&result.patch), cases[i].area, 0.1 * cases[i].area);
    }
    cn3_geometry_release(disc.geometry);
    cn3_geometry_release(coin.geometry);
}

static void the_largest_hulls_touch_like_the_balls_they_fill(void **state) {
    (void)state;
    Random random = {3};
    static Vec points[4096];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = random_direction(&random);
    Shape ball = hull_of(points, COUNT_OF(points));
    for (int round = 0; round < 100; ++round) {
        Vec direction = random_direction(&random);
        float distance = random_float(&random, 1.7f, 2);
        Touch result = touch(ball, ball, (Transform){vec_scale(direction, distance), random_rotation(&random)});
        assert_near(result.separation, distance - 2 + 0.005, 0.005);
        assert_near(vec_dot(result.patch.normal, direction), 1, 0.01);
        assert_in_range(result.patch.point_count, 1, MAX_POINTS);
    }
    cn3_geometry_release(ball.geometry);
}

// Each sphere along a capsule is a part of it, so its points may be inside. Those of rods that splay are a little off.
static void check_on_surface(const Body *body, const Shape *shape, const Shape *other, Vec position, float separation) {
    double height = height_over(body, position);
    double tolerance = (other->type == SHAPE_CAPSULE ? 0.02 : SLOP) + 0.2 * fmax(0, -separation);
    assert_near(shape->type == SHAPE_CAPSULE ? fmax(height, 0) : height, 0, tolerance);
}

// Returns whether the axis is the best there is. Where the cores overlap it may be only the best nearby.
static bool check_touch(const Approach *approach, TouchCache *cache) {
    static Body a, b;
    body_init(&a, approach->a, pose_at(0, 0, 0));
    body_init(&b, approach->b, approach->pose);
    Patch patch;
    float separation = touch_convex(approach, cache, &patch);
    double truth = true_separation(&a, &b), overlap = fmax(0, -truth - a.radius - b.radius);
    assert_near(vec_length(patch.normal), 1, 2e-6);
    assert_near(separation, separation_along(&a, &b, precise_from(patch.normal)), 0.1 * SLOP);
    assert_true(separation <= truth + 2e-5);
    if (separation >= touch_reach(approach, patch.normal)) {
        assert_int_equal(patch.point_count, 0);
        return true;
    }
    if (overlap < SLOP / 2 || a.radius + b.radius > 0)
        assert_near(separation, truth, overlap > 0 ? SLOP : 0.1 * SLOP);
    assert_in_range(patch.point_count, 1, MAX_POINTS);
    assert_near(deepest_of(&patch), separation, 0.1 * SLOP);
    for (const PatchPoint *point = patch.points; point < patch.points + patch.point_count; ++point) {
        assert_true(point->separation < touch_reach(approach, patch.normal) + 1e-6f);
        check_on_surface(&b, approach->b, approach->a, point->position, separation);
        check_on_surface(&a, approach->a, approach->b,
                         vec_add_scaled(point->position, patch.normal, -point->separation), separation);
    }
    return truth - separation < 0.1 * SLOP;
}

// Moves b out along a direction until it is about that far from a.
static void place_at(Approach *approach, Vec direction, float separation) {
    float low = 0, high = 4;
    for (int round = 0; round < 24; ++round) {
        float middle = (low + high) / 2;
        approach->pose.position = vec_scale(direction, middle);
        *(touch(*approach->a, *approach->b, approach->pose).separation > separation ? &high : &low) = middle;
    }
}

static void every_pair_agrees_with_brute_force_cold_and_warm(void **state) {
    (void)state;
    const float separations[] = {0.015f, 0.003f, 1e-5f, 0, -1e-5f, -0.001f, -0.004f, -0.02f, -0.2f};
    Random random = {4};
    uint32_t count = 0, best_count = 0;
    for (int round = 0; round < 8000; ++round) {
        Shape a = random_shape(&random, (ShapeType)(round % 4));
        Shape b = random_shape(&random, (ShapeType)(round / 4 % 4));
        Approach approach = {&a, &b, {.rotation = awkward_rotation(&random)}, .margin = MARGIN, .slop = SLOP};
        Vec direction = round % 5 ? random_direction(&random) : (Vec){0, 1, 0};
        place_at(&approach, direction, separations[random_below(&random, COUNT_OF(separations))]);
        approach.motion = random_vec(&random, round % 3 ? 0 : 0.3f);
        TouchCache cache = {0};
        float shake = 0.001f;
        for (int size = 0; size < 3; ++size, shake *= 20, ++count) {
            best_count += check_touch(&approach, &cache);
            Vec shift = random_vec(&random, shake / 2);
            approach.pose = transform_mul(approach.pose, (Transform){shift, rot_from_turn(random_vec(&random, shake))});
            approach.pose.rotation = rot_normalise(approach.pose.rotation);
        }
        cn3_geometry_release(a.geometry);
        cn3_geometry_release(b.geometry);
    }
    assert_true(best_count > 0.99 * count);
}

static void coincident_shapes_and_caches_of_other_shapes_are_safe(void **state) {
    (void)state;
    Random random = {5};
    TouchCache cache = {0};
    for (int round = 0; round < 1000; ++round) {
        Shape a = random_shape(&random, (ShapeType)(round % 4));
        Shape b = random_shape(&random, (ShapeType)(round / 4 % 4));
        Transform pose = {{0, round % 3 ? 0 : 0.1f, 0}, awkward_rotation(&random)};
        check_touch(&(Approach){&a, &b, pose, .margin = MARGIN, .slop = SLOP}, &cache);
        check_touch(&(Approach){&a, &a, pose_at(0, 0, 0), .margin = MARGIN, .slop = SLOP}, &(TouchCache){0});
        cn3_geometry_release(a.geometry);
        cn3_geometry_release(b.geometry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spheres_touch_on_the_line_of_centres),
        cmocka_unit_test(capsules_side_by_side_touch_at_both_ends_of_their_overlap),
        cmocka_unit_test(a_capsule_lies_on_a_face_or_along_an_edge_at_two_points),
        cmocka_unit_test(flush_cubes_get_exact_face_normals_and_no_repeated_points),
        cmocka_unit_test(a_tilted_box_reports_the_corners_that_are_within_reach),
        cmocka_unit_test(four_of_an_octagon_stay_the_same_four_under_rounding),
        cmocka_unit_test(a_die_on_a_huge_floor_is_precise_either_way_round),
        cmocka_unit_test(faces_of_thousands_of_corners_give_a_wide_patch),
        cmocka_unit_test(the_largest_hulls_touch_like_the_balls_they_fill),
        cmocka_unit_test(every_pair_agrees_with_brute_force_cold_and_warm),
        cmocka_unit_test(coincident_shapes_and_caches_of_other_shapes_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
