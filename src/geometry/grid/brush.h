// Edits of a grid: carving, filling, painting and setting the cells under a brush.
#pragma once

#include "geometry/grid/revise.h"

typedef CN(grid_edit_def) GridEditDef;
typedef CN(grid_change) GridChange;

extern const FieldTable grid_edit_fields PER_DIMENSION(grid_edit_fields);

// Checks all that does not depend on the grid. The cells are not copied.
cn_status grid_edit_import(const void *given, GridEditDef *def, cn_error *error) PER_DIMENSION(grid_edit_import);

// Checks the rest, and revises. The brush is in a frame in which a cell has that size.
cn_status grid_apply_edit(Memory *memory, const Grid *grid, const GridEditDef *def, Vec cell_size, Geometry **edited,
                          Changes *changes, cn_error *error) PER_DIMENSION(grid_apply_edit);

static inline GridChange grid_change_of(const Grid *edited, Changes changes) {
    return (GridChange){.range = cells_to_range(changes.cells),
                        .cell_count = changes.count,
                        .is_empty = !edited->root || edited->root->solid_count == 0};
}
