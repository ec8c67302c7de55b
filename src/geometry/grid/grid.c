// Makes a grid from a caller's definition, and tells a caller what one holds.
#include "base/float_mode.h"
#include "geometry/geometry.h"
#include "geometry/grid/revise.h"

#include <stdio.h>

typedef CN(grid_info) GridInfo;

static const Field grid_rows[] = {
    {WHOLES(GridDef, count, 1, 0, 1, MAX_GRID_SIDE), .flags = FIELD_REQUIRED},
    {FIELD(GridDef, cell_size, 2, FIELD_FLOAT, DIMENSION), .initial = {1, 1, 1}, .low = 0.002, .high = MAX_SHAPE_SIZE},
    {LIST(GridDef, types, 3, cell_type_fields, 0, MAX_CELL_TYPES), .flags = FIELD_SIZED},
};
const FieldTable grid_fields = FIELD_TABLE("grid", grid_rows, GridDef);

void CN(grid_defaults_sized)(GridDef *def, size_t size) {
    EXACT_FLOATS;
    GridDef whole;
    fields_set_defaults(&grid_fields, &whole);
    definition_export(&grid_fields, &whole, def, size);
}

cn_status grid_import(const Geometry *geometry, const char *field, const Grid **grid, cn_error *error) {
    *grid = as_grid(geometry);
    if (!geometry)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is NULL");
    if (!*grid)
        return FAIL(error, CN_WRONG_KIND, field, "is a %s; must be a grid", shape_type_names[geometry->type]);
    return CN_OK;
}

cn_status grid_check_range(const Grid *grid, CellRange range, cn_error *error) {
    for (int axis = 0; axis < DIMENSION; ++axis) {
        uint32_t side = grid->cells.high[axis], first = range.first[axis], count = range.count[axis];
        if (first < side && count > 0 && count <= side - first)
            continue;
        char field[32];
        (void)snprintf(field, sizeof field, "%s[%d]", first < side ? "count" : "first", axis);
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is %u; must be in [%d, %u], as the grid has %u cells along %c",
                    first < side ? count : first, first < side, first < side ? side - first : side - 1, side,
                    'X' + axis);
    }
    return CN_OK;
}

cn_status grid_check_cells(const Grid *grid, const uint16_t *cells, size_t count, cn_error *error) {
    for (size_t i = 0; i < count; ++i) {
        if (cells[i] <= grid->types->count)
            continue;
        char field[32];
        (void)snprintf(field, sizeof field, "cells[%zu]", i);
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is %u; must be 0 for empty, or a type in [1, %u]", cells[i],
                    grid->types->count);
    }
    return CN_OK;
}

bool grids_are_akin(const Grid *a, const Grid *b) {
    return memcmp(&a->cells, &b->cells, sizeof a->cells) == 0 && vec_equal(a->cell_size, b->cell_size) &&
           a->types->asset.hash == b->types->asset.hash;
}

static cn_status check_size(const GridDef *def, Cells *cells, cn_error *error) {
    *cells = cells_one(0, 0, 0);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        cells->high[axis] = def->count[axis];
        double length = def->count[axis] * (double)vec_axis(def->cell_size, axis);
        if (length > MAX_SHAPE_SIZE)
            return FAIL(error, CN_INVALID_ARGUMENT, "cell_size", "makes the grid %g m long; must keep it within %g",
                        length, MAX_SHAPE_SIZE);
    }
    if (cells_count(*cells) > MAX_GRID_CELLS)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "count", "comes to %llu cells; a grid has at most %u",
                    (unsigned long long)cells_count(*cells), MAX_GRID_CELLS);
    return CN_OK;
}

cn_status grid_make(Memory *memory, const GridDef *given, GridFiller *fill, void *context, Geometry **grid,
                    cn_error *error) {
    GridDef def = *given;
    Cells cells;
    const CellTypes *types;
    // The types are checked where they are copied to.
    TRY(fields_check_some(&grid_fields, ~fields_flagged(&grid_fields, FIELD_SIZED), &def, error));
    TRY(check_size(&def, &cells, error));
    TRY(cell_types_create(memory, &def, &types, error));
    Grid blank = grid_blank(cells, def.cell_size, types);
    cn_status status = fill(context, memory, &blank, grid, error);
    asset_release(&types->asset);
    return status;
}

static cn_status fill_from_array(void *context, Memory *memory, const Grid *blank, Geometry **grid, cn_error *error) {
    CellArray array = {blank->cells, ((const GridDef *)context)->cells};
    Reviser reviser = {array.types ? array.cells : NO_CELLS, NULL, write_cell_array, &array, false};
    TRY(grid_check_cells(blank, array.types, (size_t)cells_count(reviser.cells), error));
    return grid_revise(memory, blank, &reviser, grid, NULL, error);
}

cn_status CN(grid_create)(const GridDef *given, const cn_allocator *allocator, Geometry **grid, cn_error *error) {
    EXACT_FLOATS;
    if (!grid)
        return FAIL(error, CN_INVALID_ARGUMENT, "grid", "is NULL");
    *grid = NULL;
    Memory memory;
    GridDef def;
    TRY(memory_init(&memory, allocator, error));
    TRY(definition_widen(&grid_fields, given, &def, error));
    return grid_make(&memory, &def, fill_from_array, &def, grid, error);
}

static Cells cells_round(Bounds bounds) {
    Cells cells = cells_one(0, 0, 0);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        float high = vec_axis(bounds.high, axis);
        cells.low[axis] = (uint32_t)vec_axis(bounds.low, axis);
        cells.high[axis] = (uint32_t)high + ((float)(uint32_t)high < high);
    }
    return cells;
}

cn_status CN(grid_get_info_sized)(const Geometry *geometry, GridInfo *info, size_t size, cn_error *error) {
    EXACT_FLOATS;
    const Grid *grid;
    TRY(grid_import(geometry, "grid", &grid, error));
    if (!info)
        return FAIL(error, CN_INVALID_ARGUMENT, "info", "is NULL");
    const GridNode *root = grid->root ? grid->root : &(GridNode){0};
    GridInfo whole = {.cell_size = grid->cell_size,
                      .type_count = grid->types->count,
                      .filled_count = root->filled_count,
                      .solid_count = root->solid_count,
                      .box_count = root->box_count,
                      .chunk_count = root->chunk_count};
    memcpy(whole.count, grid->cells.high, sizeof whole.count);
    if (root->solid_count > 0) {
        whole.solid_range = cells_to_range(cells_round(root->bounds));
        whole.volume = solid_of_cells(&root->moments, grid->cell_size).volume;
    }
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}

cn_status CN(grid_get_type_sized)(const Geometry *geometry, uint32_t number, CellTypeDef *type, size_t size,
                                  cn_error *error) {
    const Grid *grid;
    TRY(grid_import(geometry, "grid", &grid, error));
    TRY(check_count("number", number, 1, grid->types->count, error));
    if (!type)
        return FAIL(error, CN_INVALID_ARGUMENT, "type", "is NULL");
    definition_export(&cell_type_fields, &grid->types->defs[number - 1], type, size);
    return CN_OK;
}

cn_status CN(grid_get_cells)(const Geometry *geometry, CellRange range, uint16_t *types, cn_error *error) {
    const Grid *grid;
    TRY(grid_import(geometry, "grid", &grid, error));
    TRY(grid_check_range(grid, range, error));
    if (!types)
        return FAIL(error, CN_INVALID_ARGUMENT, "cells", "is NULL");
    Cells cells = cells_from_range(range);
    FOR_EACH_ROW(y, z, cells) {
        const Chunk *chunk = NULL;
        for (uint32_t x = cells.low[0]; x < cells.high[0]; ++x) {
            if (x == cells.low[0] || x % CN_CHUNK_SIDE == 0)
                chunk = grid_chunk_at(grid, (const uint32_t[]){x, y, z}, &(Site){0});
            *types++ = chunk_cell(chunk, chunk_index(x, y, z));
        }
    }
    return CN_OK;
}
