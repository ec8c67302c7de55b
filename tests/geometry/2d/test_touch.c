// 2D contacts against known poses, and against a brute-force search in doubles.
#include "geometry/2d/brute_force.h"
#include "geometry/touch.h"

#define MARGIN 0.02f
#define SLOP 0.005f

// On a round shape a point is a radius from the core along the normal, which is inside where the side slants.
static void check_point(const Outline *a, const Outline *b, Vec normal, PatchPoint point, bool is_shallow) {
    Vec on_core = vec_add_scaled(point.position, normal, (float)b->radius);
    double bulge = b->count == 2 ? b->corners[0].bulge + b->corners[1].bulge : 0;
    assert_between(distance_to_point(b, on_core), -b->radius - bulge - 1e-4, -b->radius + 1e-4);
    if (is_shallow && point.separation < MARGIN)
        assert_between(distance_to_point(a, vec_add_scaled(point.position, normal, -point.separation)),
                       -a->radius - a->corners[0].bulge - a->corners[1].bulge - SLOP, SLOP);
}

// Checks touch_convex's whole contract, and returns the true separation.
static double check_touch(const Approach *approach, TouchCache *cache) {
    static Outline a, b;
    trace_outline(&a, approach->a, pose_at(vec_splat(0)));
    trace_outline(&b, approach->b, approach->pose);
    Patch patch;
    float separation = touch_convex(approach, cache, &patch), reach = touch_reach(approach, patch.normal);
    double truth = signed_distance(&a, &b);
    assert_near(vec_length(patch.normal), 1, 1e-5);
    assert_near(separation, separation_along(&a, &b, patch.normal.x, patch.normal.y), 2e-5);
    assert_true(vec_equal(patch.lead, vec_splat(0)));
    if (separation >= reach) {
        assert_int_equal(patch.point_count, 0);
        return truth;
    }
    assert_near(separation, truth, 0.15 * SLOP);
    assert_in_range(patch.point_count, 1, MAX_POINTS);
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < patch.point_count; ++i) {
        assert_between(patch.points[i].separation, separation - 2e-5, reach);
        deepest = float_min(deepest, patch.points[i].separation);
        check_point(&a, &b, patch.normal, patch.points[i], truth > -SLOP);
        if (patch.points[i].separation == separation)
            assert_near(distance_to_point(&b, patch.points[i].position), 0, 0.2 * SLOP);
    }
    assert_near(deepest, separation, 0.2 * SLOP);
    return truth;
}

// Checks a pair where it is, and then as it is brought to about touching, where the hard cases are.
static void check_pair(Random *random, const Shape *a, const Shape *b, Transform pose, int rounds) {
    Approach approach = {a, b, pose, vec_splat(0), MARGIN, SLOP};
    TouchCache cache = {0};
    Vec away = vec_scale(pose.position, 1 / float_max(vec_length(pose.position), 1e-9f));
    for (int round = 0; round < rounds; ++round) {
        approach.motion = round % 2 ? vec_splat(0) : scatter_vec(random, -1, 1);
        float gap = (float)check_touch(&approach, &cache);
        float wanted = random_float(random, -1, 1) * (round % 3 ? 0.1f * SLOP : MARGIN);
        approach.pose.position = vec_add_scaled(approach.pose.position, away, wanted - gap);
    }
}

static void random_pairs_match_brute_force(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 25000; ++trial) {
        Shape a = scatter_flat(&random), b = scatter_flat(&random);
        Transform pose = {scatter_vec(&random, -1.2f, 1.2f), scatter_rotation(&random)};
        if (trial % 3 == 0)
            pose.rotation = rot_from_turn((float)(trial % 4) * PI / 2 + random_float(&random, -1e-3f, 1e-3f));
        check_pair(&random, &a, &b, pose, 6);
        cn2_geometry_release(a.geometry);
        cn2_geometry_release(b.geometry);
    }
}

static void large_hulls_match_brute_force(void **state) {
    (void)state;
    Random random = {2};
    for (int trial = 0; trial < 120; ++trial) {
        Shape large = scatter_hull(&random, trial < 3 ? 4096 : 200);
        Shape other = trial % 3 ? scatter_flat(&random) : scatter_hull(&random, 300);
        large.scale = trial % 4 < 2 ? scatter_vec(&random, 0.3f, 2) : large.scale;
        Transform pose = {scatter_vec(&random, -1.2f, 1.2f), scatter_rotation(&random)};
        check_pair(&random, trial % 2 ? &large : &other, trial % 2 ? &other : &large, pose, 5);
        cn2_geometry_release(large.geometry);
        cn2_geometry_release(other.geometry);
    }
}

static Shape taper_of(float radius, float top_radius, float half_height) {
    ShapeDef def = cn2_capsule(radius, half_height);
    def.top_radius = top_radius;
    return resolved(def);
}

// Coincident centres, shared corners, collinear capsules and exact quarter turns.
static void exact_alignments_match_brute_force(void **state) {
    (void)state;
    const Vec square[] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    const Shape shapes[] = {MADE(circle, 0.5f),
                            MADE(capsule, 0.5f, 0),
                            MADE(capsule, 0.25f, 0.25f),
                            MADE(box, 0.5f, 0.5f),
                            hull_of(square, 4),
                            hull_of(square, 3),
                            MADE(segment, (Vec){-0.5f, 0}, (Vec){0.5f, 0}),
                            MADE(segment, (Vec){0, 0}, (Vec){0.5f, 0.5f}),
                            taper_of(0.5f, 0.25f, 0.25f)};
    const int count = COUNT_OF(shapes);
    const Rot turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (int pair = 0; pair < count * count * 4; ++pair) {
        for (int x = -5; x <= 5; ++x) {
            for (int y = -5; y <= 5; ++y) {
                Transform pose = {{0.25f * (float)x, 0.25f * (float)y}, turns[pair / (count * count)]};
                Approach approach = {
                    &shapes[pair % count], &shapes[pair / count % count], pose, vec_splat(0), 0.6f, SLOP};
                check_touch(&approach, &(TouchCache){0});
            }
        }
    }
    cn2_geometry_release(shapes[4].geometry);
    cn2_geometry_release(shapes[5].geometry);
}

static Patch touch_at(Shape a, Shape b, Vec position, float angle) {
    Approach approach = {&a, &b, {position, rot_from_turn(angle)}, vec_splat(0), MARGIN, SLOP};
    Patch patch;
    touch_convex(&approach, &(TouchCache){0}, &patch);
    return patch;
}

static void stacked_boxes_keep_the_first_ones_face(void **state) {
    (void)state;
    Random random = {3};
    Shape box = MADE(box, 0.5f, 0.5f);
    for (int trial = 0; trial < 1000; ++trial) {
        float noise = trial < 2 ? 0 : 1e-4f;
        Vec position = vec_add((Vec){trial % 2 ? 0.5f : 0, 1}, scatter_vec(&random, -noise, noise));
        Patch patch = touch_at(box, box, position, random_float(&random, -noise, noise));
        assert_true(vec_equal(patch.normal, (Vec){0, 1}));
        assert_int_equal(patch.point_count, 2);
        assert_near(patch.points[0].position.x, 0.5, 2e-4);
        assert_near(patch.points[1].position.x, position.x - 0.5, 2e-4);
    }
}

static void boxes_that_share_a_corner_get_a_face_normal(void **state) {
    (void)state;
    Random random = {4};
    for (int trial = 0; trial < 1000; ++trial) {
        Vec position = vec_add(vec_splat(1), scatter_vec(&random, -1e-4f, 1e-4f));
        Patch patch = touch_at(MADE(box, 0.5f, 0.5f), MADE(box, 0.5f, 0.5f), position, 0);
        assert_true(patch.normal.x + patch.normal.y == 1);
        assert_int_equal(patch.point_count, 1);
    }
}

static void corners_apart_give_the_line_between_them(void **state) {
    (void)state;
    Shape box = MADE(box, 0.5f, 0.5f);
    Patch sharp = touch_at(box, box, (Vec){1.006f, 1.008f}, 0);
    assert_near(sharp.normal.x, 0.6, 1e-4);
    assert_near(sharp.points[0].separation, 0.01, 1e-6);
    Patch round = touch_at(box, MADE(capsule, 0.25f, 0.5f), (Vec){0.5f + 0.25f * 0.01f, 1.25f}, 0);
    assert_near(round.normal.x, 0.01, 1e-5);
}

static void capsules_lie_on_two_points(void **state) {
    (void)state;
    Shape capsule = MADE(capsule, 0.25f, 0.5f);
    assert_int_equal(touch_at(MADE(box, 2, 0.5f), capsule, (Vec){0, 0.75f}, PI / 2).point_count, 2);
    assert_int_equal(touch_at(capsule, capsule, (Vec){0.5f, 0}, 0).point_count, 2);
    assert_int_equal(touch_at(capsule, capsule, (Vec){0.505f, 0.002f}, 0.002f).point_count, 2);
}

// The side leans by the sine (0.5 - 0.2) / 1, and touches the ends' discs straight below their centres.
static void a_taper_lies_on_both_its_ends(void **state) {
    (void)state;
    const Shape floors[] = {MADE(box, 3, 1), MADE(segment, (Vec){-3, 1}, (Vec){3, 1})};
    for (size_t i = 0; i < COUNT_OF(floors); ++i) {
        Patch patch = touch_at(floors[i], taper_of(0.5f, 0.2f, 0.5f), (Vec){0, 1.35f}, PI / 2 + asinf(0.3f));
        assert_int_equal(patch.point_count, 2);
        assert_near(patch.points[0].position.x, -patch.points[1].position.x, 1e-6);
        for (int j = 0; j < 2; ++j) {
            assert_near(patch.points[j].separation, 0, 1e-6);
            assert_near(float_abs(patch.points[j].position.x), 0.5 * sqrt(1 - 0.09), 1e-6);
            assert_near(patch.points[j].position.y, 1, 1e-6);
        }
    }
}

static void a_long_floor_holds_a_small_box_level(void **state) {
    (void)state;
    Shape floor = MADE(box, 700, 0.5f), die = MADE(box, 0.01f, 0.01f);
    for (int step = -69; step <= 69; ++step) {
        float x = 10.1f * (float)step, tilt = 1e-4f * (float)step;
        Patch patch = touch_at(floor, die, (Vec){x, 0.51f}, tilt);
        assert_true(vec_equal(patch.normal, (Vec){0, 1}));
        assert_int_equal(patch.point_count, 2);
        assert_near(patch.points[0].separation, 0.01 * tilt, 1e-6);
        assert_near(patch.points[1].separation, -0.01 * tilt, 1e-6);
        assert_near(patch.points[0].position.x, x + 0.01, 2e-4);

        Transform from_die = transform_invert((Transform){{x, 0.51f}, rot_from_turn(tilt)});
        patch = touch_at(die, floor, from_die.position, -tilt);
        assert_near(patch.normal.x, -tilt, 1e-6);
        assert_int_equal(patch.point_count, 2);
        assert_near(patch.points[0].separation, 0, 1e-4);
        assert_near(float_abs(patch.points[0].position.x), 0.01, 2e-4);
    }
}

// Sharp tips are where a face says least about the distance.
static void needles_match_brute_force(void **state) {
    (void)state;
    Random random = {6};
    for (int trial = 0; trial < 3000; ++trial) {
        Shape a = hull_of((const Vec[]){{0, 0}, {-1, random_float(&random, 0.01f, 0.3f)}, {-1, 0}}, 3);
        Shape b = trial % 2 ? a : MADE(capsule, 0.002f, 0.001f + (float)(trial % 3));
        Transform pose = {scatter_vec(&random, -0.01f, 0.01f), scatter_rotation(&random)};
        pose.position = transform_apply(pose, (Vec){0, b.half_height});
        check_touch(&(Approach){&a, &b, pose, vec_splat(0), MARGIN, SLOP}, &(TouchCache){0});
        cn2_geometry_release(a.geometry);
    }
}

static void a_small_box_lies_on_a_large_hull(void **state) {
    (void)state;
    static Vec points[4096];
    for (size_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = (Vec){(float)(1000 * sin((double)i * TURN / 4096)), (float)(1000 * cos((double)i * TURN / 4096))};
    Shape planet = hull_of(points, COUNT_OF(points));
    const Polygon *polygon = &shape_hull(&planet)->polygon;
    for (uint32_t i = 0; i < polygon->count; i += 3) {
        Vec up = polygon->normals[i];
        Vec position = vec_add(polygon->vertices[i], rot_apply((Rot){up.x, up.y}, (Vec){0.01f, 0.05f}));
        Patch patch = touch_at(planet, MADE(box, 0.01f, 0.01f), position, atan2f(up.y, up.x));
        assert_near(vec_cross(patch.normal, up), 0, 1e-5);
        assert_int_equal(patch.point_count, 2);
        assert_near(patch.points[0].separation, 0, 3e-4);
    }
    cn2_geometry_release(planet.geometry);
}

static void a_cache_from_other_shapes_does_no_harm(void **state) {
    (void)state;
    Random random = {5};
    Shape hull = scatter_hull(&random, 7);
    Approach approach = {&hull, &hull, pose_at((Vec){0.3f, 0}), vec_splat(0), MARGIN, SLOP};
    check_touch(&approach, &(TouchCache){.edge_a = 4000});
    check_touch(&approach, &(TouchCache){.edge_b = 4000});
    cn2_geometry_release(hull.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_pairs_match_brute_force),
        cmocka_unit_test(large_hulls_match_brute_force),
        cmocka_unit_test(exact_alignments_match_brute_force),
        cmocka_unit_test(stacked_boxes_keep_the_first_ones_face),
        cmocka_unit_test(boxes_that_share_a_corner_get_a_face_normal),
        cmocka_unit_test(corners_apart_give_the_line_between_them),
        cmocka_unit_test(capsules_lie_on_two_points),
        cmocka_unit_test(a_taper_lies_on_both_its_ends),
        cmocka_unit_test(a_long_floor_holds_a_small_box_level),
        cmocka_unit_test(needles_match_brute_force),
        cmocka_unit_test(a_small_box_lies_on_a_large_hull),
        cmocka_unit_test(a_cache_from_other_shapes_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
