// Makes, reads, edits and compares 2D height fields.
#include "base/float_mode.h"
#include "base/hash.h"
#include "geometry/2d/line.h"
#include "geometry/geometry.h"

#include <stdio.h>

typedef cn2_height_field_def FieldDef;
typedef cn2_height_field_region Region;

static const Field def_rows[] = {
    {FIELD(FieldDef, cell_size, 1, FIELD_FLOAT, 1), .initial = {1}, .low = MIN_SHAPE_SIZE, .high = MAX_SHAPE_SIZE},
};
static const FieldTable def_fields = FIELD_TABLE("height field", def_rows, FieldDef);

static cn_status check_heights(const float *heights, uint32_t count, cn_error *error) {
    for (uint32_t i = 0; i < count; ++i) {
        if (float_abs(heights[i]) <= MAX_SHAPE_SIZE)
            continue;
        char element[32];
        (void)snprintf(element, sizeof element, "heights[%u]", i);
        if (!float_is_finite(heights[i]))
            return FAIL(error, CN_INVALID_ARGUMENT, element, "is not finite");
        return FAIL(error, CN_INVALID_ARGUMENT, element, "is %.8g; must be in [%.8g, %.8g]", heights[i],
                    -MAX_SHAPE_SIZE, MAX_SHAPE_SIZE);
    }
    return CN_OK;
}

static cn_status check_def(const FieldDef *def, cn_error *error) {
    TRY(check_count("count", def->count, 2, MAX_CELLS + 1, error));
    double width = (double)def->cell_size * (def->count - 1);
    if (width > MAX_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, "cell_size", "makes the field %.8g m wide; must keep it within %.8g",
                    width, MAX_SHAPE_SIZE);
    if (!def->heights)
        return FAIL(error, CN_INVALID_ARGUMENT, "heights", "is NULL");
    return check_heights(def->heights, def->count, error);
}

static cn_status check_region(const Geometry *field, Region region, cn_error *error) {
    if (!field || field->type != CN2_SHAPE_HEIGHT_FIELD)
        return FAIL(error, CN_INVALID_ARGUMENT, "field", "must be a height field");
    TRY(check_count("region.first", region.first, 0, field->part_count, error));
    return check_count("region.count", region.count, 1, field->part_count + 1 - region.first, error);
}

static uint32_t run_count(uint32_t cell_count, int level) { return ((cell_count - 1) >> (RUN_BITS * level)) + 1; }

// A field's arrays while they may still be written.
typedef struct FieldArrays {
    float *heights;
    bool *holes;
    HeightRange *ranges[RUN_LEVELS];
} FieldArrays;

static FieldArrays lay_out_field(uint32_t cell_count, LineMaterials *materials, Carver *carver) {
    FieldArrays arrays = {0};
    carve(carver, 1, sizeof(HeightField));
    arrays.heights = carve(carver, cell_count + 1, sizeof(float));
    arrays.holes = carve(carver, cell_count, sizeof(bool));
    for (int level = 1; level < RUN_LEVELS; ++level)
        arrays.ranges[level] = carve(carver, run_count(cell_count, level), sizeof(HeightRange));
    line_materials_lay_out(materials, carver);
    return arrays;
}

static void find_ranges(HeightField *field, const FieldArrays *arrays) {
    for (int level = 1; level < RUN_LEVELS; ++level) {
        HeightRange *ranges = arrays->ranges[level];
        for (uint32_t run = 0; run < run_count(field->line.geometry.part_count, level - 1); ++run) {
            HeightRange part = height_field_range(field, level - 1, run), *whole = &ranges[run >> RUN_BITS];
            bool is_first = run % (1 << RUN_BITS) == 0;
            *whole =
                is_first ? part : (HeightRange){float_min(whole->low, part.low), float_max(whole->high, part.high)};
        }
        field->ranges[level] = ranges;
    }
}

static void finish_field(HeightField *field) {
    Geometry *geometry = &field->line.geometry;
    uint64_t hash = hash_floats(hash_word(hash_text(0, "height field"), geometry->part_count), &field->cell_size, 1);
    hash = hash_floats(hash, field->heights, geometry->part_count + 1);
    geometry->bounds = (Bounds){height_field_sample(field, 0), height_field_sample(field, 0)};
    for (uint32_t cell = 0; cell < geometry->part_count; ++cell) {
        Vec sample = height_field_sample(field, cell + 1);
        geometry->bounds = bounds_merge(geometry->bounds, (Bounds){sample, sample});
        hash = hash_word(hash, field->holes[cell]);
    }
    line_finish(&field->line, hash);
}

// Takes a checked definition. Adding zero turns a negative zero into the one that the hash stands for.
static cn_status make_field(Memory *memory, const FieldDef *def, Geometry **made, cn_error *error) {
    uint32_t cell_count = def->count - 1;
    LineMaterials materials;
    if (!line_materials_begin(&materials, memory, def->materials, cell_count))
        return FAIL_MEMORY(error);
    Carver carver = {0};
    lay_out_field(cell_count, &materials, &carver);
    HeightField *field = (HeightField *)geometry_create(memory, CN2_SHAPE_HEIGHT_FIELD, carver_size(&carver));
    FieldArrays arrays = lay_out_field(cell_count, &materials, &(Carver){(uint8_t *)field, 0});
    line_materials_end(&materials, memory, (Line *)field);
    if (!field)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < def->count; ++i)
        arrays.heights[i] = def->heights[i] + 0;
    if (def->holes)
        memcpy(arrays.holes, def->holes, cell_count * sizeof(bool));
    field->line.geometry.part_count = cell_count;
    field->cell_size = def->cell_size;
    field->heights = arrays.heights;
    field->holes = arrays.holes;
    find_ranges(field, &arrays);
    finish_field(field);
    *made = &field->line.geometry;
    return CN_OK;
}

void cn2_height_field_defaults_sized(FieldDef *def, size_t size) {
    FieldDef whole;
    fields_set_defaults(&def_fields, &whole);
    definition_export(&def_fields, &whole, def, size);
}

cn_status cn2_height_field_create(const FieldDef *def, const cn_allocator *allocator, Geometry **field,
                                  cn_error *error) {
    EXACT_FLOATS;
    if (!field)
        return FAIL(error, CN_INVALID_ARGUMENT, "field", "is NULL");
    *field = NULL;
    Memory memory;
    FieldDef whole;
    TRY(memory_init(&memory, allocator, error));
    TRY(definition_import(&def_fields, def, &whole, error));
    TRY(check_def(&whole, error));
    return make_field(&memory, &whole, field, error);
}

// The arrays of a region. Any may be NULL.
typedef struct Contents {
    float *heights;
    bool *holes;
    cn_material_id *materials;
} Contents;

static void read_region(const HeightField *field, Region region, Contents contents) {
    if (contents.heights)
        memcpy(contents.heights, field->heights + region.first, region.count * sizeof(float));
    if (contents.holes)
        memcpy(contents.holes, field->holes + region.first, (region.count - 1) * sizeof(bool));
    for (uint32_t i = 0; contents.materials && i + 1 < region.count; ++i)
        contents.materials[i].value = line_material(&field->line.geometry, region.first + i);
}

cn_status cn2_height_field_read(const Geometry *field, Region region, float *heights, bool *holes,
                                cn_material_id *materials, cn_error *error) {
    TRY(check_region(field, region, error));
    read_region((const HeightField *)field, region, (Contents){heights, holes, materials});
    return CN_OK;
}

static Contents lay_out_contents(uint32_t cell_count, bool has_materials, Carver *carver) {
    Contents contents;
    contents.heights = carve(carver, cell_count + 1, sizeof(float));
    contents.holes = carve(carver, cell_count, sizeof(bool));
    contents.materials = has_materials ? carve(carver, cell_count, sizeof(cn_material_id)) : NULL;
    return contents;
}

cn_status cn2_height_field_edit(const Geometry *field, Region region, const float *heights, const bool *holes,
                                const cn_material_id *materials, const cn_allocator *allocator, Geometry **edited,
                                cn_error *error) {
    EXACT_FLOATS;
    if (!edited)
        return FAIL(error, CN_INVALID_ARGUMENT, "edited", "is NULL");
    *edited = NULL;
    Memory memory;
    TRY(memory_init(&memory, allocator, error));
    TRY(check_region(field, region, error));
    TRY(check_heights(heights, heights ? region.count : 0, error));

    bool has_materials = materials || field->material_count > 0;
    Carver scratch = {0};
    lay_out_contents(field->part_count, has_materials, &scratch);
    scratch = (Carver){memory_allocate(&memory, carver_size(&scratch)), 0};
    if (!scratch.block)
        return FAIL_MEMORY(error);
    Contents all = lay_out_contents(field->part_count, has_materials, &scratch);
    const HeightField *old = (const HeightField *)field;
    read_region(old, (Region){0, field->part_count + 1}, all);
    if (heights)
        memcpy(all.heights + region.first, heights, region.count * sizeof *heights);
    if (holes)
        memcpy(all.holes + region.first, holes, (region.count - 1) * sizeof *holes);
    if (materials)
        memcpy(all.materials + region.first, materials, (region.count - 1) * sizeof *materials);
    FieldDef def = {sizeof def, field->part_count + 1, old->cell_size, all.heights, all.holes, all.materials};
    cn_status status = make_field(&memory, &def, edited, error);
    memory_release(&memory, scratch.block, carver_size(&scratch));
    return status;
}

static bool cells_differ(const HeightField *a, const HeightField *b, uint32_t cell) {
    return a->heights[cell] != b->heights[cell] || a->heights[cell + 1] != b->heights[cell + 1] ||
           a->holes[cell] != b->holes[cell] ||
           line_material(&a->line.geometry, cell) != line_material(&b->line.geometry, cell);
}

bool height_fields_differ_within(const Shape *a, const Shape *b, Bounds *bounds) {
    const HeightField *fields[2] = {(const HeightField *)a->geometry, (const HeightField *)b->geometry};
    if (a->geometry->part_count != b->geometry->part_count || fields[0]->cell_size != fields[1]->cell_size)
        return false;
    *bounds = bounds_empty();
    for (uint32_t cell = 0; cell < a->geometry->part_count; ++cell) {
        if (!cells_differ(fields[0], fields[1], cell))
            continue;
        for (uint32_t i = 0; i < 4; ++i) {
            Vec sample = vec_mul(height_field_sample(fields[i / 2], cell + i % 2), a->scale);
            *bounds = bounds_merge(*bounds, (Bounds){sample, sample});
        }
    }
    return true;
}
