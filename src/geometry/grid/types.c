// Checks a grid's types, and finds those that collide alike.
#include "geometry/grid/types.h"

#include "base/field_copies.h"
#include "base/float_mode.h"
#include "base/map.h"
#include "base/sort.h"
#include "geometry/tree.h"

void CN(cell_type_defaults_sized)(CellTypeDef *type, size_t size) {
    EXACT_FLOATS;
    CellTypeDef whole;
    fields_set_defaults(&cell_type_fields, &whole);
    definition_export(&cell_type_fields, &whole, type, size);
}

static Vec from_steps(const uint32_t steps[DIMENSION]) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = (float)steps[axis] / CN_CELL_STEPS;
    return vec_from_axes(axes);
}

static cn_status make_type(CellType *type, const CellTypeDef *def, const Memory *memory, cn_error *error) {
    *type =
        (CellType){{.bounds = {from_steps(def->low), from_steps(def->high)}}, def->material.value, def->one_way, 0, 0};
    for (int axis = 0; axis < DIMENSION; ++axis) {
        if (def->low[axis] >= def->high[axis])
            return FAIL(error, CN_INVALID_ARGUMENT, "high", "is %u along %c; must be more than low, which is %u",
                        def->high[axis], 'X' + axis, def->low[axis]);
        const bool reaches[2] = {def->low[axis] == 0, def->high[axis] == CN_CELL_STEPS};
        for (int end = 0; end < 2; ++end) {
            Bounds face = type->extent.bounds;
            ((float *)&face.low)[axis] = ((float *)&face.high)[axis] = (float)end;
            type->extent.faces[2 * axis + end] = reaches[end] ? face : bounds_empty();
        }
        type->spans |= (reaches[0] && reaches[1]) << axis;
    }
    TRY(extent_take_polygon(&type->extent, def, memory, error));
    if (type->extent.polygon)
        type->spans = 0;
    // Each row of a stack has a top to land on.
    if (def->one_way)
        type->spans &= (uint8_t)~2u;
    return CN_OK;
}

static void release_polygons(Asset *asset) {
    const CellTypes *types = (const CellTypes *)asset;
    for (uint32_t number = 1; number <= types->count; ++number)
        CN(geometry_release)(types->types[number].extent.polygon);
}

// The array has room for twice as many. Returns how many are left.
static uint32_t sift_ids(uint64_t *ids, uint32_t count) {
    sort_words(ids, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i)
        if (ids[i] != 0 && (kept == 0 || ids[i] != ids[kept - 1]))
            ids[kept++] = ids[i];
    return kept;
}

typedef struct TypeArrays {
    CellType *types;
    uint64_t *materials;
    char *defs;
} TypeArrays;

static TypeArrays lay_out_types(Carver *carver, uint32_t count, size_t def_bytes) {
    carve(carver, 1, sizeof(CellTypes));
    TypeArrays arrays;
    arrays.types = carve(carver, count + 1, sizeof(CellType));
    arrays.materials = carve(carver, 2 * (uint64_t)count, sizeof(uint64_t));
    arrays.defs = carve(carver, def_bytes, 1);
    return arrays;
}

static cn_status fill_types(CellTypes *types, TypeArrays arrays, Table *by_hash, const Memory *memory,
                            cn_error *error) {
    uint64_t whole_hash = hash_word(0, types->count);
    for (uint32_t number = 1; number <= types->count; ++number) {
        const CellTypeDef *def = &types->defs[number - 1];
        cn_status status = make_type(&arrays.types[number], def, memory, error);
        if (status != CN_OK) {
            error_nest(error, "types[%u]", number - 1);
            return status;
        }
        uint64_t hash = hash_finish(fields_hash(&cell_type_fields, def, ~(FieldSet)0, 0));
        if (map_find(by_hash, hash) == NONE)
            map_insert(by_hash, hash, number);
        arrays.types[number].merges_as = def->solid ? (uint16_t)map_find(by_hash, hash) : 0;
        arrays.materials[number - 1] = def->solid ? def->material.value : 0;
        types->has_one_way |= def->solid && def->one_way;
        whole_hash = hash_word(whole_hash, hash);
    }
    types->material_count = sift_ids(arrays.materials, types->count);
    types->asset.hash = hash_finish(whole_hash);
    return CN_OK;
}

cn_status cell_types_create(Memory *memory, const GridDef *given, const CellTypes **made, cn_error *error) {
    GridDef def = *given;
    const CellTypeDef usual = CN(cell_type_defaults)();
    if (def.type_count == 0)
        def.types = &usual, def.type_count = 1;
    size_t def_bytes = 0;
    TRY(fields_measure(&grid_fields, &def, &def_bytes, error));
    Carver carver = {0};
    lay_out_types(&carver, def.type_count, def_bytes);
    CellTypes *types = (CellTypes *)asset_create(memory, carver_size(&carver));
    if (!types)
        return FAIL_MEMORY(error);
    TypeArrays arrays = lay_out_types(&(Carver){(uint8_t *)types, 0}, def.type_count, def_bytes);
    fields_adopt(&grid_fields, &def, arrays.defs);
    types->asset.dispose = release_polygons;
    types->count = def.type_count;
    types->defs = def.types;
    types->types = arrays.types;
    types->materials = arrays.materials;

    Table by_hash = {.row_size = sizeof(MapEntry), .salt = map_salt(types)};
    cn_status status = fields_check(&grid_fields, &def, error);
    if (status == CN_OK)
        status = map_reserve(memory, &by_hash, types->count) ? fill_types(types, arrays, &by_hash, memory, error)
                                                             : FAIL_MEMORY(error);
    table_release(memory, &by_hash);
    if (status != CN_OK)
        asset_release(&types->asset);
    *made = status == CN_OK ? types : NULL;
    return status;
}
