// Measures where two ranges of cells touch, and where the way between them is open.
#include "base/float_mode.h"
#include "geometry/geometry.h"
#include "geometry/grid/grid.h"

// An area and its first moment, in cells.
typedef struct Area {
    double size, moment[DIMENSION];
} Area;

// The part of one cell's face that is within bounds, which may be out of order.
static Area area_within(Bounds bounds, int axis) {
    Area area = {.size = 1};
    for (int other = 0; other < DIMENSION; ++other)
        if (other != axis)
            area.size *= vec_axis(bounds.high, other) > vec_axis(bounds.low, other)
                             ? (double)vec_axis(bounds.high, other) - vec_axis(bounds.low, other)
                             : 0;
    for (int other = 0; other < DIMENSION && area.size > 0; ++other)
        area.moment[other] =
            area.size *
            (other == axis ? 1 : 0.5 * ((double)vec_axis(bounds.high, other) + vec_axis(bounds.low, other)));
    return area;
}

// `from` is where the part's own moment is taken from.
static void area_add(Area *sum, Area part, double sign, const uint32_t from[3]) {
    sum->size += sign * part.size;
    for (int axis = 0; axis < DIMENSION; ++axis)
        sum->moment[axis] += sign * (part.moment[axis] + part.size * from[axis]);
}

static Bounds face_of_cell(const Grid *grid, const uint32_t cell[3], uint32_t face) {
    const CellType *type = &grid->types->types[grid_cell(grid, cell)];
    return type->merges_as ? type->extent.faces[face] : bounds_empty();
}

static void report(Area area, Vec cell_size, int axis, float *size, Vec *centre) {
    float axes[DIMENSION];
    double scaled = area.size;
    for (int other = 0; other < DIMENSION; ++other) {
        axes[other] = area.size > 0 ? (float)(area.moment[other] / area.size * vec_axis(cell_size, other)) : 0;
        scaled *= other == axis ? 1 : vec_axis(cell_size, other);
    }
    *size = (float)scaled;
    *centre = vec_from_axes(axes);
}

static cn_status import_side(const Geometry *geometry, CellRange range, bool is_b, const Grid **grid, cn_error *error) {
    TRY(grid_import(geometry, is_b ? "grid_b" : "grid_a", grid, error));
    cn_status status = grid_check_range(*grid, range, error);
    if (status != CN_OK)
        error_nest(error, is_b ? "b" : "a");
    return status;
}

static cn_status check_sides(const Grid *const grids[2], CellRange a, CellRange b, uint32_t axis, cn_error *error) {
    TRY(check_count("axis", axis, 0, DIMENSION - 1, error));
    if (!vec_equal(grids[0]->cell_size, grids[1]->cell_size))
        return FAIL(error, CN_INVALID_ARGUMENT, "grid_b", "must have the cell size of grid_a");
    for (uint32_t other = 0; other < DIMENSION; ++other)
        if (other != axis && a.count[other] != b.count[other])
            return FAIL(error, CN_INVALID_ARGUMENT, "b.count", "is %u along %c; must be %u, as a's is", b.count[other],
                        'X' + (int)other, a.count[other]);
    return CN_OK;
}

cn_status CN(grid_get_border)(const Geometry *grid_a, CellRange a, const Geometry *grid_b, CellRange b, uint32_t axis,
                              CN(grid_border) * border, uint8_t *bits, cn_error *error) {
    EXACT_FLOATS;
    const Grid *grids[2];
    TRY(import_side(grid_a, a, false, &grids[0], error));
    TRY(import_side(grid_b, b, true, &grids[1], error));
    TRY(check_sides(grids, a, b, axis, error));
    if (!border)
        return FAIL(error, CN_INVALID_ARGUMENT, "border", "is NULL");

    Cells near = cells_from_range(a), far = cells_from_range(b);
    near.low[axis] = near.high[axis] - 1;
    Area touching = {0}, open = {0};
    FOR_EACH_ROW(y, z, near) {
        for (uint32_t x = near.low[0]; x < near.high[0]; ++x) {
            uint32_t cell[3] = {x, y, z}, other[3];
            for (int i = 0; i < 3; ++i)
                other[i] = far.low[i] + (cell[i] - near.low[i]);
            Bounds top = face_of_cell(grids[0], cell, 2 * axis + 1), bottom = face_of_cell(grids[1], other, 2 * axis);
            Area both = area_within((Bounds){vec_max(top.low, bottom.low), vec_min(top.high, bottom.high)}, (int)axis);
            Area neither = area_within((Bounds){vec_splat(0), vec_splat(1)}, (int)axis);
            const uint32_t here[3] = {0};
            area_add(&neither, area_within(top, (int)axis), -1, here);
            area_add(&neither, area_within(bottom, (int)axis), -1, here);
            area_add(&neither, both, 1, here);
            area_add(&touching, both, 1, cell);
            area_add(&open, neither, 1, cell);
            if (bits)
                *bits++ = (both.size > 0 ? CN_BORDER_TOUCHES : 0) | (neither.size > 0 ? CN_BORDER_IS_OPEN : 0);
        }
    }
    report(touching, grids[0]->cell_size, (int)axis, &border->touching_area, &border->touching_centre);
    report(open, grids[0]->cell_size, (int)axis, &border->open_area, &border->open_centre);
    return CN_OK;
}
