// The volume, centre, inertia and inner radius of convex shapes, against numeric integration and known formulas.
#include "geometry/3d/figures.h"

enum { CELLS = 20 };

// How far the surface is from `origin` along a unit direction. Height is convex along the ray, so from outside the
// secant method comes down on the surface without passing it.
static double surface_distance(const Figure *figure, Vec origin, Vec direction) {
    double far = 3, near = 2.5, far_height = height_over_figure(figure, vec_add_scaled(origin, direction, 3));
    for (int round = 0; round < 30; ++round) {
        double height = height_over_figure(figure, vec_add_scaled(origin, direction, (float)near));
        if (height < 2e-6)
            break;
        double next = near - height * (far - near) / (far_height - height);
        far = near, far_height = height, near = next;
    }
    return near;
}

// Sums thin pyramids from `origin`, one through each cell of a cube's faces. The cube is squashed to suit the shape.
static Solid integrate(const Figure *figure, Vec origin, Vec squash, int cells) {
    double volume = 0, first[3] = {0}, second[3][3] = {{0}};
    for (int cell = 0; cell < 6 * cells * cells; ++cell) {
        int face = cell / (cells * cells), row = cell / cells % cells, column = cell % cells;
        float axes[3];
        axes[face % 3] = face < 3 ? 1 : -1;
        axes[(face + 1) % 3] = (float)(2 * row + 1) / (float)cells - 1;
        axes[(face + 2) % 3] = (float)(2 * column + 1) / (float)cells - 1;
        Vec through = vec_mul(vec_from_axes(axes), squash);
        double distance = surface_distance(figure, origin, vec_direction(through)),
               part = distance / vec_length(through);
        double piece = part * part * part * squash.x * squash.y * squash.z * 4 / (3.0 * cells * cells);
        volume += piece;
        for (int i = 0; i < 3; ++i) {
            first[i] += 0.75 * piece * part * vec_axis(through, i);
            for (int j = 0; j < 3; ++j)
                second[i][j] += 0.6 * piece * part * part * vec_axis(through, i) * vec_axis(through, j);
        }
    }
    float spread[3][3];
    for (int i = 0; i < 9; ++i)
        spread[i / 3][i % 3] = (float)((second[i / 3][i % 3] - first[i / 3] * first[i % 3] / volume) / volume);
    return (Solid){(float)volume,
                   vec_add(origin, precise_round(precise_scale((Precise){first[0], first[1], first[2]}, 1 / volume))),
                   {spread[1][1] + spread[2][2], spread[0][0] + spread[2][2], spread[0][0] + spread[1][1],
                    -spread[0][1], -spread[0][2], -spread[1][2]},
                   0};
}

static void assert_solid_near(Solid found, Solid expected, double tolerance) {
    double size = expected.inertia.xx + expected.inertia.yy + expected.inertia.zz;
    assert_near(found.volume, expected.volume, tolerance * expected.volume);
    assert_near(vec_length(vec_sub(found.centre, expected.centre)), 0, tolerance * sqrt(size));
    Inertia error = inertia_add(found.inertia, inertia_scale(expected.inertia, -1));
    const float errors[] = {error.xx, error.yy, error.zz, error.xy, error.xz, error.yz};
    for (size_t i = 0; i < COUNT_OF(errors); ++i)
        assert_near(errors[i], 0, tolerance * size / 2);
}

static void check_solid(const Shape *shape) {
    static Figure figure;
    figure_init(&figure, shape, pose_at(0, 0, 0));
    Solid solid = shape_solid(shape);
    Bounds bounds = shape_bounds(shape, pose_at(0, 0, 0));
    Vec squash = vec_sub(bounds.high, bounds.low);
    assert_solid_near(solid, integrate(&figure, solid.centre, squash, is_curved(shape) ? 2 * CELLS : CELLS), 5e-3);
    assert_near(solid.inner_radius, -height_over_figure(&figure, solid.centre), 1e-5);
}

static void every_solid_agrees_with_numeric_integration(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 3 * KIND_COUNT; ++round) {
        Kind kind = (Kind)(round % KIND_COUNT);
        if (kind <= KIND_HULL || kind == KIND_FACET || kind == KIND_ROUNDED_HULL || kind == KIND_SCALED_HULL)
            continue;
        Shape shape = random_of_kind(&random, kind);
        check_solid(&shape);
    }
    const Vec points[] = {{0.9f, 0, 0.1f}, {0.1f, 0.7f, 0}, {0, 0.2f, 0.8f}, {-0.1f, -0.2f, 0}, {0.6f, 0.6f, 0.5f}};
    Shape hull = hull_of(points, COUNT_OF(points));
    hull.scale = (Vec){1.3f, 0.6f, 1};
    for (int round = 0; round < 3; ++round) {
        hull.radius = 0.3f * (float)round;
        check_solid(&hull);
    }
    cn3_geometry_release(hull.geometry);
}

static void cylinders_cones_and_facets_have_their_textbook_values(void **state) {
    (void)state;
    Shape cylinder = MADE(cylinder, 2, 3), cone = MADE(cone, 2, 3);
    Shape facet = {.type = SHAPE_FACET, .corners = {{1, 5, 1}, {4, 5, 1}, {1, 5, 7}}};
    assert_solid_near(shape_solid(&cylinder), (Solid){24 * PI, {0, 0, 0}, {4, 2, 4, 0, 0, 0}, 2}, 1e-6);
    assert_solid_near(shape_solid(&cone), (Solid){8 * PI, {0, -1.5f, 0}, {1.95f, 1.2f, 1.95f, 0, 0, 0}, 0}, 1e-6);
    assert_solid_near(shape_solid(&facet), (Solid){0, {2, 5, 3}, {2, 2.5f, 0.5f, 0, 0.5f, 0}, 0}, 1e-6);
}

// The two are weighed by methods that have nothing in common.
static void a_stretched_and_rounded_hull_of_a_cube_is_a_rounded_box(void **state) {
    (void)state;
    Vec corners[8];
    for (int i = 0; i < 8; ++i)
        corners[i] = (Vec){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1};
    Shape hull = hull_of(corners, 8);
    Random random = {2};
    for (int round = 0; round < 100; ++round) {
        Vec powers = random_vec(&random, 2);
        hull.scale = (Vec){powf(10, powers.x), powf(10, powers.y), powf(10, powers.z)};
        hull.radius = round % 4 ? powf(10, random_float(&random, -2, 2)) : 0;
        Shape box = {.type = SHAPE_BOX, .radius = hull.radius, .half_extents = hull.scale};
        assert_solid_near(shape_solid(&hull), shape_solid(&box), 1e-5);
    }
    cn3_geometry_release(hull.geometry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_solid_agrees_with_numeric_integration),
        cmocka_unit_test(cylinders_cones_and_facets_have_their_textbook_values),
        cmocka_unit_test(a_stretched_and_rounded_hull_of_a_cube_is_a_rounded_box),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
