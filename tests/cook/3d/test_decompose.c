// Decompositions of shapes whose right answer is known.
#include "cook/3d/hull_sets.h"
#include "cook/watcher.h"

#include <fenv.h>

static Soup soup;

static void move_soup(Rot rotation, float scale, Vec offset) {
    for (uint32_t i = 0; i < soup.count; ++i)
        soup.vertices[i] = vec_add(vec_scale(rot_apply(rotation, soup.vertices[i]), scale), offset);
}

enum { GRID = 6 };

typedef struct Blocks {
    bool full[GRID][GRID][GRID];
} Blocks;

static bool is_full(const Blocks *blocks, int x, int y, int z) {
    return x >= 0 && y >= 0 && z >= 0 && x < GRID && y < GRID && z < GRID && blocks->full[x][y][z];
}

static Vec cell_corner(int cell) {
    return (Vec){(float)(cell % GRID), (float)(int)(cell / GRID % GRID), (float)(int)(cell / GRID / GRID)};
}

// The skin of metre cubes.
static void make_skin(const Blocks *blocks) {
    soup.count = 0;
    for (int cell = 0; cell < GRID * GRID * GRID; ++cell) {
        int x = cell % GRID, y = cell / GRID % GRID, z = cell / GRID / GRID;
        for (int side = 0; side < 6 && is_full(blocks, x, y, z); ++side) {
            int step = side % 2 ? 1 : -1;
            if (!is_full(blocks, x + (side / 2 == 0) * step, y + (side / 2 == 1) * step, z + (side / 2 == 2) * step))
                soup_add_side(&soup, cell_corner(cell), vec_add(cell_corner(cell), vec_splat(1)), side);
        }
    }
}

// Of volume 20.
static void make_ell(void) {
    Blocks blocks = {0};
    for (int i = 0; i < 2 * GRID; ++i)
        blocks.full[i / 2][0][i % 2] = blocks.full[0][i / 2 % 5][i % 2] = true;
    make_skin(&blocks);
}

#define TABLE_VOLUME (2 * 0.1 * 1.2 + 4 * 0.7 * 0.1 * 0.1)

// Five closed boxes, of which the legs may reach into the top.
static void make_table(float overlap) {
    soup.count = 0;
    soup_add_box(&soup, (Vec){-1, 0.7f, -0.6f}, (Vec){1, 0.8f, 0.6f});
    for (int leg = 0; leg < 4; ++leg) {
        float x = leg & 1 ? 0.8f : -0.9f, z = leg & 2 ? 0.4f : -0.5f;
        soup_add_box(&soup, (Vec){x, 0, z}, (Vec){x + 0.1f, 0.7f + overlap, z + 0.1f});
    }
}

static Vec ring_point(uint32_t around, uint32_t across) {
    float turn = 2 * HALF_TURN * (float)(around % 16) / 16, twist = 2 * HALF_TURN * (float)(across % 6) / 6;
    float radius = 1 + 0.25f * cosf(twist);
    return (Vec){radius * cosf(turn), 0.25f * sinf(twist), radius * sinf(turn)};
}

static void make_ring(void) {
    soup.count = 0;
    for (uint32_t i = 0; i < 16; ++i)
        for (uint32_t k = 0; k < 6; ++k)
            soup_add_quad(&soup, ring_point(i, k), ring_point(i, k + 1), ring_point(i + 1, k + 1),
                          ring_point(i + 1, k));
}

static void expect_boxes(uint32_t count, double volume, double tolerance) {
    HullSet set = decompose(soup_def(&soup));
    assert_int_equal(set.report.hull_count, count);
    assert_near(set.volume / volume, 1, tolerance);
    assert_false(set.report.limited_by_hulls || set.report.limited_by_vertices);
    if (tolerance < 1e-4)
        assert_int_equal(set.report.vertex_count, 8 * count);
    cn3_geometry_release(set.compound);
}

static void a_convex_mesh_gives_its_own_hull(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 10; ++round) {
        Vec points[50];
        for (size_t i = 0; i < COUNT_OF(points); ++i)
            points[i] = vec_add(random_vec(&random, 1), (Vec){3, 0, 0});
        Geometry *hull = make_hull(points, COUNT_OF(points));
        cn3_geometry_info info;
        assert_int_equal(cn3_geometry_get_info(hull, &info), CN_OK);
        soup.count = 0;
        for (const uint32_t *at = info.triangles; at < info.triangles + (size_t)3 * info.triangle_count; at += 3)
            soup_add(&soup, info.vertices[at[0]], info.vertices[at[1]], info.vertices[at[2]]);
        HullSet set = decompose(soup_def(&soup));
        assert_int_equal(set.report.hull_count, 1);
        assert_int_equal(set.hulls[0].hash, info.hash);
        assert_near(set.report.error, 0, 1e-6);
        assert_near(set.report.mesh_volume, set.volume, 1e-5);
        cn3_geometry_release(set.compound);
        cn3_geometry_release(hull);
    }
}

static void shapes_of_boxes_give_those_boxes(void **state) {
    (void)state;
    make_ell();
    expect_boxes(2, 20, 1e-6);
    make_table(0);
    expect_boxes(5, TABLE_VOLUME, 1e-6);
    make_table(0.05f);
    expect_boxes(5, TABLE_VOLUME, 1e-6);
}

static void any_turn_scale_or_offset_gives_the_same_boxes(void **state) {
    (void)state;
    Random random = {2};
    const float scales[] = {0.01f, 0.3f, 1, 170, 1e4f};
    for (size_t i = 0; i < 4 * COUNT_OF(scales); ++i) {
        float scale = scales[i % COUNT_OF(scales)];
        double cube = (double)scale * scale * scale;
        Rot rotation = rot_from_attitude(random_attitude(&random));
        Vec offset = random_vec(&random, i % 2 ? 50 * scale : 0);
        make_ell();
        move_soup(rotation, scale, offset);
        expect_boxes(2, 20 * cube, 1e-3);
        make_table(0);
        move_soup(rotation, scale, offset);
        expect_boxes(5, TABLE_VOLUME * cube, 1e-3);
    }
}

static void turn_over(uint32_t corner) {
    soup.triangles[corner] = corner + 1;
    soup.triangles[corner + 1] = corner;
}

static void a_messy_mesh_gives_what_a_clean_one_does(void **state) {
    (void)state;
    Random random = {3};
    for (int mess = 0; mess < 5; ++mess) {
        make_ell();
        uint32_t count = soup.count;
        for (uint32_t i = 0; i < count; i += 3) {
            Vec *at = soup.vertices + i;
            if (mess == 0 || (mess == 1 && random_below(&random, 2)))
                turn_over(i);
            if (mess == 2)
                soup_add(&soup, at[0], at[2], at[1]), soup_add(&soup, at[0], at[0], at[1]);
            if (mess == 3 && i % 9 == 3)
                turn_over(i);
            if (mess == 3 && i % 51 == 0)
                at[1] = at[0];
            for (int k = 0; mess == 4 && k < 3; ++k)
                at[k] = vec_add(at[k], random_vec(&random, 2e-5f));
        }
        expect_boxes(2, 20, 1e-3);
    }
}

typedef enum Flaw {
    FLAW_NONE,
    FLAW_DIAGONALS,
    FLAW_MIRRORED,
    FLAW_BOTH,
    FLAW_INVERTED,
    FLAW_STRAY,
    FLAW_DOUBLED,
    FLAW_TWO_SIDED,
    FLAWS
} Flaw;

// Adds a closed box, of which every second one has the flaws that set parts apart.
static void add_part(Vec low, Vec high, Flaw flaw) {
    uint32_t first = soup.count;
    bool is_odd = first / 36 % 2;
    soup_add_box(&soup, low, high);
    for (Vec *at = soup.vertices + first; at < soup.vertices + soup.count; at += 6) {
        if (is_odd && (flaw == FLAW_DIAGONALS || flaw == FLAW_BOTH))
            at[2] = at[5], at[3] = at[1];
    }
    for (uint32_t i = first; i < soup.count; i += 3)
        if (flaw == FLAW_INVERTED || (is_odd && (flaw == FLAW_MIRRORED || flaw == FLAW_BOTH)))
            turn_over(i);
}

static void repeat_triangles(Flaw flaw) {
    uint32_t count = flaw == FLAW_STRAY ? 12 : flaw == FLAW_DOUBLED || flaw == FLAW_TWO_SIDED ? soup.count : 0;
    bool turned = flaw == FLAW_TWO_SIDED;
    for (const Vec *at = soup.vertices; at < soup.vertices + count; at += 3)
        soup_add(&soup, at[turned], at[!turned], at[2]);
}

static void weld_soup(void) {
    for (uint32_t i = 0; i < soup.count; ++i) {
        uint32_t first = 0;
        while (vec_length(vec_sub(soup.vertices[first], soup.vertices[soup.triangles[i]])) > 0)
            ++first;
        soup.triangles[i] = first;
    }
}

typedef struct Assembly {
    uint32_t part_count, hull_count;
    double volume, parts_volume;
    Vec boxes[4][2];
    bool shares_skin; // Overlapping parts have triangles in common, so the mesh must be wound alike to tell them apart.
} Assembly;

static void parts_that_touch_or_overlap_give_their_union(void **state) {
    (void)state;
    static const Assembly assemblies[] = {
        {3, 2, 3, 3, {{{0, 0, 0}, {1, 1, 1}}, {{1, 0, 0}, {2, 1, 1}}, {{0, 1, 0}, {1, 2, 1}}}, false},
        {4,
         1,
         4,
         4,
         {{{0, 0, 0}, {1, 1, 1}}, {{1, 0, 0}, {2, 1, 1}}, {{1, 1, 0}, {2, 2, 1}}, {{0, 1, 0}, {1, 2, 1}}},
         false},
        {2, 2, 2, 2, {{{0, 0, 0}, {1, 1, 1}}, {{1, 1, 0}, {2, 2, 1}}}, false},
        {2, 2, 4, 4, {{{0, 0, 0}, {3, 1, 1}}, {{0, 1, 0}, {1, 2, 1}}}, false},
        {2, 2, 20, 20, {{{0, 0, 0}, {4, 1, 4}}, {{1, 1, 1}, {3, 2, 3}}}, false},
        {2, 2, 20, 22, {{{0, 0, 0}, {4, 1, 4}}, {{1, 0.5f, 1}, {3, 2, 3}}}, false},
        {2, 1, 3, 4, {{{0, 0, 0}, {2, 1, 1}}, {{1, 0, 0}, {3, 1, 1}}}, false},
        {2, 2, 5, 6, {{{0, 0, 0}, {3, 1, 1}}, {{0, 0, 0}, {1, 3, 1}}}, false},
        {2, 1, 2, 3, {{{0, 0, 0}, {1, 1, 1}}, {{0, 0, 0}, {2, 1, 1}}}, true},
    };
    Random random = {7};
    for (const Assembly *each = assemblies; each < assemblies + COUNT_OF(assemblies); ++each) {
        for (uint32_t round = 0; round < 2 * (each->shares_skin ? FLAW_MIRRORED : FLAWS); ++round) {
            soup.count = 0;
            for (uint32_t i = 0; i < each->part_count; ++i)
                add_part(each->boxes[i][0], each->boxes[i][1], (Flaw)(round / 2));
            repeat_triangles((Flaw)(round / 2));
            if (round % 2) {
                move_soup(rot_from_attitude(random_attitude(&random)), 1, random_vec(&random, 5));
                weld_soup();
            }
            HullSet set = decompose(soup_def(&soup));
            if (set.report.hull_count != each->hull_count || fabs(set.volume / each->volume - 1) > 1e-3 ||
                fabs(set.report.mesh_volume / each->parts_volume - 1) > 1e-4)
                fail_msg("assembly %d, round %u: %u hulls of volume %g, and a mesh of %g", (int)(each - assemblies),
                         round, set.report.hull_count, set.volume, set.report.mesh_volume);
            cn3_geometry_release(set.compound);
        }
    }
}

static void touching_cubes_may_be_wound_at_random(void **state) {
    (void)state;
    Random random = {9};
    for (int round = 0; round < 40; ++round) {
        soup.count = 0;
        soup_add_box(&soup, (Vec){0, 0, 0}, (Vec){1, 1, 1});
        soup_add_box(&soup, (Vec){1, 0, 0}, (Vec){2, 1, 1});
        soup_add_box(&soup, (Vec){0, 1, 0}, (Vec){1, 2, 1});
        for (uint32_t i = 0; i < soup.count; i += 3)
            if (random_below(&random, round % 2 ? 2 : 10) == 0)
                turn_over(i);
        expect_boxes(2, 3, 1e-6);
    }
}

static void a_miswound_face_is_repaired_where_diagonals_differ(void **state) {
    (void)state;
    for (uint32_t face = 0; face < 18; ++face) {
        soup.count = 0;
        add_part((Vec){1, 0, 0}, (Vec){2, 1, 1}, FLAW_DIAGONALS);
        add_part((Vec){0, 0, 0}, (Vec){1, 1, 1}, FLAW_DIAGONALS);
        add_part((Vec){0, 1, 0}, (Vec){1, 2, 1}, FLAW_DIAGONALS);
        turn_over(6 * face);
        turn_over(6 * face + 3);
        expect_boxes(2, 3, 1e-6);
    }
}

static void a_pile_of_closed_cubes_is_solid(void **state) {
    (void)state;
    Random random = {8};
    for (uint32_t flaw = 0; flaw < FLAWS; ++flaw) {
        Vec middles[27];
        uint32_t count = 0;
        soup.count = 0;
        for (int cell = 0; cell < 27; ++cell) {
            Vec low = cell_corner(cell % 3 + GRID * (cell / 3 % 3 + GRID * (cell / 9)));
            if (cell == 13 || random_below(&random, 5)) {
                add_part(low, vec_add(low, vec_splat(1)), (Flaw)flaw);
                middles[count++] = vec_add(low, vec_splat(0.5f));
            }
        }
        repeat_triangles((Flaw)flaw);
        HullSet set = decompose(soup_def(&soup));
        assert_near(set.report.mesh_volume, count, 1e-4);
        assert_near(set.volume / count, 1, 0.01);
        for (uint32_t i = 0; i < count; ++i)
            assert_between(height_over(&set, middles[i]), -2, 1e-3);
        cn3_geometry_release(set.compound);
    }
}

static double distance_to_blocks(const Blocks *blocks, Vec point) {
    double least = INFINITY;
    for (int cell = 0; cell < GRID * GRID * GRID; ++cell) {
        Vec beyond = vec_sub(vec_abs(vec_sub(point, vec_add(cell_corner(cell), vec_splat(0.5f)))), vec_splat(0.5f));
        if (is_full(blocks, cell % GRID, cell / GRID % GRID, cell / GRID / GRID))
            least = fmin(least, vec_length(vec_max(beyond, vec_splat(0))));
    }
    return least;
}

// The error is found by samples, so it is allowed to be a quarter too low.
static void hulls_cover_the_solid_and_keep_to_the_reported_error(void **state) {
    (void)state;
    Random random = {4};
    for (uint32_t round = 0; round < 8; ++round) {
        Blocks blocks = {0};
        for (int cell = 0; cell < 64; ++cell)
            blocks.full[cell % 4][cell / 4 % 4][cell / 16] = random_below(&random, 10) < 3 + round;
        make_skin(&blocks);
        Rot rotation = rot_from_attitude(round % 2 ? random_attitude(&random) : UPRIGHT);
        move_soup(rotation, 1, vec_splat(0));
        cn3_decomposition_def def = soup_def(&soup);
        def.max_hulls = round % 3 ? 32 : 5;
        HullSet set = decompose(def);
        for (int i = 0; i < 1000; ++i) {
            Vec point = vec_add(random_vec(&random, 2), vec_splat(2));
            double distance = distance_to_blocks(&blocks, point),
                   height = height_over(&set, rot_apply(rotation, point));
            if (distance == 0)
                assert_between(height, -4, 1e-3);
            if (height < 0)
                assert_between(distance, 0, fmax(1.25 * set.report.error, 0.04));
        }
        cn3_geometry_release(set.compound);
    }
}

static void a_ring_drops_over_a_peg(void **state) {
    (void)state;
    make_ring();
    HullSet set = decompose(soup_def(&soup));
    assert_near(set.volume / volume_within(soup.vertices, soup.triangles, soup.count / 3), 1, 0.05);
    Pos end = drop_over_peg(&set, 0.65f, 1);
    assert_near(end.y, 0.25 * sqrt(0.75), 0.01);
    assert_near(hypot(end.x, end.z), 0, 0.1);
    cn3_geometry_release(set.compound);
}

static void a_small_hole_in_a_large_plate_stays_open(void **state) {
    (void)state;
    const Vec outer[] = {{-5, 0, -5}, {5, 0, -5}, {5, 0, 5}, {-5, 0, 5}}, up = {0, 0.5f, 0}, hole = {1.7f, 0, -2.3f};
    soup.count = 0;
    for (int i = 0; i < 4; ++i) {
        Vec a = outer[i], b = outer[(i + 1) % 4];
        Vec c = vec_add(hole, vec_scale(b, 0.02f)), d = vec_add(hole, vec_scale(a, 0.02f));
        soup_add_quad(&soup, a, b, c, d);
        soup_add_quad(&soup, vec_add(d, up), vec_add(c, up), vec_add(b, up), vec_add(a, up));
        soup_add_quad(&soup, b, a, vec_add(a, up), vec_add(b, up));
        soup_add_quad(&soup, d, c, vec_add(c, up), vec_add(d, up));
    }
    HullSet set = decompose(soup_def(&soup));
    assert_in_range(set.report.hull_count, 4, 8); // One for each wall of the hole, or two.
    assert_between(height_over(&set, vec_add(hole, vec_scale(up, 0.5f))), 0.04, 0.11);
    cn3_geometry_release(set.compound);
}

static void a_sheet_is_given_the_thickness(void **state) {
    (void)state;
    Random random = {5};
    for (int round = 0; round < 4; ++round) {
        soup.count = 0;
        soup_add_side(&soup, (Vec){0, 0, 0}, (Vec){4, 0, 1}, 3);
        if (round >= 2)
            soup_add_side(&soup, (Vec){0, 0, 1}, (Vec){1, 0, 4}, 3);
        move_soup(rot_from_attitude(round % 2 ? random_attitude(&random) : UPRIGHT), 1, vec_splat(0));
        cn3_decomposition_def def = soup_def(&soup);
        def.thickness = 0.02f;
        HullSet set = decompose(def);
        assert_int_equal(set.report.hull_count, round < 2 ? 1 : 2);
        assert_near(set.volume / 0.02, round < 2 ? 4 : 7, 0.05);
        assert_near(set.report.mesh_volume, 0, 1e-5);
        cn3_geometry_release(set.compound);
    }
}

static void an_open_box_is_solid_unless_it_is_said_to_be_hollow(void **state) {
    (void)state;
    soup.count = 0;
    for (int side = 0; side < 5; ++side)
        soup_add_side(&soup, vec_splat(-1), vec_splat(1), side);
    expect_boxes(1, 8, 1e-6);
    cn3_decomposition_def def = soup_def(&soup);
    def.hollow = true;
    def.thickness = 0.01f;
    HullSet set = decompose(def);
    assert_int_equal(set.report.hull_count, 5);
    // A wall takes a rim of half a millimetre from its neighbours, which counts towards its thickness.
    assert_between(set.volume, 5 * 4 * 0.0095, 5 * 4 * 0.0101);
    assert_near(height_over(&set, vec_splat(0)), 0.995, 0.001);
    cn3_geometry_release(set.compound);
}

static void a_sealed_cavity_stays_empty(void **state) {
    (void)state;
    soup.count = 0;
    soup_add_box(&soup, vec_splat(-1), vec_splat(1));
    for (uint32_t i = 0; i < soup.count; i += 3)
        turn_over(i);
    soup_add_box(&soup, vec_splat(-2), vec_splat(2));
    HullSet set = decompose(soup_def(&soup));
    assert_near(set.volume, 64 - 8, 24 * 0.02); // The cavity's area, and the default error.
    assert_between(height_over(&set, vec_splat(0)), 0.98, 1.001);
    assert_near(set.report.mesh_volume, 64 - 8, 1e-4);
    cn3_geometry_release(set.compound);
}

static void the_report_names_the_limit_that_was_reached(void **state) {
    (void)state;
    make_ring();
    cn3_decomposition_def def = soup_def(&soup);
    def.max_hulls = 1;
    HullSet set = decompose(def);
    assert_true(set.report.limited_by_hulls && !set.report.limited_by_vertices);
    assert_near(set.report.error, 0.77, 0.04); // The hole's radius, and a little more at its mouth.
    cn3_geometry_release(set.compound);

    def.max_error = 0.9f;
    def.max_hulls = 32;
    set = decompose(def);
    assert_true(set.report.hull_count == 1 && !set.report.limited_by_hulls);
    cn3_geometry_release(set.compound);

    make_ell();
    def = soup_def(&soup);
    def.max_vertices = 4;
    set = decompose(def);
    assert_true(!set.report.limited_by_hulls && set.report.limited_by_vertices);
    cn3_geometry_release(set.compound);
}

static void needles_and_specks_still_become_hulls(void **state) {
    (void)state;
    Random random = {6};
    for (int round = 0; round < 200; ++round) {
        soup.count = 0;
        Vec offset = random_vec(&random, round % 3 ? 1 : 3e4f);
        for (int i = 0; i <= round % 4; ++i) {
            Vec a = vec_add(offset, random_vec(&random, 1));
            Vec b = vec_add(a, random_vec(&random, i == 0 ? 1 : powf(10, random_float(&random, -6, 0))));
            soup_add(&soup, a, b,
                     vec_add(a, random_vec(&random, powf(10, random_float(&random, round % 3 ? -5 : -1, 0)))));
        }
        cn3_decomposition_def def = soup_def(&soup);
        def.max_hulls = 1 + random_below(&random, 4);
        def.max_vertices = 4 + random_below(&random, 6);
        def.thickness = round % 2 ? 0 : CN_UNSET;
        def.max_error = round % 5 ? CN_UNSET : 0;
        cn3_geometry_release(decompose(def).compound);
    }
}

static void expect_refusal(const cn3_decomposition_def *def, const char *field) {
    Allocations allocations = {0};
    cn_allocator allocator = counting_allocator(&allocations);
    Geometry *compound = (Geometry *)&soup;
    cn_error error;
    assert_int_equal(cn3_decompose(def, &allocator, &compound, NULL, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, field);
    assert_null(compound);
    assert_nothing_held(&allocations);
}

#define assert_refused_with(change, field)           \
    do {                                             \
        make_table(0);                               \
        cn3_decomposition_def def = soup_def(&soup); \
        (change);                                    \
        expect_refusal(&def, field);                 \
    } while (0)

static void bad_input_is_named(void **state) {
    (void)state;
    assert_refused_with(def.triangle_count = 0, "triangle_count");
    assert_refused_with(def.vertex_count = 0, "vertex_count");
    assert_refused_with(def.vertices = NULL, "vertices");
    assert_refused_with(def.triangles = NULL, "triangles");
    assert_refused_with(soup.vertices[7].y = NAN, "vertices[7]");
    assert_refused_with(soup.vertices[8].z = INFINITY, "vertices[8]");
    assert_refused_with(soup.triangles[10] = soup.count, "triangles[3]");
    assert_refused_with(memset(soup.triangles, 0, sizeof soup.triangles), "triangles");
    assert_refused_with(move_soup(rot_from_attitude(UPRIGHT), 1e-5f, vec_splat(0)), "vertices");
    assert_refused_with(def.max_hulls = 0, "max_hulls");
    assert_refused_with(def.max_hulls = 257, "max_hulls");
    assert_refused_with(def.max_vertices = 3, "max_vertices");
    assert_refused_with(def.max_error = NAN, "max_error");
    assert_refused_with(def.thickness = -0.5f, "thickness");
    assert_refused_with(def.thickness = 3, "thickness");
    cn3_decomposition_def def = soup_def(&soup);
    Geometry *compound;
    assert_int_equal(cn3_decompose(&def, NULL, NULL, NULL, NULL), CN_INVALID_ARGUMENT);
    assert_int_equal(cn3_decompose(NULL, NULL, &compound, NULL, NULL), CN_INVALID_ARGUMENT);
}

static void make_step(void) {
    soup.count = 0;
    soup_add_box(&soup, vec_splat(0), (Vec){3, 1, 1});
    soup_add_box(&soup, (Vec){0, 1, 0}, (Vec){1, 2, 1});
    soup_add_side(&soup, (Vec){2, 3, 0}, (Vec){3, 3, 1}, 3);
}

static void fail_each_allocation(void) {
    cn3_decomposition_def def = soup_def(&soup);
    def.max_hulls = 2;
    for (uint64_t nth = 1;; ++nth) {
        Allocations allocations = {0};
        cn_allocator allocator = counting_allocator(&allocations);
        fail_nth_allocation(&allocations, nth);
        Geometry *compound;
        cn_status status = cn3_decompose(&def, &allocator, &compound, NULL, NULL);
        assert_int_equal(status, allocations.failed ? CN_OUT_OF_MEMORY : CN_OK);
        assert_true(allocations.failed == (compound == NULL));
        cn3_geometry_release(compound);
        assert_nothing_held(&allocations);
        if (!allocations.failed)
            break;
    }
}

static void running_out_of_memory_leaves_nothing(void **state) {
    (void)state;
    make_step();
    fail_each_allocation();
    soup.count = 30; // A box without a side.
    fail_each_allocation();
    soup.count = 0;
    soup_add_box(&soup, vec_splat(0), vec_splat(1));
    soup_add_box(&soup, (Vec){1, 0, 0}, (Vec){2, 1, 1});
    fail_each_allocation();
}

static void progress_rises_changes_nothing_and_can_cancel(void **state) {
    (void)state;
    make_step();
    move_soup(rot_from_attitude(turned(0.3f)), 1, vec_splat(0));
    cn3_decomposition_def def = soup_def(&soup);
    HullSet plain = decompose(def);
    for (uint32_t stop_at = 1;; ++stop_at) {
        Allocations allocations = {0};
        cn_allocator allocator = counting_allocator(&allocations);
        Watcher watcher = {.stop_at = stop_at};
        def.progress = (cn_progress){watch, &watcher};
        Geometry *compound;
        (void)fesetround(FE_DOWNWARD);
        cn_status status = cn3_decompose(&def, &allocator, &compound, NULL, NULL);
        (void)fesetround(FE_TONEAREST);
        if (watcher.calls < stop_at) {
            cn3_geometry_info watched, expected;
            assert_int_equal(cn3_geometry_get_info(compound, &watched), CN_OK);
            assert_int_equal(cn3_geometry_get_info(plain.compound, &expected), CN_OK);
            assert_int_equal(watched.hash, expected.hash);
            assert_near(watcher.done, 1, 0);
            cn3_geometry_release(compound);
            break;
        }
        assert_int_equal(status, CN_CANCELLED);
        assert_int_equal(watcher.calls, stop_at);
        assert_null(compound);
        assert_nothing_held(&allocations);
    }
    cn3_geometry_release(plain.compound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_mesh_gives_its_own_hull),
        cmocka_unit_test(shapes_of_boxes_give_those_boxes),
        cmocka_unit_test(any_turn_scale_or_offset_gives_the_same_boxes),
        cmocka_unit_test(a_messy_mesh_gives_what_a_clean_one_does),
        cmocka_unit_test(parts_that_touch_or_overlap_give_their_union),
        cmocka_unit_test(touching_cubes_may_be_wound_at_random),
        cmocka_unit_test(a_miswound_face_is_repaired_where_diagonals_differ),
        cmocka_unit_test(a_pile_of_closed_cubes_is_solid),
        cmocka_unit_test(hulls_cover_the_solid_and_keep_to_the_reported_error),
        cmocka_unit_test(a_ring_drops_over_a_peg),
        cmocka_unit_test(a_small_hole_in_a_large_plate_stays_open),
        cmocka_unit_test(a_sheet_is_given_the_thickness),
        cmocka_unit_test(an_open_box_is_solid_unless_it_is_said_to_be_hollow),
        cmocka_unit_test(a_sealed_cavity_stays_empty),
        cmocka_unit_test(the_report_names_the_limit_that_was_reached),
        cmocka_unit_test(needles_and_specks_still_become_hulls),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(running_out_of_memory_leaves_nothing),
        cmocka_unit_test(progress_rises_changes_nothing_and_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
