// The solids of 2D convex shapes, against numeric integration.
#include "geometry/2d/brute_force.h"

// The outline is found from the support function alone: it is the polygon of its tangents in many directions.
static Solid integrate(const Outline *outline) {
    enum { STEPS = 20000 };
    double area = 0, x = 0, y = 0, moment = 0, step = TURN / STEPS;
    Point last = {0};
    for (int i = 0; i <= STEPS; ++i) {
        double c0 = cos(i * step), s0 = sin(i * step), c1 = cos((i + 1) * step), s1 = sin((i + 1) * step);
        double h0 = extent(outline, c0, s0), h1 = extent(outline, c1, s1), sine = c0 * s1 - s0 * c1;
        Point p = {(h0 * s1 - h1 * s0) / sine, (h1 * c0 - h0 * c1) / sine, 0};
        double part = (last.x * p.y - last.y * p.x) / 2;
        area += part;
        x += part * (last.x + p.x) / 3;
        y += part * (last.y + p.y) / 3;
        moment += part * (last.x * (last.x + p.x) + p.x * p.x + last.y * (last.y + p.y) + p.y * p.y) / 6;
        last = p;
    }
    x /= area, y /= area;
    Vec centre = {(float)x, (float)y};
    return (Solid){(float)area, centre, (float)(moment / area - x * x - y * y),
                   (float)-distance_to_point(outline, centre)};
}

static void solids_match_numeric_integration(void **state) {
    (void)state;
    static Outline outline;
    Random random = {1};
    for (uint32_t trial = 0; trial < 15 * FLAT_KINDS; ++trial) {
        Shape shape = resolved(scatter_def(&random, trial % FLAT_KINDS));
        if (shape.type == SHAPE_FACET && shape.radius == 0)
            continue;
        trace_outline(&outline, &shape, pose_at(vec_splat(0)));
        Solid solid = shape_solid(&shape), truth = integrate(&outline);
        assert_near(solid.volume, truth.volume, 3e-4);
        assert_near(vec_length(vec_sub(solid.centre, truth.centre)), 0, 3e-4);
        assert_near(solid.inertia / truth.inertia, 1, 1e-3);
        assert_near(solid.inner_radius, truth.inner_radius, 3e-4);
        cn2_geometry_release(shape.geometry);
    }
}

static void a_bare_segment_is_a_thin_rod(void **state) {
    (void)state;
    Shape rod = MADE(segment, (Vec){1, 1}, (Vec){4, 5});
    Solid solid = shape_solid(&rod);
    assert_true(solid.volume == 0 && solid.inner_radius == 0 && vec_equal(solid.centre, (Vec){2.5f, 3}));
    assert_near(solid.inertia, 25.0 / 12, 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solids_match_numeric_integration),
        cmocka_unit_test(a_bare_segment_is_a_thin_rod),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
