// Contact with drums, tapers, facets, and rounded and scaled shapes: known poses, and random ones against brute force.
#include "geometry/3d/figures.h"
#include "geometry/touch.h"

#define ON_ITS_SIDE ((Spin){PI / 2, 0, 0})

static float touch(Shape a, Shape b, Transform pose, Patch *patch) {
    return touch_convex(&(Approach){&a, &b, pose, .margin = MARGIN, .slop = SLOP}, &(TouchCache){0}, patch);
}

static Patch patch_of(Shape a, Shape b, Vec position, Spin turn) {
    Patch patch;
    touch(a, b, (Transform){position, rot_from_turn(turn)}, &patch);
    return patch;
}

static void assert_has_point(const Patch *patch, Vec position, float tolerance) {
    float nearest = FLT_MAX;
    for (uint32_t i = 0; i < patch->point_count; ++i)
        nearest = fminf(nearest, vec_length(vec_sub(patch->points[i].position, position)));
    assert_near(nearest, 0, tolerance);
}

static void a_cylinder_lies_on_the_line_under_its_axis_however_it_has_rolled(void **state) {
    (void)state;
    Shape drum = MADE(cylinder, 0.5f, 0.3f), supports[] = {MADE(box, 9, 1, 9), MADE(cylinder, 2, 1)};
    for (int i = 0; i < 200; ++i) {
        Rot rolled = rot_mul(rot_from_turn(ON_ITS_SIDE), rot_from_turn((Spin){0, 0.0317f * (float)i, 0}));
        Patch patch;
        assert_near(touch(supports[i % 2], drum, (Transform){{0.2f, 1.499f, 0}, rolled}, &patch), -0.001, 1e-6);
        assert_vec_near(patch.normal, 0, 1, 0, 0);
        assert_int_equal(patch.point_count, 2);
        assert_has_point(&patch, (Vec){0.2f, 0.999f, 0.3f}, 1e-6f);
        assert_has_point(&patch, (Vec){0.2f, 0.999f, -0.3f}, 1e-6f);
    }
}

static void lines_side_by_side_touch_at_both_ends_of_their_overlap(void **state) {
    (void)state;
    Shape log = MADE(cylinder, 0.25f, 1), bar = MADE(box, 0.1f, 1, 0.1f), rounded = bar;
    rounded.radius = 0.1f;
    for (int i = 1; i < 50; ++i) {
        Vec way = {cosf(0.03f * (float)i), 0, sinf(0.03f * (float)i)}, corner = {0.1f, 0.5f, 0.1f};
        const Patch patches[] = {
            patch_of(log, log, vec_add_scaled((Vec){0, 0.5f, 0}, way, 0.499f), (Spin){0, 1, 0}),
            patch_of(log, MADE(capsule, 0.25f, 1), vec_add_scaled((Vec){0, 0.5f, 0}, way, 0.499f), (Spin){0}),
            patch_of(bar, log, vec_add_scaled(corner, way, 0.249f), (Spin){0, 1, 0}),
            patch_of(rounded, log, vec_add_scaled(corner, way, 0.349f), (Spin){0, 1, 0}),
            patch_of(rounded, rounded, vec_add_scaled((Vec){0.2f, 0.5f, 0.2f}, way, 0.199f), (Spin){0})};
        for (const Patch *patch = patches; patch < patches + COUNT_OF(patches); ++patch) {
            assert_vec_near(patch->normal, way.x, 0, way.z, 1e-3);
            assert_int_equal(patch->point_count, 2);
            assert_near(fabsf(patch->points[0].position.y - patch->points[1].position.y), 1.5, 1e-4);
            assert_near(deepest_of(patch), -0.001, 1e-5);
        }
    }
}

static void a_cap_keeps_the_same_four_points_under_rounding(void **state) {
    (void)state;
    Shape drum = MADE(cylinder, 0.5f, 0.5f);
    const struct {
        Shape support;
        float x, span;
    } cases[] = {{MADE(box, 9, 0.5f, 9), 1, 1},
                 {MADE(box, 9, 0.5f, 9), 8.8f, 0.9f},
                 {MADE(box, 0.1f, 0.5f, 0.1f), 0, 0.28f},
                 {MADE(box, 0.1f, 0.5f, 9), 0.05f, 0.95f},
                 {MADE(cylinder, 0.2f, 0.5f), 0.1f, 0.39f},
                 {drum, 0, 0.99f},
                 {drum, 0.3f, 0.9f}};
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        Vec at = {cases[i].x, 0.999f, 0};
        Patch first = patch_of(cases[i].support, drum, at, (Spin){0, 0.3f, 0});
        assert_int_equal(first.point_count, 4);
        assert_true(vec_length(vec_sub(first.points[0].position, first.points[1].position)) >= 0.999f * cases[i].span);
        for (int round = 0; round < 100; ++round) {
            Vec shaken = vec_add(at, random_vec(&random, 1e-5f));
            Patch patch =
                patch_of(cases[i].support, drum, shaken, vec_add((Spin){0, 0.3f, 0}, random_vec(&random, 1e-5f)));
            assert_vec_near(patch.normal, 0, 1, 0, 0);
            for (int k = 0; k < 4; ++k)
                assert_has_point(&patch, first.points[k].position, 1e-3f);
        }
    }
}

static void a_coin_on_a_huge_floor_is_precise_either_way_round(void **state) {
    (void)state;
    Shape floors[] = {MADE(box, 700, 0.5f, 700), MADE(cylinder, 1000, 0.5f)}, coin = MADE(cylinder, 0.01f, 0.001f);
    Random random = {2};
    for (int round = 0; round < 200; ++round) {
        Vec at = random_vec(&random, round < 100 ? 1 : 690);
        Transform pose = {{at.x, 0.5009f, at.z}, rot_from_turn((Spin){0, random_float(&random, 0, 6), 0})};
        Patch on, under;
        assert_near(touch(floors[round % 2], coin, pose, &on), -1e-4, 1e-6);
        assert_near(touch(coin, floors[round % 2], transform_invert(pose), &under), -1e-4, 1e-6);
        assert_int_equal(on.point_count, 4);
        assert_int_equal(under.point_count, 4);
    }
}

// The ball round any point of a rounded core is a part of the shape, so its points may be inside. Those of rods that
// splay are a little off.
static void check_on_surface(const Figure *figure, const Figure *other, Vec position, float separation) {
    double height = height_over_figure(figure, position);
    bool are_rods = !is_curved(&figure->shape) && !is_curved(&other->shape) && other->shape.radius > 0;
    assert_near(figure->shape.radius > 0 ? fmax(height, 0) : height, 0,
                (are_rods ? 0.02 : SLOP) + 0.2 * fmax(0, -separation));
}

// Returns whether the axis is the best that was found. Where the cores overlap it may be only the best nearby.
static bool check_touch(const Approach *approach, TouchCache *cache) {
    static Figure a, b;
    figure_init(&a, approach->a, pose_at(0, 0, 0));
    figure_init(&b, approach->b, approach->pose);
    Patch patch;
    float separation = touch_convex(approach, cache, &patch), reach = touch_reach(approach, patch.normal);
    assert_near(vec_length(patch.normal), 1, 2e-6);
    assert_near(separation, figures_apart(&a, &b, precise_from(patch.normal)), 0.1 * SLOP);
    if (separation >= reach) {
        assert_int_equal(patch.point_count, 0);
        return true;
    }
    double truth = figures_separation(&a, &b, patch.normal), overlap = -truth - a.body.radius - b.body.radius;
    if (overlap < SLOP / 2)
        assert_near(separation, truth, overlap > 0 ? SLOP : 0.1 * SLOP);
    assert_in_range(patch.point_count, 1, MAX_POINTS);
    assert_near(deepest_of(&patch), separation, 0.1 * SLOP);
    for (const PatchPoint *point = patch.points; point < patch.points + patch.point_count; ++point) {
        assert_true(point->separation < reach + 1e-6f);
        check_on_surface(&b, &a, point->position, separation);
        check_on_surface(&a, &b, vec_add_scaled(point->position, patch.normal, -point->separation), separation);
    }
    return truth - separation < 0.1 * SLOP;
}

// Moves b out along a direction until it is about that far from a.
static void place_at(Approach *approach, Vec direction, float separation) {
    float low = 0, high = 4;
    for (int round = 0; round < 22; ++round) {
        float middle = (low + high) / 2;
        Patch patch;
        approach->pose.position = vec_scale(direction, middle);
        *(touch(*approach->a, *approach->b, approach->pose, &patch) > separation ? &high : &low) = middle;
    }
}

static void every_pair_agrees_with_brute_force_cold_and_warm(void **state) {
    (void)state;
    const float separations[] = {0.015f, 0.003f, 1e-5f, 0, -1e-5f, -0.001f, -0.004f, -0.02f, -0.2f};
    Random random = {4};
    uint32_t count = 0, best_count = 0;
    for (int round = 0; round < 30 * KIND_COUNT * KIND_COUNT; ++round) {
        Shape a = random_of_kind(&random, (Kind)(round % KIND_COUNT));
        Shape b = random_of_kind(&random, (Kind)(round / KIND_COUNT % KIND_COUNT));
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

static TouchCache random_cache(Random *random) {
    TouchCache cache = {.axis = random_vec(random, 2), .vertex_count = random_below(random, 4)};
    for (int i = 0; i < 3; ++i) {
        cache.vertices_a[i] = (uint16_t)random_below(random, random_below(random, 8) ? 4 : 65536);
        cache.vertices_b[i] = (uint16_t)random_below(random, random_below(random, 8) ? 4 : 65536);
    }
    return cache;
}

static void coincident_shapes_and_any_cache_are_safe(void **state) {
    (void)state;
    Random random = {5};
    for (int round = 0; round < 6 * KIND_COUNT * KIND_COUNT; ++round) {
        Shape a = random_of_kind(&random, (Kind)(round % KIND_COUNT));
        Shape b = random_of_kind(&random, (Kind)(round / KIND_COUNT % KIND_COUNT));
        Transform pose = {random_vec(&random, 0.3f * (float)(round % 3)), awkward_rotation(&random)};
        TouchCache cache = random_cache(&random);
        check_touch(&(Approach){&a, &b, pose, .margin = MARGIN, .slop = SLOP}, &cache);
        check_touch(&(Approach){&a, &a, pose_at(0, 0, 0), .margin = MARGIN, .slop = SLOP}, &(TouchCache){0});
        cn3_geometry_release(a.geometry);
        cn3_geometry_release(b.geometry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cylinder_lies_on_the_line_under_its_axis_however_it_has_rolled),
        cmocka_unit_test(lines_side_by_side_touch_at_both_ends_of_their_overlap),
        cmocka_unit_test(a_cap_keeps_the_same_four_points_under_rounding),
        cmocka_unit_test(a_coin_on_a_huge_floor_is_precise_either_way_round),
        cmocka_unit_test(every_pair_agrees_with_brute_force_cold_and_warm),
        cmocka_unit_test(coincident_shapes_and_any_cache_are_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
