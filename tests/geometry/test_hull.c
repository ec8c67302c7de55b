// What holds of hulls in both dimensions: their input checks, identity, lifetime and mass.
#include "geometry/making.h"

#include <fenv.h>
#include <stdio.h>

enum { CORNERS = 1 << DIMENSION };

static Vec points[4097];

static void test_bad_input_is_named(void **state) {
    (void)state;
    Geometry *hull;
    cn_error error;
    uint32_t count = lattice_points(points, 3);
    assert_refusal(CN(hull_create)(points, count, NULL, NULL, &error), error, "hull is NULL");
    assert_refusal(CN(hull_create)(NULL, count, NULL, &hull, &error), error, "points is NULL");
    assert_refusal(CN(hull_create)(points, count, &(cn_allocator){.allocate = counted_allocate}, &hull, &error), error,
                   "allocator needs both allocate and release, or neither");
    for (uint32_t bad = DIMENSION; bad <= 4097; bad += 4097 - DIMENSION) {
        char message[64];
        (void)snprintf(message, sizeof message, "point_count is %u; must be in [%d, 4096]", bad, DIMENSION + 1);
        assert_refusal(CN(hull_create)(points, bad, NULL, &hull, &error), error, message);
    }
    points[7].y = NAN;
    assert_refusal(CN(hull_create)(points, count, NULL, &hull, &error), error, "points[7] is not finite");
    assert_string_equal(error.field, "points[7]");
    points[2].x = -2e6f;
    assert_refusal(CN(hull_create)(points, count, NULL, &hull, &error), error,
                   "points[2] has a coordinate of -2000000; must be in [-1000000, 1000000]");
    assert_int_equal(CN(hull_create)(points, count, NULL, &hull, NULL), CN_INVALID_ARGUMENT);
    assert_null(hull);
}

// Points that span fewer axes than there are, however they are turned and wherever they lie.
static void test_thin_points_are_refused(void **state) {
    (void)state;
    static const char *const reasons[] = {"at one place", "on one line", "in one plane"};
    Random random = {1};
    for (uint32_t round = 0; round < 600; ++round) {
        uint32_t span = round % DIMENSION, count = 4 + round % 37;
        double size = pow(10, random_float(&random, -1, 4));
        for (uint32_t i = 0; i < count; ++i)
            points[i] = vec_mul(random_vec(&random, size), (Vec){.x = span > 0, .y = span > 1});
        move_points(random_pose(&random, size * pow(10, random_float(&random, -2, 1.5))), points, count);
        Geometry *hull;
        cn_error error;
        assert_int_equal(CN(hull_create)(points, count, NULL, &hull, &error), CN_INVALID_ARGUMENT);
        assert_string_equal(error.field, "points");
        assert_non_null(strstr(error.message, reasons[span]));
    }
}

static void test_boxes_keep_only_their_corners(void **state) {
    (void)state;
    Random random = {2};
    for (uint32_t round = 0; round < 300; ++round) {
        uint32_t count = lattice_points(points, 2 + round % 6);
        float size = (float)pow(10, random_float(&random, -3, 4));
        Vec half = vec_scale(vec_add(random_vec(&random, 1), vec_splat(1.2f)), size);
        for (uint32_t i = 0; i < count; ++i)
            points[i] = points[count + i] = vec_mul(points[i], half);
        Transform pose = random_pose(&random, round % 2 ? 20 * size : 0);
        move_points(pose, points, 2 * count);
        Shape hull = MADE(hull, must_make_hull(points, 2 * count));
        assert_int_equal(info_of(hull.geometry).vertex_count, CORNERS);

        Solid solid = shape_solid(&hull);
        double volume = CORNERS;
        Inertia inertia = inertia_of_point(vec_splat(0));
        for (int axis = 0; axis < DIMENSION; ++axis) {
            float axes[DIMENSION] = {0};
            axes[axis] = vec_axis(half, axis);
            volume *= axes[axis];
            Vec arm = rot_apply(pose.rotation, vec_from_axes(axes));
            inertia = inertia_add(inertia, inertia_scale(inertia_of_point(arm), 1.0f / 3));
        }
        assert_near(solid.volume, volume, 2e-5 * volume);
        assert_near(vec_length(vec_sub(solid.centre, pose.position)), 0, 2e-5 * size);
        assert_near(solid.inner_radius, vec_least(half), 2e-5 * size);
        for (int i = 0; i < INERTIA_NUMBERS; ++i)
            assert_near(((const float *)&solid.inertia)[i], ((const float *)&inertia)[i], 2e-5 * size * size);
        CN(geometry_release)(hull.geometry);
    }
}

static void test_extreme_boxes(void **state) {
    (void)state;
    const float halves[][3] = {{1e-4f, 1e-4f, 1e-4f}, {1e6f, 1e6f, 1e6f}, {100, 1e-4f, 100}, {5000, 0.01f, 0.01f}};
    for (size_t i = 0; i < COUNT_OF(halves); ++i) {
        for (uint32_t corner = lattice_points(points, 2); corner-- > 0;)
            points[corner] = vec_mul(points[corner], vec_from_axes(halves[i]));
        Shape hull = MADE(hull, must_make_hull(points, CORNERS));
        assert_int_equal(info_of(hull.geometry).vertex_count, CORNERS);
        assert_near(shape_solid(&hull).inner_radius, halves[i][1], 1e-6 * halves[i][1]);
        CN(geometry_release)(hull.geometry);
    }
}

static uint64_t hull_hash(const Vec *vertices, uint32_t count) {
    Geometry *hull = must_make_hull(vertices, count);
    uint64_t hash = info_of(hull).hash;
    CN(geometry_release)(hull);
    return hash;
}

// Far from the origin, so that many of the points are dropped as noise.
static void test_identity_ignores_order_and_dropped_points(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t round = 0; round < 40; ++round) {
        uint32_t count = 20 + 15 * round;
        Vec centre = random_vec(&random, pow(10, round % 6));
        for (uint32_t i = 0; i < count; ++i)
            points[i] = vec_add(centre, random_direction(&random));
        Geometry *hull = must_make_hull(points, count);
        CN(geometry_info) info = info_of(hull);
        shuffle_points(&random, points, count);
        assert_int_equal(hull_hash(points, count), info.hash);
        assert_int_equal(hull_hash(info.vertices, info.vertex_count), info.hash);
        CN(geometry_release)(hull);
    }
}

static void test_host_rounding_changes_nothing(void **state) {
    (void)state;
    move_points(random_pose(&(Random){4}, 1), points, lattice_points(points, 2));
    Shape usual = MADE(hull, must_make_hull(points, CORNERS));
    fesetround(FE_UPWARD);
    Shape other = MADE(hull, must_make_hull(points, CORNERS));
    fesetround(FE_TONEAREST);
    Solid solids[] = {shape_solid(&usual), shape_solid(&other)};
    assert_memory_equal(&solids[0], &solids[1], sizeof(Solid));
    CN(geometry_release)(usual.geometry);
    CN(geometry_release)(other.geometry);
}

static cn_status make_box(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    return CN(hull_create)(points, lattice_points(points, 3), allocator, made, error);
}

static void test_any_allocation_may_fail(void **state) {
    (void)state;
    starve(make_box);
}

static void test_last_release_frees(void **state) {
    (void)state;
    Allocations allocations = {0};
    cn_allocator allocator = counting_allocator(&allocations);
    Geometry *hull;
    assert_int_equal(make_box(&allocator, &hull, NULL), CN_OK);
    CN(geometry_retain)(hull);
    CN(geometry_release)(hull);
    assert_true(allocations.held_bytes > 0);
    CN(geometry_release)(hull);
    assert_nothing_held(&allocations);
    CN(geometry_retain)(NULL);
    CN(geometry_release)(NULL);
}

static void test_info_suits_older_callers(void **state) {
    (void)state;
    Geometry *hull = must_make_hull(points, lattice_points(points, 2));
    CN(geometry_info) info = {.memory_bytes = 7};
    assert_int_equal(CN(geometry_get_info_sized)(hull, &info, offsetof(CN(geometry_info), memory_bytes)), CN_OK);
    assert_int_equal(info.vertex_count, CORNERS);
    assert_int_equal(info.memory_bytes, 7);
    assert_int_equal(CN(geometry_get_info)(NULL, &info), CN_INVALID_ARGUMENT);
    assert_int_equal(CN(geometry_get_info)(hull, NULL), CN_INVALID_ARGUMENT);
    CN(geometry_release)(hull);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_bad_input_is_named),
        cmocka_unit_test(test_thin_points_are_refused),
        cmocka_unit_test(test_boxes_keep_only_their_corners),
        cmocka_unit_test(test_extreme_boxes),
        cmocka_unit_test(test_identity_ignores_order_and_dropped_points),
        cmocka_unit_test(test_host_rounding_changes_nothing),
        cmocka_unit_test(test_any_allocation_may_fail),
        cmocka_unit_test(test_last_release_frees),
        cmocka_unit_test(test_info_suits_older_callers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
