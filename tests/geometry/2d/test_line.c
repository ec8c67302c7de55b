// Making chains and height fields: numbers, materials, mass, hashes, edits, walks and bad input.
#include "cairn/cairn2d.h"
#include "geometry/parts.h"
#include "geometry/scatter.h"

static Geometry *chain_of(const Vec *points, uint32_t count, bool is_loop, const cn_material_id *materials) {
    cn2_chain_def def = cn2_chain_defaults();
    def.vertices = points, def.vertex_count = count, def.is_loop = is_loop, def.materials = materials;
    Geometry *chain;
    assert_int_equal(cn2_chain_create_from(&def, NULL, &chain, NULL), CN_OK);
    return chain;
}

static cn2_segment_info segment_of(const Geometry *line, uint32_t number) {
    cn2_segment_info segment;
    assert_int_equal(cn2_geometry_get_segment(line, number, &segment, NULL), CN_OK);
    return segment;
}

static uint64_t spend_for_hash(Geometry *geometry) {
    uint64_t hash = info_of(geometry).hash;
    cn2_geometry_release(geometry);
    return hash;
}

static void repeated_points_keep_their_numbers(void **state) {
    (void)state;
    const Vec points[] = {{0, 0}, {0, 0}, {1, 0}, {1, 1e-6f}, {1, 1}, {0, 0}};
    const cn_material_id materials[] = {{0}, {9}, {0}, {4}, {9}, {0}};
    Shape loop = MADE(chain, chain_of(points, 6, true, materials));
    cn2_geometry_info info = info_of(loop.geometry);
    assert_true(info.is_loop && info.vertex_count == 6 && info.segment_count == 6 && info.skipped_segment_count == 3);
    assert_true(info.material_count == 2 && info.materials[0].value == 4 && info.materials[1].value == 9);
    for (uint32_t i = 0; i < 6; ++i) {
        assert_int_equal(segment_of(loop.geometry, i).is_absent, i == 0 || i == 2 || i == 5);
        assert_int_equal(segment_of(loop.geometry, i).material.value, materials[i].value);
        assert_true(shape_label(&loop, i).facet == i && shape_label(&loop, i).material == materials[i].value);
    }
    assert_true(vec_equal(segment_of(loop.geometry, 3).start, points[2]));
    assert_near(shape_solid(&loop).volume, 0.5, 1e-6);
    cn2_geometry_release(loop.geometry);
}

static void a_chains_hash_follows_its_content(void **state) {
    (void)state;
    const Vec points[] = {{0, 0}, {1, 0}, {1, 1}}, signed_points[] = {{-0.0f, 0}, {1, -0.0f}, {1, 1}};
    const cn_material_id none[3] = {{0}}, first[3] = {{5}}, second[3] = {{0}, {5}};
    uint64_t plain = spend_for_hash(chain_of(points, 3, false, NULL));
    assert_int_equal(spend_for_hash(chain_of(signed_points, 3, false, none)), plain);
    assert_int_not_equal(spend_for_hash(chain_of(points, 3, true, NULL)), plain);
    assert_int_not_equal(spend_for_hash(chain_of(points, 3, false, first)),
                         spend_for_hash(chain_of(points, 3, false, second)));
}

// An L of three unit squares, whose centres are at (0.5, 0.5), (1.5, 0.5) and (0.5, 1.5) from its corner.
static void a_loop_weighs_as_its_area(void **state) {
    (void)state;
    const Vec outline[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    for (int winding = 0; winding < 2; ++winding) {
        Vec points[6];
        for (int i = 0; i < 6; ++i)
            points[i] = vec_add(outline[winding ? 5 - i : i], (Vec){1000, 0});
        Shape loop = MADE(chain, chain_of(points, 6, true, NULL));
        loop.scale = (Vec){2, 3};
        Solid solid = shape_solid(&loop);
        assert_near(solid.volume, 18, 1e-4);
        assert_near(solid.centre.x, 2 * (1000 + 5.0 / 6), 1e-3);
        assert_near(solid.centre.y, 3 * 5.0 / 6, 1e-5);
        assert_near(solid.inertia, (4 + 9) * (1.0 / 12 + 2.0 / 9), 1e-4);
        cn2_geometry_release(loop.geometry);
    }
}

// Scaled, it is rods of 1 and 3 m at right angles.
static void an_open_chain_weighs_as_a_wire(void **state) {
    (void)state;
    const Vec scales[] = {{1, 3}, {2, 2}};
    for (int i = 0; i < 2; ++i) {
        const Vec points[] = {{1 / scales[i].x, 0}, {0, 0}, {0, 3 / scales[i].y}};
        Shape wire = MADE(chain, chain_of(points, 3, false, NULL));
        wire.scale = scales[i];
        Solid solid = shape_solid(&wire);
        assert_true(solid.volume == 0 && vec_equal(solid.centre, (Vec){0.125f, 1.125f}));
        assert_near(solid.inertia, (1 + 27) / 3.0 / 4 - 0.125 * 0.125 - 1.125 * 1.125, 1e-6);
        cn2_geometry_release(wire.geometry);
    }
}

enum { SAMPLES = 700 };

typedef struct Terrain {
    float heights[SAMPLES];
    bool holes[SAMPLES];
    cn_material_id materials[SAMPLES];
} Terrain;

static void scatter_terrain(Random *random, Terrain *terrain) {
    for (int i = 0; i < SAMPLES; ++i) {
        terrain->heights[i] = 3 * sinf(0.02f * (float)i) + random_float(random, 0, 0.3f);
        terrain->holes[i] = random_below(random, 10) == 0;
        terrain->materials[i].value = random_below(random, 4);
    }
}

static cn2_height_field_def def_of(const Terrain *terrain) {
    cn2_height_field_def def = cn2_height_field_defaults();
    assert_true(def.cell_size == 1 && def.size == sizeof def);
    def.count = SAMPLES, def.cell_size = 0.3f;
    def.heights = terrain->heights, def.holes = terrain->holes, def.materials = terrain->materials;
    return def;
}

static Geometry *field_of(const Terrain *terrain) {
    cn2_height_field_def def = def_of(terrain);
    Geometry *field;
    assert_int_equal(cn2_height_field_create(&def, NULL, &field, NULL), CN_OK);
    return field;
}

static void an_edit_equals_a_field_made_anew(void **state) {
    (void)state;
    Random random = {1};
    static Terrain terrain, other;
    scatter_terrain(&random, &terrain);
    Shape field = MADE(height_field, field_of(&terrain));
    for (int trial = 0; trial < 80; ++trial) {
        scatter_terrain(&random, &other);
        cn2_height_field_region region = {random_below(&random, SAMPLES - 20), 1 + random_below(&random, 21)};
        Geometry *edited;
        assert_int_equal(cn2_height_field_edit(field.geometry, region, trial & 1 ? other.heights : NULL,
                                               trial & 2 ? other.holes : NULL, trial & 4 ? other.materials : NULL, NULL,
                                               &edited, NULL),
                         CN_OK);
        assert_int_equal(info_of(field.geometry).hash, spend_for_hash(field_of(&terrain)));
        memcpy(terrain.heights + region.first, other.heights, trial & 1 ? region.count * sizeof(float) : 0);
        memcpy(terrain.holes + region.first, other.holes, trial & 2 ? region.count - 1 : 0);
        memcpy(terrain.materials + region.first, other.materials,
               trial & 4 ? (region.count - 1) * sizeof(cn_material_id) : 0);
        assert_int_equal(cn2_height_field_read(edited, (cn2_height_field_region){0, SAMPLES}, other.heights,
                                               other.holes, other.materials, NULL),
                         CN_OK);
        assert_memory_equal(other.heights, terrain.heights, sizeof other.heights);
        assert_memory_equal(other.holes, terrain.holes, SAMPLES - 1);
        assert_memory_equal(other.materials, terrain.materials, (SAMPLES - 1) * sizeof(cn_material_id));

        Shape next = MADE(height_field, edited);
        Bounds bounds;
        assert_true(height_fields_differ_within(&field, &next, &bounds));
        assert_int_equal(bounds.low.x <= bounds.high.x, info_of(edited).hash != info_of(field.geometry).hash);
        assert_true(bounds.low.x >= 0.3f * ((float)region.first - 1.01f));
        assert_true(bounds.high.x <= 0.3f * ((float)(region.first + region.count) + 0.01f));
        for (uint32_t i = 0; i + 1 < SAMPLES; ++i) {
            cn2_segment_info old = segment_of(field.geometry, i), now = segment_of(edited, i);
            Bounds both = {vec_min(vec_min(old.start, old.end), vec_min(now.start, now.end)),
                           vec_max(vec_max(old.start, old.end), vec_max(now.start, now.end))};
            if (old.start.y != now.start.y || old.is_absent != now.is_absent ||
                old.material.value != now.material.value)
                assert_true(bounds_room(bounds, both) >= 0);
        }
        cn2_geometry_release(field.geometry);
        field = next;
    }
    cn2_geometry_release(field.geometry);
}

typedef struct Visits {
    Beam beam;
    uint32_t count, most, numbers[SAMPLES];
} Visits;

static void note_visit(void *context, const Part *part) {
    Visits *visits = context;
    visits->numbers[visits->count++] = part->number;
    visits->beam.limit = visits->count == visits->most ? -1 : visits->beam.limit;
}

// Whether the beam's bounds, grown by `margin`, pass through a segment's at any of many moments.
static bool passes(const Beam *beam, cn2_segment_info segment, Vec scale, float margin) {
    Bounds bounds = {vec_mul(vec_min(segment.start, segment.end), scale),
                     vec_mul(vec_max(segment.start, segment.end), scale)};
    for (int step = 0; step <= 200 && bounds_overlap(bounds_widen(beam_bounds(beam), margin), bounds); ++step) {
        Vec travel = vec_scale(beam->motion, beam->limit * (float)step / 200);
        if (bounds_overlap(bounds_widen(bounds, margin),
                           (Bounds){vec_add(beam->bounds.low, travel), vec_add(beam->bounds.high, travel)}))
            return !segment.is_absent;
    }
    return false;
}

static void a_walk_goes_near_to_far_and_heeds_its_limit(void **state) {
    (void)state;
    Random random = {2};
    static Terrain terrain;
    scatter_terrain(&random, &terrain);
    Shape field = MADE(height_field, field_of(&terrain));
    for (int trial = 0; trial < 1500; ++trial) {
        field.scale = scatter_vec(&random, 0.5f, 2);
        Vec start = {random_float(&random, -20, 250), random_float(&random, -5, 5)};
        Vec motion = {trial % 7 ? random_float(&random, -100, 100) : 0, trial % 5 ? random_float(&random, -9, 9) : 0};
        Beam beam = {bounds_widen((Bounds){start, start}, (float)(trial % 2)), motion, random_float(&random, 0, 1), 0};
        Visits visits = {.beam = beam};
        height_field_assembly.visit(&field, &visits.beam, note_visit, &visits);
        uint32_t seen = 0;
        for (uint32_t i = 0; i + 1 < SAMPLES; ++i) {
            uint32_t number = motion.x < 0 ? SAMPLES - 2 - i : i;
            bool is_seen = seen < visits.count && visits.numbers[seen] == number;
            assert_int_equal(passes(&beam, segment_of(field.geometry, number), field.scale, is_seen ? 0.3f : 0),
                             is_seen);
            seen += is_seen;
        }
        assert_int_equal(seen, visits.count);
        visits = (Visits){.beam = beam, .most = 2};
        height_field_assembly.visit(&field, &visits.beam, note_visit, &visits);
        assert_int_equal(visits.count, uint_min(seen, 2));
    }
    cn2_geometry_release(field.geometry);
}

static void bad_chains_are_refused(void **state) {
    (void)state;
    Geometry *made;
    cn_error error;
    const Vec points[] = {{1, 1}, {1, 1}, {1, 1}, {NAN, 0}};
    assert_refusal(cn2_chain_create(points, 2, true, NULL, &made, &error), error,
                   "vertex_count is 2; must be in [3, 16777216]");
    assert_refusal(cn2_chain_create(NULL, 2, false, NULL, &made, &error), error, "vertices is NULL");
    assert_refusal(cn2_chain_create(points, 4, false, NULL, &made, &error), error, "vertices[3] is not finite");
    assert_refusal(cn2_chain_create(points, 3, true, NULL, &made, &error), error,
                   "vertices are all at one place; must span at least 0.0001");
    assert_refusal(cn2_chain_create(points, 3, true, NULL, NULL, &error), error, "chain is NULL");
    assert_refusal(cn2_chain_create_from(NULL, NULL, &made, &error), error, "def is NULL");
    assert_null(made);
}

static void bad_height_fields_are_refused(void **state) {
    (void)state;
    static Terrain terrain;
    Geometry *field = field_of(&terrain), *made;
    cn_error error;
    cn2_height_field_def def = def_of(&terrain);
    def.cell_size = 0;
    assert_int_equal(cn2_height_field_create(&def, NULL, &made, &error), CN_INVALID_ARGUMENT);
    assert_string_equal(error.field, "cell_size");
    def.cell_size = 10000;
    assert_refusal(cn2_height_field_create(&def, NULL, &made, &error), error,
                   "cell_size makes the field 6990000 m wide; must keep it within 1000000");
    def.cell_size = 1, terrain.heights[1] = INFINITY;
    assert_refusal(cn2_height_field_create(&def, NULL, &made, &error), error, "heights[1] is not finite");
    def.count = 1;
    assert_refusal(cn2_height_field_create(&def, NULL, &made, &error), error, "count is 1; must be in [2, 1048577]");
    cn2_height_field_region region = {SAMPLES - 2, 2};
    assert_refusal(cn2_height_field_edit(field, region, terrain.heights, NULL, NULL, NULL, &made, &error), error,
                   "heights[1] is not finite");
    region.count = UINT32_MAX;
    assert_refusal(cn2_height_field_read(field, region, NULL, NULL, NULL, &error), error,
                   "region.count is 4294967295; must be in [1, 2]");
    assert_refusal(cn2_height_field_read(NULL, region, NULL, NULL, NULL, &error), error,
                   "field must be a height field");
    assert_refusal(cn2_geometry_get_segment(field, SAMPLES - 1, &(cn2_segment_info){0}, &error), error,
                   "number is 699; there are 699 segments");
    assert_null(made);
    cn2_geometry_release(field);
}

static const cn_material_id some_materials[] = {{3}, {0}, {2}};

static cn_status make_chain(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    const Vec points[] = {{0, 0}, {1, 0}, {1, 1}};
    return cn2_chain_create_from(&(cn2_chain_def){sizeof(cn2_chain_def), 3, true, points, some_materials}, allocator,
                                 made, error);
}

static cn_status make_edit(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    static Terrain terrain;
    cn2_height_field_def def = def_of(&terrain);
    TRY(cn2_height_field_create(&def, allocator, made, error));
    Geometry *field = *made;
    cn_status status = cn2_height_field_edit(field, (cn2_height_field_region){5, 4}, NULL, NULL, some_materials,
                                             allocator, made, error);
    cn2_geometry_release(field);
    return status;
}

static void want_of_memory_leaks_nothing(void **state) {
    (void)state;
    starve(make_chain);
    starve(make_edit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeated_points_keep_their_numbers),
        cmocka_unit_test(a_chains_hash_follows_its_content),
        cmocka_unit_test(a_loop_weighs_as_its_area),
        cmocka_unit_test(an_open_chain_weighs_as_a_wire),
        cmocka_unit_test(an_edit_equals_a_field_made_anew),
        cmocka_unit_test(a_walk_goes_near_to_far_and_heeds_its_limit),
        cmocka_unit_test(bad_chains_are_refused),
        cmocka_unit_test(bad_height_fields_are_refused),
        cmocka_unit_test(want_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
