// Cuts out the parts that a survey has taken, and lets a caller find and take parts.
#include "base/float_mode.h"
#include "geometry/geometry.h"
#include "geometry/grid/survey.h"

typedef struct Cutting {
    const Survey *survey;
    const GridPart *part; // That is copied, or NULL to clear all that are taken.
    uint32_t shift[3];    // From the cells that are written to those of the surveyed grid.
    Cells cells;          // Of that grid.
    uint16_t *chunk;      // Or NULL, only to look.
    Beam beam;
    bool has_found;
} Cutting;

static void cut_block(void *context, const Block *block) {
    Cutting *cutting = context;
    const Survey *survey = cutting->survey;
    const uint32_t *shift = cutting->shift;
    uint32_t mark = map_find(&survey->marks, block_number(survey->grid, block));
    Cells cells = cells_shared(block->cells, cutting->cells);
    if (mark == NONE || cells_are_none(cells) ||
        !(cutting->part ? mark == cutting->part->mark : ((const GridPart *)survey->parts.data)[mark].is_taken))
        return;
    cutting->has_found = true;
    if (!cutting->chunk) {
        cutting->beam.limit = -1;
        return;
    }
    const Chunk *source = cutting->part ? grid_chunk_at(survey->grid, cells.low, &(Site){0}) : NULL;
    FOR_EACH_ROW(y, z, cells) {
        for (uint32_t x = cells.low[0]; x < cells.high[0]; ++x)
            cutting->chunk[chunk_index(x - shift[0], y - shift[1], z - shift[2])] =
                chunk_cell(source, chunk_index(x, y, z));
    }
}

static void cut_cells(void *context, Cells cells, uint16_t *chunk) {
    Cutting *cutting = context;
    for (int axis = 0; axis < 3; ++axis)
        cells.low[axis] += cutting->shift[axis], cells.high[axis] += cutting->shift[axis];
    cutting->cells = cells;
    cutting->chunk = chunk;
    cutting->beam = beam_at(cells_bounds(cells));
    cutting->has_found = false;
    grid_visit_blocks(cutting->survey->grid, vec_splat(1), &cutting->beam, cut_block, cutting);
}

static bool has_cells_to_cut(void *context, Cells cells) {
    cut_cells(context, cells, NULL);
    return ((const Cutting *)context)->has_found;
}

cn_status survey_cut_part(const Survey *survey, const GridPart *part, Geometry **grid, cn_error *error) {
    Cutting cutting = {.survey = survey, .part = part};
    Cells cells = {{0}, {0}};
    for (int axis = 0; axis < 3; ++axis) {
        cutting.shift[axis] = part->cells.low[axis];
        cells.high[axis] = cells_side(part->cells, axis);
    }
    Grid blank = grid_blank(cells, survey->grid->cell_size, survey->grid->types);
    return grid_revise(survey->memory, &blank, &(Reviser){cells, has_cells_to_cut, cut_cells, &cutting, false}, grid,
                       NULL, error);
}

cn_status survey_cut_rest(const Survey *survey, Geometry **rest, Changes *changes, cn_error *error) {
    Reviser reviser = {NO_CELLS, has_cells_to_cut, cut_cells, &(Cutting){.survey = survey}, true};
    for (uint32_t i = 0; i < survey->taken_count; ++i)
        reviser.cells = cells_merge(reviser.cells, survey_part(survey, i)->cells);
    return grid_revise(survey->memory, survey->grid, &reviser, rest, changes, error);
}

cn_status CN(grid_find_parts)(const Geometry *geometry, const cn_allocator *allocator, CN(grid_part) * parts,
                              uint32_t capacity, uint32_t *count, cn_error *error) {
    EXACT_FLOATS;
    Memory memory;
    const Grid *grid;
    TRY(memory_init(&memory, allocator, error));
    TRY(grid_import(geometry, "grid", &grid, error));
    if (!count || (capacity > 0 && !parts))
        return FAIL(error, CN_INVALID_ARGUMENT, count ? "parts" : "count", "is NULL");
    Survey survey = survey_make(&memory, grid);
    cn_status status = survey_take_all(&survey, grid->cells, error);
    for (uint32_t i = 0; i < uint_min(capacity, survey.taken_count); ++i) {
        const GridPart *part = survey_part(&survey, i);
        Solid solid = solid_of_cells(&part->moments, grid->cell_size);
        parts[i] = (CN(grid_part)){part->first_cell, part->cell_count, cells_to_range(part->cells),
                                   part->faces,      solid.volume,     solid.centre};
    }
    if (status == CN_OK)
        *count = survey.taken_count;
    survey_release(&survey);
    return status;
}

static cn_status take_part(Survey *survey, uint32_t cell, Geometry **part, Geometry **rest, cn_error *error) {
    TRY(check_count("cell", cell, 0, survey->grid->geometry.part_count - 1, error));
    TRY(survey_take_all(survey, numbered_cell(survey->grid, cell), error));
    if (survey->taken_count == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "cell", "is %u, which is not solid", cell);
    if (part)
        TRY(survey_cut_part(survey, survey_part(survey, 0), part, error));
    cn_status status = rest ? survey_cut_rest(survey, rest, NULL, error) : CN_OK;
    if (status != CN_OK && part) {
        CN(geometry_release)(*part);
        *part = NULL;
    }
    return status;
}

cn_status CN(grid_take_part)(const Geometry *geometry, uint32_t cell, const cn_allocator *allocator, Geometry **part,
                             Geometry **rest, cn_error *error) {
    EXACT_FLOATS;
    if (part)
        *part = NULL;
    if (rest)
        *rest = NULL;
    Memory memory;
    const Grid *grid;
    TRY(memory_init(&memory, allocator, error));
    TRY(grid_import(geometry, "grid", &grid, error));
    Survey survey = survey_make(&memory, grid);
    cn_status status = take_part(&survey, cell, part, rest, error);
    survey_release(&survey);
    return status;
}
