// 2D grids: shapes that are made of cells, and can be carved, filled and broken apart.
// Made from 3d/grid.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_GRID_H
#define CAIRN_2D_GRID_H

#include "cell.h"
#include "collider.h"

static inline cn2_shape cn2_grid(const cn2_geometry *grid) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_GRID);
    shape.geometry = grid;
    return shape;
}

// In all that follows, arrays are copied, and `allocator` and `error` may be NULL.

/// Start from cn2_grid_defaults().
///
/// The first cell has its low corner at the origin. Cells are numbered along X, then Y and then any Z, and arrays of
/// cells are in that order. A cell holds 0 if it is empty, and otherwise n for the type `types[n - 1]`.
typedef struct cn2_grid_def {
    uint32_t size;
    uint32_t count[CN2_DIMENSIONS]; ///< 1 to 32,768 on each axis, and at most 2^31 cells in all.
    cn2_vec cell_size;              ///< 1 m on each axis; at least 2 mm.
    const cn2_cell_type *types;     ///< Up to 65,535. With none there is one, which has the defaults.
    uint32_t type_count;
    const uint16_t *cells; ///< One for each cell, or NULL to leave them all empty.
} cn2_grid_def;

CN_API void cn2_grid_defaults_sized(cn2_grid_def *def, size_t size);
static inline cn2_grid_def cn2_grid_defaults(void) {
    cn2_grid_def def;
    cn2_grid_defaults_sized(&def, sizeof def);
    return def;
}

CN_API cn_status cn2_grid_create(const cn2_grid_def *def, const cn_allocator *allocator, cn2_geometry **grid,
                                 cn_error *error);

/// A box of cells. One that has none is all zero.
typedef struct cn2_cell_range {
    uint32_t first[CN2_DIMENSIONS];
    uint32_t count[CN2_DIMENSIONS];
} cn2_cell_range;

typedef struct cn2_grid_info {
    uint32_t count[CN2_DIMENSIONS];
    cn2_vec cell_size;
    uint32_t type_count;
    uint32_t filled_count, solid_count; ///< Of the cells that are not empty, and of those among them that are solid.
    uint32_t box_count;                 ///< That the solid cells are merged into.
    uint32_t chunk_count;               ///< Of those that are not empty.
    cn2_cell_range solid_range;         ///< The least that holds every solid cell.
    float volume;
} cn2_grid_info;

/// Other geometry gives CN_WRONG_KIND, here and below.
CN_API cn_status cn2_grid_get_info_sized(const cn2_geometry *grid, cn2_grid_info *info, size_t size, cn_error *error);
static inline cn_status cn2_grid_get_info(const cn2_geometry *grid, cn2_grid_info *info, cn_error *error) {
    return cn2_grid_get_info_sized(grid, info, sizeof *info, error);
}

/// Takes the number that a cell holds, from 1. What the result points to lasts as long as the grid.
CN_API cn_status cn2_grid_get_type_sized(const cn2_geometry *grid, uint32_t number, cn2_cell_type *type, size_t size,
                                         cn_error *error);
static inline cn_status cn2_grid_get_type(const cn2_geometry *grid, uint32_t number, cn2_cell_type *type,
                                          cn_error *error) {
    return cn2_grid_get_type_sized(grid, number, type, sizeof *type, error);
}

/// Copies the cells of a range, laid out as a grid of its size would have them.
CN_API cn_status cn2_grid_get_cells(const cn2_geometry *grid, cn2_cell_range range, uint16_t *cells, cn_error *error);

/// Start from cn2_grid_edit_defaults(). What the action and the brush do not use is ignored.
typedef struct cn2_grid_edit_def {
    uint32_t size;
    cn_grid_action action; ///< CN_GRID_CARVE.
    uint32_t type;         ///< 1. What to fill or paint with.
    cn_brush brush;        ///< CN_BRUSH_CELLS.

    uint32_t first[CN2_DIMENSIONS]; ///< Of a range of cells, which must be within the grid.
    uint32_t count[CN2_DIMENSIONS]; ///< 1 on each axis.
    const uint16_t *cells;          ///< To set: one for each cell of the range, and at most 2^24.
    uint32_t cell_count;

    cn2_pos position; ///< Of a box's centre, a ball's, or the first end of a capsule.
    cn2_pos end;      ///< A capsule's other.
    float radius;
    cn2_vec half_extents;
    cn2_rotation rotation; ///< Of a box.

    // The rest is only for a grid that is edited in a world.
    bool is_local; ///< The brush is placed in the collider's own frame, and not in the world's.
    bool splits;   ///< Whether parts that the edit cuts off become dynamic bodies.
    /// CN_FACE_ bits. A part that lies against one of these faces stays; with none, the largest does. They are ignored
    /// on a dynamic body that has no joint and no other collider.
    uint32_t anchors;
    uint32_t least_cells; ///< 1. A part that is cut off with fewer cells than this just goes.
} cn2_grid_edit_def;

CN_API void cn2_grid_edit_defaults_sized(cn2_grid_edit_def *def, size_t size);
static inline cn2_grid_edit_def cn2_grid_edit_defaults(void) {
    cn2_grid_edit_def def;
    cn2_grid_edit_defaults_sized(&def, sizeof def);
    return def;
}

typedef struct cn2_grid_change {
    cn2_cell_range range; ///< The least that holds every cell that changed, those of parts that were cut off included.
    uint32_t cell_count;  ///< Of the cells that changed.
    uint32_t piece_count; ///< Of the bodies that were made.
    bool is_empty;        ///< The grid has no solid cell left.
    bool removed_body;    ///< Its body was dynamic and had nothing else, and so has been removed.
} cn2_grid_change;

/// Makes new geometry and leaves `grid` as it was. The two share every chunk that did not change, so the time and
/// memory are those of the edit. The brush is placed in the grid's own frame, in metres. `change` may be NULL.
CN_API cn_status cn2_grid_edit(const cn2_geometry *grid, const cn2_grid_edit_def *def, const cn_allocator *allocator,
                               cn2_geometry **edited, cn2_grid_change *change, cn_error *error);

/// A body that was cut from a grid. Its one collider is a grid of the same types, and has the same settings.
typedef struct cn2_grid_piece {
    cn2_body_id body;
    cn2_collider_id collider;
    cn2_cell_range range; ///< Where its own grid lay in the one that it came from.
} cn2_grid_piece;

/// Edits a collider's grid, and turns what comes loose into bodies, all or nothing. The body's mass follows, a stated
/// one in proportion. It copies up to `capacity` of the new bodies, in the order of their first cells. `change` may be
/// NULL.
CN_API cn_status cn2_collider_edit_grid(cn2_world *world, cn2_collider_id id, const cn2_grid_edit_def *def,
                                        cn_wake wake, cn2_grid_change *change, cn2_grid_piece *pieces,
                                        uint32_t capacity);

/// Solid cells that hold together. Two are joined where they share some of a face; an edge or a corner is not enough.
typedef struct cn2_grid_part {
    uint32_t first_cell; ///< The least of its cells' numbers.
    uint32_t cell_count;
    cn2_cell_range range;
    uint32_t faces; ///< CN_FACE_ bits: the faces of the grid that it lies against.
    float volume;
    cn2_vec centre; ///< In the grid's frame.
} cn2_grid_part;

/// Copies up to `capacity` of a grid's parts, in the order of their first cells, and sets `count` to their number.
CN_API cn_status cn2_grid_find_parts(const cn2_geometry *grid, const cn_allocator *allocator, cn2_grid_part *parts,
                                     uint32_t capacity, uint32_t *count, cn_error *error);

/// Makes a grid of just the part that has a solid cell, as large as the part's range, and one of all the rest. Either
/// of `part` and `rest` may be NULL.
CN_API cn_status cn2_grid_take_part(const cn2_geometry *grid, uint32_t cell, const cn_allocator *allocator,
                                    cn2_geometry **part, cn2_geometry **rest, cn_error *error);

#endif
