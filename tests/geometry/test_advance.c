// Look-ahead and sweeps between convex shapes, against known cases and dense sampling of the path.
#include "geometry/advance.h"
#include "geometry/scatter.h"

#define MARGIN 0.02f
#define SLOP 0.005f

enum { SAMPLES = 200 };

static uint32_t touch_count;

static float counted_touch(const void *context, const Approach *approach, TouchCache *cache, Patch *patch) {
    ++touch_count;
    return touch_whole(context, approach, cache, patch);
}

static float separation_at(const Shape *a, const Shape *b, Transform pose) {
    Approach approach = {a, b, pose, vec_splat(0), 100, SLOP};
    Patch patch;
    return touch_convex(&approach, &(TouchCache){0}, &patch);
}

static Transform pose_along(const Passage *passage, float fraction) {
    Transform about_pivot = {vec_add_scaled(passage->pivot, passage->motion, fraction),
                             rot_from_turn(spin_scale(passage->turn, fraction))};
    return transform_mul(about_pivot, transform_between(pose_at(passage->pivot), passage->start));
}

// In an overlap a search may end on an axis that is only the best nearby. So of one that starts afresh and one that
// follows the passage, the better counts.
static float least_separation(const Shape *obstacle, const Passage *passage, float limit) {
    float least = FLT_MAX;
    TouchCache cache = {0};
    for (int i = 0; i <= SAMPLES; ++i) {
        Transform pose = pose_along(passage, limit * (float)i / SAMPLES);
        Patch patch;
        float separation =
            touch_convex(&(Approach){obstacle, passage->shape, pose, vec_splat(0), 100, SLOP}, &cache, &patch);
        if (separation < 0)
            separation = float_max(separation, separation_at(obstacle, passage->shape, pose));
        least = float_min(least, separation);
    }
    return least;
}

static Passage passage_of(const Shape *shape, Transform start, Vec motion, Spin turn) {
    Solid solid = shape_solid(shape);
    float depth = solid.volume > 0 ? solid.inner_radius / 4 : SLOP;
    return (Passage){shape, start, transform_apply(start, solid.centre), motion, turn, depth, SLOP};
}

// Of every type, with rounding and scale. The caller releases its geometry.
static Shape scatter_any_shape(Random *random) {
    float size = random_float(random, 0.05f, 0.6f), half_height = random_float(random, 0.02f, 0.6f);
    Shape shape = {.type = SHAPE_FACET};
    switch (random_below(random, DIMENSION == 3 ? 9 : 6)) {
    case 0:
        for (int i = 0; i < DIMENSION; ++i)
            shape.corners[i] = scatter_vec(random, -0.6f, 0.6f);
        return shape;
    case 1:
        return (Shape){SHAPE_TAPER, 0.1f, half_height + 0.5f * size, .end_radii = {0, size}};
    case 2:
        shape = scatter_hull(random, 8);
        shape.scale = scatter_vec(random, 0.3f, 1.5f);
        return shape;
    case 3:
    case 4:
    case 5:
        shape = scatter_shape(random);
        shape.radius += random_below(random, 3) ? 0 : 0.1f;
        return shape;
    default:
        shape = (Shape){SHAPE_DRUM, random_below(random, 3) ? 0 : 0.1f, half_height, .end_radii = {size}};
        shape.end_radii[1] = 0.5f * size * (float)random_below(random, 3);
        return shape;
    }
}

static bool look(Shape a, Shape b, Vec position, Vec motion, Patch *patch, float *clearance) {
    Approach approach = {&a, &b, pose_at(position), motion, MARGIN, SLOP};
    touch_count = 0;
    return look_ahead(counted_touch, NULL, &approach, &(TouchCache){0}, patch, clearance);
}

static float counted_sweep(Shape obstacle, Passage passage) {
    touch_count = 0;
    return sweep_convex(counted_touch, NULL, &obstacle, &passage, 1);
}

// Its top is at y = 0.5.
static Shape floor_shape(void) { return box_of(vec_of(100, 0.5f, 100)); }

static void resting_costs_one_touch_and_falling_two(void **state) {
    (void)state;
    Patch patch;
    float clearance;
    assert_true(look(floor_shape(), ball_of(0.5f), vec_of(0, 1, 0), vec_of(8, -0.003f, 0), &patch, &clearance));
    assert_int_equal(touch_count, 1);
    assert_true(look(floor_shape(), ball_of(0.5f), vec_of(0, 2, 0), vec_of(0, -3, 0), &patch, &clearance));
    assert_int_equal(touch_count, 2);
    assert_near(patch.points[0].separation, 1, 1e-6);
    assert_false(look(floor_shape(), ball_of(0.5f), vec_of(0, 2, 0), vec_of(0, -0.99f, 0), &patch, &clearance));
    assert_int_equal(touch_count, 1);
    assert_near(clearance, 1, 1e-6);
}

static void a_glancing_ball_gets_the_normal_of_its_impact(void **state) {
    (void)state;
    Patch patch;
    float clearance;
    assert_true(look(ball_of(0.5f), ball_of(0.5f), vec_of(-3, 0.6f, 0), vec_of(8, 0, 0), &patch, &clearance));
    assert_near(patch.normal.y, 0.6, SLOP);
    assert_near(patch.lead.x, 2.2, SLOP);
    assert_near(patch.points[0].position.x, -3 + 0.4, SLOP);
    assert_near(patch.points[0].separation, 2.2 * 0.8, 2 * SLOP);
    assert_false(look(ball_of(0.5f), ball_of(0.5f), vec_of(-3, 1 + SLOP, 0), vec_of(8, 0, 0), &patch, &clearance));
}

static void check_look(const Approach *approach) {
    Patch patch;
    float clearance, now = separation_at(approach->a, approach->b, approach->pose);
    // Two shapes with no thickness rest half a slop apart.
    float skin = is_sheet(approach->a) && is_sheet(approach->b) ? 0.5f * SLOP : 0;
    now -= skin;
    Passage passage = passage_of(approach->b, approach->pose, approach->motion, turn_about_z(0));
    if (collide(approach, &(TouchCache){0}, &patch, &clearance) == 0) {
        assert_between(least_separation(approach->a, &passage, 1), -0.2 * SLOP, INFINITY);
        assert_between(clearance, 0, fmax(now, 0) + 0.2 * SLOP);
        return;
    }
    float closing = -vec_dot(approach->motion, patch.normal), deepest = FLT_MAX;
    for (uint32_t i = 0; i < patch.point_count; ++i)
        deepest = float_min(deepest, patch.points[i].separation);
    assert_between(deepest, fmin(now, 0) - 0.2 * SLOP, now + 0.4 * SLOP);
    if (deepest >= closing || now <= SLOP)
        return;
    // A patch that would push is one of a real meeting: at its lead, or head-on where its gap closes.
    Vec lead = vec_length(patch.lead) > 0 ? patch.lead : vec_scale(approach->motion, deepest / closing);
    Transform met = {vec_add(approach->pose.position, lead), approach->pose.rotation};
    assert_near(separation_at(approach->a, approach->b, met), skin, SLOP);
}

static void patches_deflect_only_what_would_hit(void **state) {
    (void)state;
    Random random = {1};
    for (int trial = 0; trial < 4000; ++trial) {
        Shape a = scatter_any_shape(&random), b = scatter_any_shape(&random);
        Transform pose = {scatter_vec(&random, -2, 2), scatter_rotation(&random)};
        Vec aim = vec_sub(scatter_vec(&random, -1, 1), pose.position);
        check_look(&(Approach){&a, &b, pose, vec_scale(aim, random_float(&random, 0, 3)), MARGIN, SLOP});
        CN(geometry_release)(a.geometry);
        CN(geometry_release)(b.geometry);
    }
}

static void check_bounds(const Passage *passage, float limit) {
    Bounds bounds = passage_bounds(passage, limit);
    for (int i = 0; i <= 20; ++i)
        assert_between(bounds_room(bounds, shape_bounds(passage->shape, pose_along(passage, limit * (float)i / 20))),
                       -1e-5, INFINITY);
}

static void sweeps_stop_at_the_depth_and_not_before(void **state) {
    (void)state;
    Random random = {2};
    int stops = 0, early_stops = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        Shape obstacle = scatter_any_shape(&random), shape = scatter_any_shape(&random);
        Transform start = {scatter_vec(&random, -2, 2), scatter_rotation(&random)};
        Vec aim = vec_sub(scatter_vec(&random, -1, 1), start.position);
        Vec motion = vec_scale(aim, random_float(&random, 0, 3));
        Passage passage = passage_of(&shape, start, motion, scatter_turn(&random, trial % 4 ? 3.3f : 0));
        passage.pivot = vec_add(passage.pivot, trial % 3 ? vec_splat(0) : scatter_vec(&random, -1, 1));
        passage.depth = float_min(passage.depth, 2 * SLOP);
        float limit = trial % 5 ? 1 : 0.5f, fraction = sweep(&obstacle, &passage, limit);
        assert_between(fraction, 0, limit);
        check_bounds(&passage, limit);
        if (separation_at(&obstacle, &shape, start) > -0.25f * passage.depth) {
            assert_between(least_separation(&obstacle, &passage, fraction), -passage.depth - 0.2 * SLOP, INFINITY);
            stops += fraction < limit;
            early_stops += fraction < limit &&
                           separation_at(&obstacle, &shape, pose_along(&passage, fraction)) > SLOP - passage.depth;
        }
        CN(geometry_release)(obstacle.geometry);
        CN(geometry_release)(shape.geometry);
    }
    assert_in_range(stops, 500, 2500);
    assert_in_range(early_stops, 0, stops / 200);
}

static Shape wheel_shape(void) {
    Vec points[48];
    for (int i = 0; i < 48; ++i)
        points[i] = vec_of(0.3f * cosf((float)(i % 24) * PI / 12), 0.3f * sinf((float)(i % 24) * PI / 12),
                           i < 24 ? 0.2f : -0.2f);
    return hull_of(points, 48);
}

static void sliding_and_rolling_are_free_and_cost_one_touch(void **state) {
    (void)state;
    Shape box = box_of(vec_splat(0.3f)), ball = ball_of(0.3f), wheel = wheel_shape();
    Transform start = pose_at(vec_of(0, 0.799f, 0));
    // In 3D, a cylinder with its axis along z.
    Shape disc = DIMENSION == 3 ? (Shape){SHAPE_DRUM, 0, 0.2f, .end_radii = {0.3f, 0.3f}} : ball;
    Transform on_rim = {start.position, rot_from_turn(vec_cross(vec_of(0, PI / 2, 0), vec_of(0, 0, 1)))};
    const Passage passages[] = {
        passage_of(&box, start, vec_of(8.3f, 0, 0), turn_about_z(0)),
        passage_of(&box, start, vec_of(8.3f, 0, 0), vec_cross(vec_of(3, 0, 0), vec_of(0, 0, 1))),
        passage_of(&ball, start, vec_of(8.3f, 0, 0), turn_about_z(-3.3f)),
        passage_of(&wheel, start, vec_of(0, -0.003f, 0), turn_about_z(2.5f)),
        passage_of(&wheel, start, vec_of(8.3f, 0, 0), turn_about_z(-3.3f)),
        passage_of(&disc, on_rim, vec_of(8.3f, -0.003f, 0), turn_about_z(-3.3f)),
    };
    for (size_t i = 0; i < COUNT_OF(passages); ++i) {
        assert_true(counted_sweep(floor_shape(), passages[i]) == 1);
        assert_int_equal(touch_count, 1);
    }
    CN(geometry_release)(wheel.geometry);
}

static void a_spinning_rod_stops_at_a_thin_post(void **state) {
    (void)state;
    Shape rod = box_of(vec_of(1, 0.01f, 0.01f));
    for (int tenths = 1; tenths < 10; ++tenths) {
        float radius = 0.1f * (float)tenths;
        Transform start = pose_at(vec_of(-radius * cosf(2), -radius * sinf(2), 0));
        Passage passage = passage_of(&rod, start, vec_splat(0), turn_about_z(3.3f));
        float contact = 2 - asinf((0.02f - passage.depth) / radius);
        // Near the hub the rounds run out first, and the rod stops a little short.
        float shortfall = radius < 0.25f ? 0.2f : 0.25f * SLOP / radius;
        assert_between(3.3f * counted_sweep(ball_of(0.01f), passage), contact - shortfall, contact + 1e-4);
    }
}

static void a_sunken_shape_only_keeps_its_centre_out(void **state) {
    (void)state;
    Shape ball = ball_of(0.4f), wall = box_of(vec_of(100, 0.001f, 100));
    Transform sunk = pose_at(vec_of(0, 0.2f, 0));
    assert_true(counted_sweep(wall, passage_of(&ball, sunk, vec_of(8, 0, 0), turn_about_z(3))) == 1);
    assert_true(counted_sweep(wall, passage_of(&ball, sunk, vec_of(0, 8, 0), turn_about_z(0))) == 1);
    assert_true(counted_sweep(wall, passage_of(&ball, sunk, vec_of(0, -0.19f, 0), turn_about_z(0))) == 1);
    Transform inside = pose_at(vec_of(0, 0.4f, 0));
    assert_true(counted_sweep(floor_shape(), passage_of(&ball, inside, vec_of(0, -8, 0), turn_about_z(0))) == 1);
}

static void ramming_a_thin_wall_never_gets_through(void **state) {
    (void)state;
    Random random = {3};
    Shape wall = box_of(vec_of(100, 0.0001f, 100));
    for (int trial = 0; trial < 100; ++trial) {
        Shape shape = scatter_any_shape(&random);
        Transform pose = {vec_of(0, 3, 0), scatter_rotation(&random)};
        for (int step = 0; step < 60; ++step) {
            Passage passage = passage_of(&shape, pose, vec_of(1, -8, 0), scatter_turn(&random, 3.3f));
            assert_between(passage.pivot.y, 0.0001, INFINITY);
            pose = pose_along(&passage, sweep(&wall, &passage, 1));
        }
        CN(geometry_release)(shape.geometry);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resting_costs_one_touch_and_falling_two),
        cmocka_unit_test(a_glancing_ball_gets_the_normal_of_its_impact),
        cmocka_unit_test(patches_deflect_only_what_would_hit),
        cmocka_unit_test(sweeps_stop_at_the_depth_and_not_before),
        cmocka_unit_test(sliding_and_rolling_are_free_and_cost_one_touch),
        cmocka_unit_test(a_spinning_rod_stops_at_a_thin_post),
        cmocka_unit_test(a_sunken_shape_only_keeps_its_centre_out),
        cmocka_unit_test(ramming_a_thin_wall_never_gets_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
