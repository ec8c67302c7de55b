// Finds the cells under a brush, and writes what an edit makes of them.
#include "geometry/grid/brush.h"

#include "base/float_mode.h"

enum { MAX_SET_CELLS = 1 << 24 };

// As far off as a body can be.
#define MAX_BRUSH_REACH 1e9

static const char *const action_names[] = {"carve", "fill", "paint", "set", NULL};
static const char *const brush_names[] = {"cells", "box", "ball", "capsule", NULL};
static const char *const face_names[] = {"low_x",  "high_x", "low_y", "high_y", DIMENSION == 3 ? "low_z" : NULL,
                                         "high_z", NULL};

static const Field cell_row = {.name = "cell", .tag = 1, .type = FIELD_UINT16, .count = 1, .high = MAX_CELL_TYPES};
static const FieldTable cell_fields = {"cell", &cell_row, 1, sizeof(uint16_t)};

#define PLACE(member, tag) \
    FIELD(GridEditDef, member, tag, FIELD_DOUBLE, DIMENSION), .low = -MAX_BRUSH_REACH, .high = MAX_BRUSH_REACH

enum { CELLS_ROW = 5 };

static const Field edit_rows[] = {
    {FIELD(GridEditDef, action, 1, FIELD_ENUM, 1), .names = action_names},
    {WHOLE(GridEditDef, type, 2, 1, 1, MAX_CELL_TYPES)},
    {FIELD(GridEditDef, brush, 3, FIELD_ENUM, 1), .names = brush_names},
    {WHOLES(GridEditDef, first, 4, 0, 0, MAX_GRID_SIDE - 1)},
    {WHOLES(GridEditDef, count, 5, 1, 1, MAX_GRID_SIDE)},
    [CELLS_ROW] = {LIST(GridEditDef, cells, 6, cell_fields, 0, MAX_SET_CELLS)},
    {PLACE(position, 7)},
    {PLACE(end, 8)},
    {NUMBER(GridEditDef, radius, 9, 0, 0, MAX_SHAPE_SIZE)},
    {FIELD(GridEditDef, half_extents, 10, FIELD_FLOAT, DIMENSION), .high = MAX_SHAPE_SIZE},
    {FIELD(GridEditDef, rotation, 11, DIMENSION == 2 ? FIELD_ANGLE : FIELD_QUATERNION, FLOAT_COUNT(Attitude)),
     .low = -1e6, .high = 1e6, .initial = {0, 0, 0, 1}},
    {FLAG(GridEditDef, is_local, 12, false)},
    {FLAG(GridEditDef, splits, 13, false)},
    {FIELD(GridEditDef, anchors, 14, FIELD_FLAGS, 1), .names = face_names},
    {WHOLE(GridEditDef, least_cells, 15, 1, 0, UINT32_MAX)},
};
const FieldTable grid_edit_fields = FIELD_TABLE("grid_edit", edit_rows, GridEditDef);

void CN(grid_edit_defaults_sized)(GridEditDef *def, size_t size) {
    EXACT_FLOATS;
    GridEditDef whole;
    fields_set_defaults(&grid_edit_fields, &whole);
    definition_export(&grid_edit_fields, &whole, def, size);
}

static CellRange range_of(const GridEditDef *def) {
    CellRange range;
    memcpy(range.first, def->first, sizeof range.first);
    memcpy(range.count, def->count, sizeof range.count);
    return range;
}

static cn_status check_list(const GridEditDef *def, cn_error *error) {
    uint64_t count = cells_count(cells_from_range(range_of(def)));
    if (def->brush != CN_BRUSH_CELLS)
        return FAIL(error, CN_INVALID_ARGUMENT, "brush", "is a %s; must be a range of cells, to set them from a list",
                    brush_names[def->brush]);
    if (count > MAX_SET_CELLS)
        return FAIL(error, CN_CAPACITY_EXCEEDED, "count", "comes to %llu cells; one edit sets at most %d",
                    (unsigned long long)count, MAX_SET_CELLS);
    if (def->cell_count != count)
        return FAIL(error, CN_INVALID_ARGUMENT, "cells", "has %u items; must have %u, one for each cell of the range",
                    def->cell_count, (uint32_t)count);
    return def->cells ? CN_OK : FAIL(error, CN_INVALID_ARGUMENT, "cells", "is NULL");
}

cn_status grid_edit_import(const void *given, GridEditDef *def, cn_error *error) {
    TRY(definition_widen(&grid_edit_fields, given, def, error));
    TRY(fields_check_some(&grid_edit_fields, ~((FieldSet)1 << CELLS_ROW), def, error));
    if (def->action == CN_GRID_SET)
        return check_list(def, error);
    def->cells = NULL;
    def->cell_count = 0;
    if (def->brush == CN_BRUSH_BOX && vec_least(def->half_extents) == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "half_extents", "has a zero; a box must have a size on every axis");
    if (def->brush >= CN_BRUSH_BALL && def->radius == 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "radius", "is 0; a %s must have one", brush_names[def->brush]);
    return CN_OK;
}

// A ball is a capsule of no length.
typedef struct Stroke {
    const GridEditDef *def;
    double cell_size[DIMENSION], start[DIMENSION];
    double run[DIMENSION], run_square; // From a capsule's first end to its other.
    Vec axes[DIMENSION];               // A box's.
} Stroke;

// Whether a point, given in cells, may be within `slack` of the brush. With none that is exact.
static bool is_near(const Stroke *stroke, const double cell[3], double slack) {
    const GridEditDef *def = stroke->def;
    double arm[DIMENSION], along = 0, square = 0;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        arm[axis] = cell[axis] * stroke->cell_size[axis] - stroke->start[axis];
        along += arm[axis] * stroke->run[axis];
    }
    if (def->brush == CN_BRUSH_BOX) {
        for (int own = 0; own < DIMENSION; ++own) {
            double height = 0;
            for (int axis = 0; axis < DIMENSION; ++axis)
                height += arm[axis] * vec_axis(stroke->axes[own], axis);
            if (double_abs(height) > vec_axis(def->half_extents, own) + slack)
                return false;
        }
        return true;
    }
    double part = along <= 0 ? 0 : along >= stroke->run_square ? 1 : along / stroke->run_square;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double across = arm[axis] - part * stroke->run[axis];
        square += across * across;
    }
    return square <= (def->radius + slack) * (def->radius + slack);
}

static bool stroke_enters(void *context, Cells cells) {
    const Stroke *stroke = context;
    double middle[3] = {0}, square = 0;
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double half = 0.5 * cells_side(cells, axis) * stroke->cell_size[axis];
        middle[axis] = 0.5 * (cells.low[axis] + cells.high[axis]);
        square += half * half;
    }
    return stroke->def->brush == CN_BRUSH_CELLS || is_near(stroke, middle, 1.001 * double_sqrt(square));
}

static void stroke_write(void *context, Cells cells, uint16_t chunk[CHUNK_CELLS]) {
    const Stroke *stroke = context;
    const GridEditDef *def = stroke->def;
    uint16_t type = def->action == CN_GRID_CARVE ? 0 : (uint16_t)def->type;
    FOR_EACH_ROW(y, z, cells) {
        for (uint32_t x = cells.low[0]; x < cells.high[0]; ++x) {
            uint16_t *cell = &chunk[chunk_index(x, y, z)];
            if (*cell == type || (*cell == 0 && def->action == CN_GRID_PAINT))
                continue;
            if (def->brush == CN_BRUSH_CELLS || is_near(stroke, (const double[]){x + 0.5, y + 0.5, z + 0.5}, 0))
                *cell = type;
        }
    }
}

static Stroke stroke_of(const GridEditDef *def, Vec cell_size) {
    Stroke stroke = {.def = def};
    for (int axis = 0; axis < DIMENSION; ++axis) {
        stroke.cell_size[axis] = vec_axis(cell_size, axis);
        stroke.start[axis] = ((const double *)&def->position)[axis];
        stroke.run[axis] = def->brush == CN_BRUSH_CAPSULE ? ((const double *)&def->end)[axis] - stroke.start[axis] : 0;
        stroke.run_square += stroke.run[axis] * stroke.run[axis];
        stroke.axes[axis] = rot_apply(rot_from_attitude(def->rotation), vec_unit((uint32_t)axis));
    }
    return stroke;
}

static uint32_t cell_towards(double place) {
    return place < 0 ? 0 : place < MAX_GRID_SIDE ? (uint32_t)place : MAX_GRID_SIDE;
}

static Cells stroke_cells(const Stroke *stroke) {
    const GridEditDef *def = stroke->def;
    Vec reach = def->brush == CN_BRUSH_BOX ? rot_apply_extents(rot_from_attitude(def->rotation), def->half_extents)
                                           : vec_splat(def->radius);
    Cells cells = cells_one(0, 0, 0);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        double middle = stroke->start[axis] + stroke->run[axis] / 2;
        double half = double_abs(stroke->run[axis]) / 2 + 1.001 * vec_axis(reach, axis);
        cells.low[axis] = cell_towards((middle - half) / stroke->cell_size[axis]);
        cells.high[axis] = cell_towards((middle + half) / stroke->cell_size[axis] + 1);
    }
    return cells;
}

cn_status grid_apply_edit(Memory *memory, const Grid *grid, const GridEditDef *def, Vec cell_size, Geometry **edited,
                          Changes *changes, cn_error *error) {
    if (def->brush == CN_BRUSH_CELLS)
        TRY(grid_check_range(grid, range_of(def), error));
    if ((def->action == CN_GRID_FILL || def->action == CN_GRID_PAINT) && def->type > grid->types->count)
        return FAIL(error, CN_INVALID_ARGUMENT, "type", "is %u; the grid's types are from 1 to %u", def->type,
                    grid->types->count);
    TRY(grid_check_cells(grid, def->cells, def->cell_count, error));

    Stroke stroke = stroke_of(def, cell_size);
    CellArray array = {def->brush == CN_BRUSH_CELLS ? cells_from_range(range_of(def)) : stroke_cells(&stroke),
                       def->cells};
    Reviser reviser = def->action == CN_GRID_SET
                          ? (Reviser){array.cells, NULL, write_cell_array, &array, false}
                          : (Reviser){array.cells, stroke_enters, stroke_write, &stroke, def->action != CN_GRID_FILL};
    return grid_revise(memory, grid, &reviser, edited, changes, error);
}

cn_status CN(grid_edit)(const Geometry *geometry, const GridEditDef *given, const cn_allocator *allocator,
                        Geometry **edited, GridChange *change, cn_error *error) {
    EXACT_FLOATS;
    if (!edited)
        return FAIL(error, CN_INVALID_ARGUMENT, "edited", "is NULL");
    *edited = NULL;
    Memory memory;
    const Grid *grid;
    GridEditDef def;
    Changes changes = NO_CHANGES;
    TRY(memory_init(&memory, allocator, error));
    TRY(grid_import(geometry, "grid", &grid, error));
    TRY(grid_edit_import(given, &def, error));
    if (def.splits)
        return FAIL(error, CN_INVALID_ARGUMENT, "splits", "is set, but only a grid in a world can turn into bodies");
    TRY(grid_apply_edit(&memory, grid, &def, grid->cell_size, edited, &changes, error));
    if (change)
        *change = grid_change_of(as_grid(*edited), changes);
    return CN_OK;
}
