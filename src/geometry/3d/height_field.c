// Checks what a caller gives to make, read or edit a height field.
#include "geometry/3d/height_field.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "geometry/geometry.h"

#include <stdio.h>

static const Field definition_rows[] = {
    {WHOLE(cn3_height_field_def, count_x, 1, 0, 2, MAX_FIELD_SAMPLES), .flags = FIELD_REQUIRED},
    {WHOLE(cn3_height_field_def, count_z, 2, 0, 2, MAX_FIELD_SAMPLES), .flags = FIELD_REQUIRED},
    {NUMBER(cn3_height_field_def, cell_size_x, 3, 1, MIN_SHAPE_SIZE, MAX_SHAPE_SIZE)},
    {NUMBER(cn3_height_field_def, cell_size_z, 4, 1, MIN_SHAPE_SIZE, MAX_SHAPE_SIZE)},
};
static const FieldTable definition_fields = FIELD_TABLE("height field", definition_rows, cn3_height_field_def);

void cn3_height_field_defaults_sized(cn3_height_field_def *def, size_t size) {
    cn3_height_field_def whole;
    fields_set_defaults(&definition_fields, &whole);
    definition_export(&definition_fields, &whole, def, size);
}

static cn_status check_width(const char *field, uint32_t count, float cell_size, cn_error *error) {
    float width = (float)(count - 1) * cell_size;
    if (width > (float)MAX_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, field,
                    "is %g, which makes the field %g m across; must keep it within %g", cell_size, width,
                    MAX_SHAPE_SIZE);
    return CN_OK;
}

static cn_status check_heights(const float *heights, uint32_t count, cn_error *error) {
    uint32_t i = 0;
    while (i < count && float_abs(heights[i]) <= (float)MAX_SHAPE_SIZE)
        ++i;
    if (i == count)
        return CN_OK;
    char element[32];
    (void)snprintf(element, sizeof element, "heights[%u]", i);
    if (!float_is_finite(heights[i]))
        return FAIL(error, CN_INVALID_ARGUMENT, element, "is not finite");
    return FAIL(error, CN_INVALID_ARGUMENT, element, "is %.8g; must be in [%.8g, %.8g]", heights[i], -MAX_SHAPE_SIZE,
                MAX_SHAPE_SIZE);
}

static cn_status check_region(const Geometry *geometry, Region region, cn_error *error) {
    if (!geometry || geometry->type != CN3_SHAPE_HEIGHT_FIELD)
        return FAIL(error, CN_INVALID_ARGUMENT, "field", "is %s", geometry ? "not a height field" : "NULL");
    const HeightField *field = (const HeightField *)geometry;
    TRY(check_count("region.first_x", region.first_x, 0, field->count_x - 1, error));
    TRY(check_count("region.first_z", region.first_z, 0, field->count_z - 1, error));
    TRY(check_count("region.count_x", region.count_x, 1, field->count_x - region.first_x, error));
    return check_count("region.count_z", region.count_z, 1, field->count_z - region.first_z, error);
}

static void dispose_field(Asset *asset) { asset_release(&((HeightField *)asset)->root->asset); }

static void describe_field(HeightField *field) {
    Geometry *geometry = &field->geometry;
    float low, high;
    node_range(field->root, &low, &high);
    geometry->bounds = (Bounds){{0, low <= high ? low : 0, 0},
                                {(float)(field->count_x - 1) * field->cell_size_x, low <= high ? high : 0,
                                 (float)(field->count_z - 1) * field->cell_size_z}};
    geometry->part_count = 2 * (field->count_x - 1) * (field->count_z - 1);
    geometry->materials = field->root->materials;
    geometry->material_count = field->root->material_count;
    uint64_t hash = hash_word(hash_word(hash_text(0, "height field"), field->count_x), field->count_z);
    hash = hash_floats(hash_floats(hash, &field->cell_size_x, 1), &field->cell_size_z, 1);
    geometry->asset.hash = hash_finish(hash_word(hash, field->root->asset.hash));
}

static cn_status make_field(const HeightField *old, const Revision *revision, const cn_allocator *allocator,
                            Geometry **made, cn_error *error) {
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    if (revision->heights)
        TRY(check_heights(revision->heights, revision->region.count_x * revision->region.count_z, error));
    const HeightNode *root = height_field_revise(&memory, old, revision);
    if (!root)
        return FAIL_MEMORY(error);
    HeightField *field = (HeightField *)geometry_create(&memory, CN3_SHAPE_HEIGHT_FIELD, sizeof *field);
    if (!field) {
        asset_release(&root->asset);
        return FAIL_MEMORY(error);
    }
    field->count_x = old->count_x;
    field->count_z = old->count_z;
    field->cell_size_x = old->cell_size_x;
    field->cell_size_z = old->cell_size_z;
    field->shift = old->shift;
    field->root = root;
    field->geometry.asset.dispose = dispose_field;
    describe_field(field);
    *made = &field->geometry;
    return CN_OK;
}

cn_status cn3_height_field_create(const cn3_height_field_def *def, const cn_allocator *allocator, Geometry **field,
                                  cn_error *error) {
    EXACT_FLOATS;
    if (!field)
        return FAIL(error, CN_INVALID_ARGUMENT, "field", "is NULL");
    *field = NULL;
    cn3_height_field_def own;
    TRY(definition_import(&definition_fields, def, &own, error));
    TRY(check_width("cell_size_x", own.count_x, own.cell_size_x, error));
    TRY(check_width("cell_size_z", own.count_z, own.cell_size_z, error));
    if (!own.heights)
        return FAIL(error, CN_INVALID_ARGUMENT, "heights", "is NULL");
    HeightField blank = {.count_x = own.count_x,
                         .count_z = own.count_z,
                         .cell_size_x = own.cell_size_x,
                         .cell_size_z = own.cell_size_z,
                         .shift = TILE_SHIFT};
    while (1u << blank.shift < uint_max(own.count_x, own.count_z) - 1)
        blank.shift += 2;
    Revision whole = {{0, 0, own.count_x, own.count_z}, own.heights, own.holes, own.materials};
    return make_field(&blank, &whole, allocator, field, error);
}

cn_status cn3_height_field_edit(const Geometry *field, Region region, const float *heights, const bool *holes,
                                const cn_material_id *materials, const cn_allocator *allocator, Geometry **edited,
                                cn_error *error) {
    EXACT_FLOATS;
    if (!edited)
        return FAIL(error, CN_INVALID_ARGUMENT, "edited", "is NULL");
    *edited = NULL;
    TRY(check_region(field, region, error));
    if ((holes || materials) && uint_min(region.count_x, region.count_z) < 2)
        return FAIL(error, CN_INVALID_ARGUMENT, region.count_x < 2 ? "region.count_x" : "region.count_z",
                    "is 1, which leaves no cell for holes or materials; a cell takes 2 samples each way");
    return make_field((const HeightField *)field, &(Revision){region, heights, holes, materials}, allocator, edited,
                      error);
}

cn_status cn3_height_field_read(const Geometry *field, Region region, float *heights, bool *holes,
                                cn_material_id *materials, cn_error *error) {
    TRY(check_region(field, region, error));
    const HeightField *grid = (const HeightField *)field;
    uint32_t end_x = region.first_x + region.count_x, end_z = region.first_z + region.count_z;
    for (uint32_t z = region.first_z; heights && z < end_z; ++z)
        for (uint32_t x = region.first_x; x < end_x; ++x)
            *heights++ = field_height(grid, x, z);
    for (uint32_t z = region.first_z; (holes || materials) && z + 1 < end_z; ++z) {
        for (uint32_t x = region.first_x; x + 1 < end_x; ++x) {
            Cell cell = field_cell(grid, x, z);
            if (holes)
                *holes++ = !cell_is_present(cell, 0, 0);
            if (materials)
                *materials++ = (cn_material_id){cell_material(cell)};
        }
    }
    return CN_OK;
}
