// 2D hulls are convex, hold their points, and weigh what mechanics says.
#include "geometry/making.h"

#include "geometry/2d/hull.h"

static Vec points[4096];

static double height_above_edge(const Polygon *polygon, uint32_t edge, Vec point) {
    Vec normal = polygon->normals[edge], start = polygon->vertices[edge];
    return normal.x * ((double)point.x - start.x) + normal.y * ((double)point.y - start.y);
}

// Returns the number of vertices.
static uint32_t check_polygon(uint32_t count) {
    Geometry *geometry = must_make_hull(points, count);
    const Polygon *polygon = &((const Hull *)geometry)->polygon;
    uint32_t sides = polygon->count;
    double size = vec_length(vec_max(vec_abs(geometry->bounds.low), vec_abs(geometry->bounds.high))), turned = 0;
    for (uint32_t i = 0; i < sides; ++i) {
        Vec normal = polygon->normals[i], next = polygon->normals[(i + 1) % sides];
        double sine = (double)normal.x * next.y - (double)normal.y * next.x;
        assert_true(sine > 0);
        turned += atan2(sine, vec_dot(normal, next));
        assert_near(vec_length(normal), 1, 2e-7);
        assert_near(height_above_edge(polygon, i, polygon->vertices[(i + 1) % sides]), 0, 2e-7 * size);
        double highest = 0;
        for (uint32_t point = 0; point < count; ++point)
            highest = fmax(highest, height_above_edge(polygon, i, points[point]));
        assert_near(highest, 0, fmin(2e-5, 1e-3 * size) + 3e-6 * size);
    }
    assert_near(turned, TURN, 1e-5);
    assert_true(((const Hull *)geometry)->solid.inner_radius > 0);
    cn2_geometry_release(geometry);
    return sides;
}

static void circle_points(uint32_t count, double radius) {
    for (uint32_t i = 0; i < count; ++i)
        points[i] = (Vec){(float)(radius * cos(TURN * i / count)), (float)(radius * sin(TURN * i / count))};
}

static void test_circles(void **state) {
    (void)state;
    for (uint32_t count = 3; count <= 1000; count += count / 2) {
        circle_points(count, 1);
        assert_int_equal(check_polygon(count), count);
    }
    circle_points(4096, 1);
    assert_true(check_polygon(4096) >= 1000);
}

static void test_random_clouds(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < 1000; ++round) {
        uint32_t count = 12 + round % 150;
        double size = pow(10, random_float(&random, 0, 4));
        Vec scale = {(float)size, (float)(size * pow(10, random_float(&random, -3, 0)))};
        for (uint32_t i = 0; i < count; ++i) {
            Vec point = round % 3 ? random_vec(&random, 1) : random_direction(&random);
            points[i] = vec_mul(round % 3 == 1 ? (Vec){roundf(3 * point.x), roundf(3 * point.y)} : point, scale);
        }
        move_points(random_pose(&random, size * (round % 50)), points, count);
        check_polygon(count);
    }
}

// A triangle's moment about its centre is the sum of the squares of its sides, over 36.
static void test_triangle_mass(void **state) {
    (void)state;
    Shape hull = MADE(hull, must_make_hull((Vec[]){{1000, 2000}, {1000, 2004}, {1001, 2001}, {1003, 2000}}, 4));
    Solid solid = shape_solid(&hull);
    assert_near(solid.volume, 6, 0);
    assert_true(vec_equal(solid.centre, (Vec){1001, (float)(2000 + 4.0 / 3)}));
    assert_near(solid.inertia, (9 + 16 + 25) / 36.0, 1e-7);
    assert_near(solid.inner_radius, 12.0 / 5 / 3, 1e-7);
    cn2_geometry_release(hull.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_circles),
        cmocka_unit_test(test_random_clouds),
        cmocka_unit_test(test_triangle_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
