// Height fields: their input checks, reading them back, and edits.
#include "geometry/making.h"

#include "geometry/3d/terrain.h"
#include "geometry/parts.h"

typedef cn3_height_field_region Region;

static Terrain terrain, patch;

// Grids that end just before, at and after the sides of tiles and branches.
static void make_terrain(Random *random, uint32_t round) {
    static const uint32_t counts[] = {2, 3, 16, 17, 18, 33, 64, 65, 66, 90};
    terrain_init(&terrain, counts[round % 10], counts[(3 * round + round / 10) % 10], 0.7f);
    terrain.cell_size_z = 0.4f;
    terrain_raise(&terrain, random, 2, 0.3f);
    terrain_spot(&terrain, random, 9, round % 3 == 0 ? 1 : round % 3 == 1 ? 4 : 100000);
}

static Region random_region(Random *random, uint32_t most) {
    uint32_t x = random_below(random, terrain.count_x), z = random_below(random, terrain.count_z);
    uint32_t count_x = 1 + random_below(random, uint_min(most, terrain.count_x - x));
    return (Region){x, z, count_x, 1 + random_below(random, uint_min(most, terrain.count_z - z))};
}

// Copies the chosen arrays from the patch into a region of the terrain.
static void paste(Region region, bool heights, bool holes, bool materials) {
    for (uint32_t z = 0; z < region.count_z; ++z) {
        for (uint32_t x = 0; x < region.count_x; ++x) {
            uint32_t row = region.first_z + z, sample = row * terrain.count_x + region.first_x + x;
            bool has_cell = x + 1 < region.count_x && z + 1 < region.count_z;
            if (heights)
                terrain.heights[sample] = patch.heights[z * region.count_x + x];
            if (holes && has_cell)
                terrain.holes[sample - row] = patch.holes[z * (region.count_x - 1) + x];
            if (materials && has_cell)
                terrain.materials[sample - row] = patch.materials[z * (region.count_x - 1) + x];
        }
    }
}

static void assert_reads_back(const Geometry *field, Region region) {
    static Terrain before;
    before = terrain;
    assert_int_equal(cn3_height_field_read(field, region, patch.heights, patch.holes, patch.materials, NULL), CN_OK);
    paste(region, true, true, true);
    assert_true(memcmp((const char *)&terrain, (const char *)&before, sizeof terrain) == 0);
}

static void assert_lists_materials(const Geometry *field) {
    cn3_geometry_info info = info_of(field);
    Geometry *mesh = terrain_mesh(&terrain, vec_splat(1));
    assert_int_equal(info.material_count, info_of(mesh).material_count);
    for (uint32_t i = 0; i < info.material_count; ++i)
        assert_int_equal(info.materials[i].value, info_of(mesh).materials[i].value);
    cn3_geometry_release(mesh);
}

static void a_field_gives_back_what_it_was_made_from(void **state) {
    (void)state;
    Random random = {1};
    for (uint32_t round = 0; round < 30; ++round) {
        make_terrain(&random, round);
        Geometry *field = terrain_field(&terrain);
        cn3_geometry_info info = info_of(field);
        assert_true(info.type == CN3_SHAPE_HEIGHT_FIELD && !info.vertices && !info.triangles);
        assert_true(info.count_x == terrain.count_x && info.count_z == terrain.count_z);
        assert_true(info.cell_size_x == 0.7f && info.cell_size_z == 0.4f);
        assert_reads_back(field, (Region){0, 0, info.count_x, info.count_z});
        assert_reads_back(field, random_region(&random, 40));
        assert_lists_materials(field);
        cn3_geometry_release(field);
    }
}

static void triangles_are_numbered_as_the_header_says(void **state) {
    (void)state;
    make_terrain(&(Random){2}, 28);
    Geometry *field = terrain_field(&terrain), *mesh = terrain_mesh(&terrain, vec_splat(1));
    Shape shapes[] = {MADE(height_field, field), MADE(mesh, mesh)};
    assert_int_equal(shape_part_count(&shapes[0]), 2 * terrain_cell_count(&terrain));
    for (uint32_t number = 0; number < shape_part_count(&shapes[0]); ++number) {
        cn3_triangle triangles[2];
        for (int i = 0; i < 2; ++i) {
            assert_int_equal(cn3_geometry_get_triangle(shapes[i].geometry, number, &triangles[i], NULL), CN_OK);
            PartLabel label = shape_label(&shapes[i], number);
            assert_true(label.child == NONE && label.facet == number);
            assert_int_equal(label.material, terrain.materials[number / 2].value);
            assert_int_equal(triangles[i].material.value, label.material);
            assert_int_equal(triangles[i].is_absent, terrain.holes[number / 2]);
        }
        const Vec *at = triangles[0].corners;
        assert_true(vec_cross(vec_sub(at[1], at[0]), vec_sub(at[2], at[0])).y > 0);
        for (int i = 0; i < 3 && !triangles[0].is_absent; ++i)
            assert_true(vec_equal(at[i], triangles[1].corners[i]));
    }
    cn3_geometry_release(field);
    cn3_geometry_release(mesh);
}

// Round every triangle, old or new, that is not in the other field with the same material.
static Bounds brute_difference(const Shape *a, const Shape *b) {
    Bounds bounds = bounds_empty();
    for (uint32_t cell = 0; cell < shape_part_count(a) / 2; ++cell) {
        cn3_triangle halves[4];
        bool differs = false;
        for (uint32_t i = 0; i < 4; ++i)
            (void)cn3_geometry_get_triangle((i < 2 ? a : b)->geometry, 2 * cell + i % 2, &halves[i], NULL);
        for (uint32_t i = 0; i < 6; ++i)
            differs |= !vec_equal(halves[i / 3].corners[i % 3], halves[2 + i / 3].corners[i % 3]);
        differs |= halves[0].is_absent != halves[2].is_absent || halves[0].material.value != halves[2].material.value;
        for (uint32_t i = 0; differs && i < 12; ++i) {
            Vec corner = vec_mul(halves[i / 3].corners[i % 3], a->scale);
            if (!halves[i / 3].is_absent)
                bounds = bounds_merge(bounds, (Bounds){corner, corner});
        }
    }
    return bounds;
}

static void assert_difference_is_found(const Geometry *before, const Geometry *after) {
    Shape a = resolved(stretched(cn3_height_field(before), (Vec){2, 0.5f, 3}));
    Shape b = resolved(stretched(cn3_height_field(after), a.scale));
    Bounds found, expected = brute_difference(&a, &b);
    assert_true(height_fields_differ_within(&a, &b, &found));
    assert_true(vec_equal(found.low, expected.low) && vec_equal(found.high, expected.high));
}

// Makes the same edit to the terrain, once the old field has been seen to be unchanged.
static Geometry *edit_at_random(Random *random, const Geometry *field) {
    Region region = random_region(random, random_below(random, 2) ? 3 : 40);
    uint32_t arrays = uint_min(region.count_x, region.count_z) > 1 ? random_below(random, 8) : 1;
    terrain_init(&patch, region.count_x, region.count_z, 1);
    terrain_raise(&patch, random, 0, 3);
    terrain_spot(&patch, random, 3, 1 + random_below(random, 7));
    Geometry *edited;
    assert_int_equal(cn3_height_field_edit(field, region, arrays & 1 ? patch.heights : NULL,
                                           arrays & 2 ? patch.holes : NULL, arrays & 4 ? patch.materials : NULL, NULL,
                                           &edited, NULL),
                     CN_OK);
    static Terrain given;
    given = patch;
    assert_reads_back(field, region);
    patch = given;
    paste(region, arrays & 1, arrays & 2, arrays & 4);
    return edited;
}

static void an_edited_field_is_the_one_made_from_scratch(void **state) {
    (void)state;
    Random random = {3};
    for (uint32_t round = 0; round < 20; ++round) {
        make_terrain(&random, round);
        Geometry *field = terrain_field(&terrain);
        for (int edit = 0; edit < 12; ++edit) {
            Geometry *edited = edit_at_random(&random, field), *fresh = terrain_field(&terrain);
            Shape a = MADE(height_field, edited), b = MADE(height_field, fresh);
            Solid solids[] = {shape_solid(&a), shape_solid(&b)};
            assert_int_equal(info_of(edited).hash, info_of(fresh).hash);
            assert_int_equal(info_of(edited).memory_bytes, info_of(fresh).memory_bytes);
            assert_memory_equal(&solids[0], &solids[1], sizeof(Solid));
            assert_memory_equal(&edited->bounds, &fresh->bounds, sizeof(Bounds));
            assert_difference_is_found(field, edited);
            cn3_geometry_release(fresh);
            cn3_geometry_release(field);
            field = edited;
        }
        assert_reads_back(field, (Region){0, 0, terrain.count_x, terrain.count_z});
        cn3_geometry_release(field);
    }
}

static uint64_t terrain_hash(void) {
    Geometry *field = terrain_field(&terrain);
    uint64_t hash = info_of(field).hash;
    cn3_geometry_release(field);
    return hash;
}

static void the_hash_follows_all_content_and_nothing_else(void **state) {
    (void)state;
    terrain_init(&terrain, 33, 17, 1);
    uint64_t hashes[8] = {terrain_hash()};
    terrain.heights[5] = -0.0f;
    assert_int_equal(terrain_hash(), hashes[0]);
    terrain.heights[33 * 17 - 1] = 1, hashes[1] = terrain_hash();
    terrain.holes[500] = true, hashes[2] = terrain_hash();
    terrain.materials[17].value = 9, hashes[3] = terrain_hash();
    terrain.materials[17].value = 0, terrain.materials[18].value = 9, hashes[4] = terrain_hash();
    terrain.cell_size_x = 2, hashes[5] = terrain_hash();
    terrain.cell_size_z = 2, hashes[6] = terrain_hash();
    terrain_init(&terrain, 17, 33, 1), hashes[7] = terrain_hash();
    for (size_t i = 0; i < COUNT_OF(hashes); ++i)
        for (size_t j = 0; j < i; ++j)
            assert_int_not_equal(hashes[i], hashes[j]);
}

static void an_edit_costs_what_it_touches(void **state) {
    (void)state;
    enum { SIDE = 1025 };
    static float heights[SIDE * SIDE];
    cn3_height_field_def def = cn3_height_field_defaults();
    def.count_x = def.count_z = SIDE;
    def.heights = heights;
    Geometry *field, *edited;
    assert_int_equal(cn3_height_field_create(&def, NULL, &field, NULL), CN_OK);
    assert_true(info_of(field).memory_bytes < (uint64_t)8 * SIDE * SIDE);

    // The middle sample is under four of every kind of node.
    Allocations allocations = {0};
    cn_allocator allocator = counting_allocator(&allocations);
    Region middle = {SIDE / 2, SIDE / 2, 1, 1};
    assert_int_equal(cn3_height_field_edit(field, middle, &(float){3}, NULL, NULL, &allocator, &edited, NULL), CN_OK);
    assert_in_range(allocations.held_bytes, 1, 12000);
    assert_true(field->bounds.high.y == 0 && edited->bounds.high.y == 3);

    Shape small = MADE(height_field, terrain_field(&terrain)), large = MADE(height_field, field);
    assert_false(height_fields_differ_within(&small, &large, &(Bounds){0}));
    cn3_geometry_release(small.geometry);
    cn3_geometry_release(field);
    cn3_geometry_release(edited);
    assert_nothing_held(&allocations);
}

#define assert_def_refused(member, value, text)                                          \
    do {                                                                                 \
        cn3_height_field_def def = terrain_def(&terrain);                                \
        def.member = value;                                                              \
        assert_refusal(cn3_height_field_create(&def, NULL, &made, &error), error, text); \
        assert_null(made);                                                               \
    } while (0)

static void a_bad_definition_is_named(void **state) {
    (void)state;
    Geometry *made;
    cn_error error;
    terrain_init(&terrain, 5, 4, 1);
    assert_refusal(cn3_height_field_create(NULL, NULL, &made, &error), error, "def is NULL");
    assert_refusal(cn3_height_field_create(NULL, NULL, NULL, &error), error, "field is NULL");
    assert_def_refused(count_x, 1, "count_x is 1; must be in [2, 16385]");
    assert_def_refused(count_z, 16386, "count_z is 16386; must be in [2, 16385]");
    assert_def_refused(cell_size_x, 0, "cell_size_x is 0; must be in [0.0001, 1000000]");
    assert_def_refused(cell_size_z, 5e5f,
                       "cell_size_z is 500000, which makes the field 1.5e+06 m across; must keep it within 1e+06");
    assert_def_refused(heights, NULL, "heights is NULL");
    terrain.heights[19] = NAN;
    assert_def_refused(holes, NULL, "heights[19] is not finite");
    terrain.heights[7] = -2e6f;
    assert_def_refused(holes, NULL, "heights[7] is -2000000; must be in [-1000000, 1000000]");
}

static void a_bad_region_or_number_is_named(void **state) {
    (void)state;
    terrain_init(&terrain, 5, 4, 1);
    Geometry *field = terrain_field(&terrain), *mesh = terrain_mesh(&terrain, vec_splat(1)), *made;
    cn_error error;
    const struct {
        const Geometry *field;
        Region region;
        const char *text;
    } cases[] = {{NULL, {0, 0, 2, 2}, "field is NULL"},
                 {mesh, {0, 0, 2, 2}, "field is not a height field"},
                 {field, {5, 0, 1, 1}, "region.first_x is 5; must be in [0, 4]"},
                 {field, {0, 4, 1, 1}, "region.first_z is 4; must be in [0, 3]"},
                 {field, {2, 0, UINT32_MAX, 1}, "region.count_x is 4294967295; must be in [1, 3]"},
                 {field, {0, 1, 1, 0}, "region.count_z is 0; must be in [1, 3]"}};
    for (size_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_refusal(cn3_height_field_read(cases[i].field, cases[i].region, patch.heights, NULL, NULL, &error), error,
                       cases[i].text);
        assert_refusal(cn3_height_field_edit(cases[i].field, cases[i].region, NULL, NULL, NULL, NULL, &made, &error),
                       error, cases[i].text);
    }
    Region one = {1, 1, 1, 1};
    assert_refusal(cn3_height_field_edit(field, one, NULL, NULL, NULL, NULL, NULL, &error), error, "edited is NULL");
    assert_refusal(cn3_height_field_edit(field, one, &(float){INFINITY}, NULL, NULL, NULL, &made, &error), error,
                   "heights[0] is not finite");
    assert_refusal(cn3_height_field_edit(field, one, NULL, &(bool){true}, NULL, NULL, &made, &error), error,
                   "region.count_x is 1, which leaves no cell for holes or materials; a cell takes 2 samples each way");
    assert_refusal(cn3_geometry_get_triangle(field, 24, &(cn3_triangle){0}, &error), error,
                   "number is 24; must be in [0, 23]");
    assert_refusal(cn3_geometry_get_triangle(mesh, 0, NULL, &error), error, "triangle is NULL");
    cn3_geometry_release(field);
    cn3_geometry_release(mesh);
}

static cn_status make_field(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    cn3_height_field_def def = terrain_def(&terrain);
    return cn3_height_field_create(&def, allocator, made, error);
}

static cn_status make_edited_field(const cn_allocator *allocator, Geometry **made, cn_error *error) {
    Geometry *field;
    *made = NULL;
    TRY(make_field(allocator, &field, error));
    cn_status status = cn3_height_field_edit(field, (Region){60, 10, 8, 9}, terrain.heights, terrain.holes,
                                             terrain.materials, allocator, made, error);
    cn3_geometry_release(field);
    return status;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    terrain_init(&terrain, 70, 20, 1);
    terrain_spot(&terrain, &(Random){4}, 5, 50);
    starve(make_edited_field);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_gives_back_what_it_was_made_from),
        cmocka_unit_test(triangles_are_numbered_as_the_header_says),
        cmocka_unit_test(an_edited_field_is_the_one_made_from_scratch),
        cmocka_unit_test(the_hash_follows_all_content_and_nothing_else),
        cmocka_unit_test(an_edit_costs_what_it_touches),
        cmocka_unit_test(a_bad_definition_is_named),
        cmocka_unit_test(a_bad_region_or_number_is_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
