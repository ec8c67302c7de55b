// Decomposing outlines, simplifying polygons and preparing chains. What is solid is judged by counting crossings.
#include "cairn/cook.h"
#include "cook/watcher.h"
#include "geometry/geometry.h"

enum { MOST_POINTS = 4096, MOST_HULLS = 256 };

static struct {
    Vec points[MOST_POINTS];
    uint32_t sizes[MOST_POINTS], count, outline_count;
} drawing;

static void clear(void) { drawing.count = drawing.outline_count = 0; }

static Vec *begin_outline(uint32_t count) {
    drawing.sizes[drawing.outline_count++] = count;
    return drawing.points + (drawing.count += count) - count;
}

#define DRAW(...) \
    memcpy(begin_outline(COUNT_OF(((Vec[]){__VA_ARGS__}))), (Vec[]){__VA_ARGS__}, sizeof((Vec[]){__VA_ARGS__}))

static void draw_box(float left, float low, float right, float high) {
    DRAW({left, low}, {right, low}, {right, high}, {left, high});
}

// A negative `way` is clockwise.
static void draw_circle(float radius, uint32_t count, int way) {
    Vec *points = begin_outline(count);
    for (uint32_t i = 0; i < count; ++i) {
        double angle = way * 2 * HALF_TURN * i / count;
        points[i] = (Vec){(float)(radius * cos(angle)), (float)(radius * sin(angle))};
    }
}

static void move_drawing(float angle, float scale, float offset) {
    for (uint32_t i = 0; i < drawing.count; ++i)
        drawing.points[i] =
            vec_add(vec_scale(rot_apply(rot_from_turn(angle), drawing.points[i]), scale), vec_splat(offset));
}

static cn2_decomposition_def drawing_def(void) {
    cn2_decomposition_def def = cn2_decomposition_defaults();
    def.vertices = drawing.points;
    def.vertex_count = drawing.count;
    def.outline_sizes = drawing.sizes;
    def.outline_count = drawing.outline_count;
    return def;
}

// Adds the outline's winding round the point, and gives the distance to it if that is less than `nearest`.
static double measure_outline(const Vec *points, uint32_t count, Vec point, int *winding, double nearest) {
    for (uint32_t i = 0; i < count; ++i) {
        double ax = (double)points[i].x - point.x, ay = (double)points[i].y - point.y;
        double bx = (double)points[(i + 1) % count].x - point.x, by = (double)points[(i + 1) % count].y - point.y;
        if ((ay <= 0) != (by <= 0) && (ax * by - ay * bx > 0) == (ay <= 0))
            *winding += ay <= 0 ? 1 : -1;
        double dx = bx - ax, dy = by - ay,
               share = fmin(fmax(-(ax * dx + ay * dy) / (dx * dx + dy * dy + 1e-300), 0), 1);
        nearest = fmin(nearest, hypot(ax + share * dx, ay + share * dy));
    }
    return nearest;
}

// Negative in the solid.
static double distance_from_drawing(Vec point, bool even_odd) {
    int winding = 0;
    double nearest = INFINITY;
    for (uint32_t i = 0, first = 0; i < drawing.outline_count; first += drawing.sizes[i++])
        nearest = measure_outline(drawing.points + first, drawing.sizes[i], point, &winding, nearest);
    return (even_odd ? winding % 2 : winding) ? -nearest : nearest;
}

static double distance_from_hull(const cn2_geometry_info *hull, Vec point) {
    int winding = 0;
    double distance = measure_outline(hull->vertices, hull->vertex_count, point, &winding, INFINITY);
    return winding ? 0 : distance;
}

// Checks the limits, and by samples that the hulls and the solid are within the reported error of each other.
static cn2_decomposition_report decompose(cn2_decomposition_def def) {
    Geometry *compound;
    cn2_decomposition_report report;
    cn_error error;
    if (cn2_decompose(&def, NULL, &compound, &report, &error) != CN_OK)
        fail_msg("%s", error.message);
    static cn2_child_def children[MOST_HULLS];
    static cn2_geometry_info hulls[MOST_HULLS];
    uint32_t count;
    assert_int_equal(cn2_compound_get_children(compound, 0, children, MOST_HULLS, &count), CN_OK);
    assert_true(count == report.hull_count && count <= def.max_hulls);
    for (uint32_t i = 0; i < count; ++i) {
        assert_int_equal(cn2_geometry_get_info(children[i].shape.geometry, &hulls[i]), CN_OK);
        assert_in_range(hulls[i].vertex_count, 3, def.max_vertices);
    }
    Bounds bounds = {drawing.points[0], drawing.points[0]};
    for (uint32_t i = 0; i < drawing.count; ++i)
        bounds = bounds_merge(bounds, (Bounds){drawing.points[i], drawing.points[i]});
    Vec half = vec_scale(vec_sub(bounds.high, bounds.low), 0.5f);
    double size = 2 * fmaxf(half.x, half.y), slack = size / 10000 + 1e-6 * fabsf(bounds.low.x);
    double growth = fmax(def.thickness == CN_UNSET ? size / 500 : def.thickness, 4e-4);
    Random random = {7};
    for (int sample = 0; sample < 250; ++sample) {
        Vec point = vec_add(vec_add(bounds.low, half), vec_mul(random_vec(&random, 1), half));
        double from_solid = distance_from_drawing(point, def.even_odd), from_hulls = INFINITY;
        for (uint32_t i = 0; i < count && from_hulls > 0; ++i)
            from_hulls = fmin(from_hulls, distance_from_hull(&hulls[i], point));
        if (from_hulls == 0)
            assert_true(from_solid <= 1.03 * report.error + growth + slack);
        if (from_solid < -slack)
            assert_true(from_hulls <= report.error + slack);
    }
    cn2_geometry_release(compound);
    return report;
}

static void check_exact(bool even_odd, uint32_t hull_count, double area) {
    cn2_decomposition_def def = drawing_def();
    def.even_odd = even_odd;
    cn2_decomposition_report report = decompose(def);
    assert_int_equal(report.hull_count, hull_count);
    assert_near(report.outline_area, area, 1e-3 * area);
    assert_near(report.hull_area, area, 1e-3 * area);
    assert_false(report.limited_by_hulls || report.limited_by_vertices);
}

static void draw_ell(void) { DRAW({0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}); }

static void plain_shapes_give_the_fewest_pieces_however_they_are_placed(void **state) {
    (void)state;
    static const float places[][3] = {{0, 1, 0}, {1.5707964f, 1, 0}, {0.3f, 0.02f, 0}, {2, 700, 0}, {4, 1, 300}};
    static const uint32_t counts[] = {1, 2, 4, 5, 3};
    static const double areas[] = {6, 3, 8, 15, 5};
    for (uint32_t i = 0; i < COUNT_OF(places) * COUNT_OF(counts); ++i) {
        uint32_t shape = i % COUNT_OF(counts);
        const float *place = places[i / COUNT_OF(counts)];
        clear();
        if (shape == 0)
            DRAW({0, 0}, {0, 2}, {1, 2}, {3, 2}, {3, 0});
        else if (shape == 1)
            draw_ell();
        else if (shape == 2)
            draw_box(0, 0, 3, 3), draw_box(2, 1, 1, 2);
        else if (shape == 3)
            DRAW({0, 0}, {7, 0}, {7, 3}, {6, 3}, {6, 1}, {5, 1}, {5, 3}, {4, 3}, {4, 1}, {3, 1}, {3, 3}, {2, 3}, {2, 1},
                 {1, 1}, {1, 3}, {0, 3});
        else
            draw_box(0, 1, 3, 2), draw_box(1, 0, 2, 3);
        move_drawing(place[0], place[1], place[2]);
        check_exact(false, counts[shape], areas[shape] * place[1] * place[1]);
    }
}

static void messy_outlines_give_what_clean_ones_do(void **state) {
    (void)state;
    clear(); // A spike, repeated points, and outlines that enclose nothing.
    DRAW({0, 0}, {0, 0}, {2, 0}, {2, 1}, {4, 3}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 0});
    DRAW({3, 0}, {3, 1});
    begin_outline(0);
    check_exact(false, 2, 3);
    clear(); // Tiles with T-junctions and a crack, one of them twice.
    draw_box(0, 0, 2, 1), draw_box(0, 1.000002f, 1, 2), draw_box(0, 0, 2, 1);
    move_drawing(0.7f, 1, 0);
    check_exact(false, 2, 3);
    clear(); // A bow tie.
    DRAW({0, 0}, {2, 2}, {2, 0}, {0, 2});
    check_exact(false, 2, 2);
    clear(); // A hole that is reached by a slit.
    DRAW({0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1});
    check_exact(false, 4, 8);
    clear(); // A hole that is wound as its holder is, with an island.
    draw_box(0, 0, 5, 5), draw_box(1, 1, 4, 4), draw_box(2, 2, 3, 3);
    check_exact(false, 1, 25);
    check_exact(true, 5, 17);
}

static void scribbles_keep_to_the_limits_and_the_reported_error(void **state) {
    (void)state;
    for (uint32_t round = 0; round < 100; ++round) {
        Random random = {round};
        clear();
        for (uint32_t outline = 0; outline <= round % 3; ++outline) {
            uint32_t count = 4 + random_below(&random, 6);
            // Points on a small grid make edges that overlap and that meet many at a point.
            for (Vec *point = begin_outline(count); count-- > 0; ++point) {
                Vec at = random_vec(&random, 2.5f);
                *point = round % 2 ? at : (Vec){roundf(at.x), roundf(at.y)};
            }
        }
        draw_box(5, 5, 5.5f, 6);
        move_drawing(round % 4 < 2 ? 0 : (float)round, 1, 0);
        cn2_decomposition_def def = drawing_def();
        def.even_odd = round % 5 < 2;
        def.max_hulls = round % 7 < 4 ? 1 + round % 9 : MOST_HULLS;
        def.max_vertices = round % 11 < 4 ? 3 + round % 3 : 64;
        def.max_error = def.thickness = 0;
        cn2_decomposition_report report = decompose(def);
        if (def.max_hulls == MOST_HULLS) {
            assert_false(report.limited_by_hulls || report.limited_by_vertices);
            assert_near(report.hull_area, report.outline_area, 2e-3 * report.outline_area);
        }
    }
}

// A chord that is e from a circle of radius r spans 2 acos(1 - e / r), and halving may take twice as many as that
// needs.
static void a_ring_takes_the_hulls_that_its_error_implies(void **state) {
    (void)state;
    clear();
    draw_circle(2, 500, 1), draw_circle(1, 500, -1);
    cn2_decomposition_def def = drawing_def();
    def.max_error = 0.03f;
    cn2_decomposition_report report = decompose(def);
    assert_between(report.hull_count, HALF_TURN / acos(0.97), 2 * HALF_TURN / acos(0.97));
    assert_between(report.error, 0.005, 0.03);
    assert_near(report.outline_area, 3 * HALF_TURN, 0.002);
    def.max_hulls = 1;
    report = decompose(def);
    assert_true(report.limited_by_hulls && !report.limited_by_vertices);
    assert_between(report.error, 0.98, 1);
    clear();
    draw_circle(1, 40, 1);
    def = drawing_def();
    def.max_vertices = 8;
    report = decompose(def);
    assert_true(report.hull_count > 1 && report.error <= 0.01f);
    def.max_hulls = 1;
    report = decompose(def);
    assert_true(report.limited_by_vertices && !report.limited_by_hulls);
}

static void a_sliver_is_given_the_thickness(void **state) {
    (void)state;
    clear();
    draw_box(0, 0, 10, 0.001f);
    cn2_decomposition_def def = drawing_def();
    def.thickness = 0.1f;
    assert_near(decompose(def).hull_area, 1, 1e-3);
}

// No n points on a circle do better than the regular polygon, which falls short by 1 - cos(pi / n).
static void a_circle_is_simplified_to_a_regular_polygon(void **state) {
    (void)state;
    clear();
    draw_circle(1, 3000, -1);
    draw_circle(0.4f, 50, 1);
    for (uint32_t budget = 3; budget < 40; budget += budget / 2) {
        Geometry *hull;
        cn2_geometry_info info;
        float shortfall;
        assert_int_equal(cn2_hull_simplify(drawing.points, drawing.count, budget, NULL, &hull, &shortfall, NULL),
                         CN_OK);
        assert_int_equal(cn2_geometry_get_info(hull, &info), CN_OK);
        assert_int_equal(info.vertex_count, budget);
        double farthest = 0, best = 1 - cos((double)HALF_TURN / budget);
        for (uint32_t i = 0; i < drawing.count; ++i)
            farthest = fmax(farthest, distance_from_hull(&info, drawing.points[i]));
        assert_near(shortfall, farthest, 1e-6);
        assert_between(shortfall, 0.99 * best, 1.05 * best);
        cn2_geometry_release(hull);
    }
}

static cn2_chain_def drawing_chain(bool is_loop, const cn_material_id *materials) {
    return (cn2_chain_def){sizeof(cn2_chain_def), drawing.count, is_loop, drawing.points, materials};
}

// Clears the drawing, so that the next is what is expected.
static Geometry *prepare(bool is_loop, const cn_material_id *materials, const cn2_prepare_def *def,
                         cn2_prepare_report expected) {
    cn2_chain_def chain = drawing_chain(is_loop, materials);
    Geometry *prepared;
    cn2_prepare_report report;
    assert_int_equal(cn2_chain_prepare(&chain, def, NULL, &prepared, &report, NULL), CN_OK);
    assert_memory_equal(&report, &expected, sizeof report);
    clear();
    return prepared;
}

static void check_is_drawing(Geometry *prepared, bool is_loop, const cn_material_id *materials) {
    cn2_chain_def chain = drawing_chain(is_loop, materials);
    Geometry *expected;
    assert_int_equal(cn2_chain_create_from(&chain, NULL, &expected, NULL), CN_OK);
    assert_int_equal(prepared->asset.hash, expected->asset.hash);
    cn2_geometry_release(prepared);
    cn2_geometry_release(expected);
    clear();
}

static void a_chain_loses_repeats_spikes_and_straight_runs(void **state) {
    (void)state;
    clear();
    DRAW({1, 0}, {2, 0}, {2.00005f, 0}, {2, 1}, {3, 2}, {4, 3}, {2, 1}, {2, 2}, {0, 2}, {0, 0}, {1, 0.00001f});
    Geometry *prepared = prepare(true, NULL, NULL, (cn2_prepare_report){2, 3, 2});
    DRAW({2, 0}, {2, 2}, {0, 2}, {0, 0});
    check_is_drawing(prepared, true, NULL);

    // An open chain keeps its ends, its fin and the border between its materials.
    const cn_material_id ice = cn_material_named("ice"), none = {0};
    DRAW({0, 0}, {1, 0}, {2, 0}, {2, 0}, {3, 0}, {4, 0}, {4, 1}, {4, 0}, {5, 0});
    prepared = prepare(false, (cn_material_id[]){none, none, none, ice, ice, none, none, none}, NULL,
                       (cn2_prepare_report){1, 0, 2});
    DRAW({0, 0}, {2, 0}, {4, 0}, {4, 1}, {4, 0}, {5, 0});
    check_is_drawing(prepared, false, (cn_material_id[]){none, ice, none, none, none});

    cn2_prepare_def def = cn2_prepare_defaults();
    def.drop_spikes = def.merge_collinear = false;
    DRAW({0, 0}, {1, 0}, {3, 0}, {2, 0}, {0, 2});
    prepared = prepare(true, NULL, &def, (cn2_prepare_report){0, 0, 0});
    DRAW({0, 0}, {1, 0}, {3, 0}, {2, 0}, {0, 2});
    check_is_drawing(prepared, true, NULL);
}

static void a_gentle_curve_is_not_flattened(void **state) {
    (void)state;
    clear();
    draw_circle(1, 1000, 1);
    cn2_chain_def chain = drawing_chain(true, NULL);
    cn2_prepare_def def = cn2_prepare_defaults();
    def.flat_distance = 0.001f;
    Geometry *prepared;
    cn2_geometry_info info;
    assert_int_equal(cn2_chain_prepare(&chain, &def, NULL, &prepared, NULL, NULL), CN_OK);
    assert_int_equal(cn2_geometry_get_info(prepared, &info), CN_OK);
    assert_between(info.vertex_count, HALF_TURN / acos(0.999), 1.1 * HALF_TURN / acos(0.999));
    for (uint32_t i = 0; i < drawing.count; ++i)
        assert_true(distance_from_hull(&info, drawing.points[i]) < 0.001001);
    cn2_geometry_release(prepared);
}

enum { DECOMPOSE, PREPARE, SIMPLIFY, CALL_COUNT };

static cn_status cook(int call, cn_progress progress, const cn_allocator *allocator, uint64_t *hash, cn_error *error) {
    cn2_decomposition_def def = drawing_def();
    cn2_prepare_def settings = cn2_prepare_defaults();
    cn2_chain_def chain = drawing_chain(true, NULL);
    def.progress = settings.progress = progress;
    Geometry *made;
    cn_status status = call == DECOMPOSE ? cn2_decompose(&def, allocator, &made, NULL, error)
                       : call == PREPARE
                           ? cn2_chain_prepare(&chain, &settings, allocator, &made, NULL, error)
                           : cn2_hull_simplify(drawing.points, drawing.count, 4, allocator, &made, NULL, error);
    assert_int_equal(made != NULL, status == CN_OK);
    *hash = made ? made->asset.hash : 0;
    cn2_geometry_release(made);
    return status;
}

static void check_named(int call, const char *text) {
    cn_error error;
    assert_int_equal(cook(call, (cn_progress){0}, NULL, &(uint64_t){0}, &error), CN_INVALID_ARGUMENT);
    if (!strstr(error.message, text))
        fail_msg("%s", error.message);
}

static void bad_input_is_named(void **state) {
    (void)state;
    for (int call = 0; call < CALL_COUNT; ++call) {
        clear();
        check_named(call, "_count is 0");
        DRAW({0, 0}, {1, NAN}, {0, 1});
        check_named(call, "[1] is not finite");
        clear();
        DRAW({0, 0}, {1, 1}, {3, 3}, {2, 2});
        check_named(call, call == SIMPLIFY ? "on one line" : "no area");
        clear();
        DRAW({1, 1}, {1, 1}, {1, 1});
        check_named(call, call == SIMPLIFY ? "at one place" : "no area");
    }
    clear();
    draw_box(0, 0, 1, 1), draw_box(1, 0, 0, 1);
    check_named(DECOMPOSE, "enclose no area");
    drawing.sizes[1] = UINT32_MAX;
    check_named(DECOMPOSE, "outline_sizes add up to 4294967299; there are 8");
}

static void running_out_of_memory_or_cancelling_leaves_nothing(void **state) {
    (void)state;
    clear();
    draw_ell();
    draw_box(2.5f, 0, 2.501f, 1);
    move_drawing(0.3f, 1, 0);
    for (int call = 0; call < CALL_COUNT; ++call) {
        Allocations allocations = {.failed = true};
        cn_allocator allocator = counting_allocator(&allocations);
        uint64_t plain = 0, watched = 0;
        for (uint64_t nth = 1; allocations.failed; ++nth) {
            fail_nth_allocation(&allocations, nth);
            cn_status status = cook(call, (cn_progress){0}, &allocator, &plain, NULL);
            assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
            assert_nothing_held(&allocations);
        }
        allocations = (Allocations){0};
        for (uint32_t stop_at = 1; watched == 0 && call != SIMPLIFY; ++stop_at) {
            Watcher watcher = {.stop_at = stop_at};
            cn_status status = cook(call, (cn_progress){watch, &watcher}, &allocator, &watched, NULL);
            assert_int_equal(status, watcher.calls == stop_at ? CN_CANCELLED : CN_OK);
            assert_true(status != CN_OK || (watched == plain && watcher.done == 1));
            assert_nothing_held(&allocations);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plain_shapes_give_the_fewest_pieces_however_they_are_placed),
        cmocka_unit_test(messy_outlines_give_what_clean_ones_do),
        cmocka_unit_test(scribbles_keep_to_the_limits_and_the_reported_error),
        cmocka_unit_test(a_ring_takes_the_hulls_that_its_error_implies),
        cmocka_unit_test(a_sliver_is_given_the_thickness),
        cmocka_unit_test(a_circle_is_simplified_to_a_regular_polygon),
        cmocka_unit_test(a_chain_loses_repeats_spikes_and_straight_runs),
        cmocka_unit_test(a_gentle_curve_is_not_flattened),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(running_out_of_memory_or_cancelling_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
