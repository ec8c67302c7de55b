// What a 2D grid can tell a game without a world: its merged boxes, the cells along a ray, and how it meets another.
// Made from 3d/grid_tools.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_GRID_TOOLS_H
#define CAIRN_2D_GRID_TOOLS_H

#include "grid.h"

// Places are in the grid's own frame, in metres, and `error` may be NULL.

/// Solid cells of one chunk that have been merged. A grid's boxes do not overlap, and fill just what its cells fill.
typedef struct cn2_grid_box {
    uint64_t id; ///< Follows from its range, and so is the same in every edit of a grid that has the box. Below 2^53.
    cn2_cell_range range;
    uint32_t type;     ///< The first of the types that collide as its cells do.
    bool is_polygon;   ///< It is one 2D cell that has its type's slope or polygon, which the corners only bound.
    cn2_vec low, high; ///< Its corners.
} cn2_grid_box;

/// Copies up to `capacity` of the boxes that `grid` has and `except` lacks, chunk by chunk, and sets `count` to their
/// number. With NULL for `except` that is all of them. Otherwise the two must have the same counts, cell size and
/// types, and the time is that of the chunks that differ: ask both ways round for what an edit added and removed.
CN_API cn_status cn2_grid_get_boxes(const cn2_geometry *grid, const cn2_geometry *except, cn2_grid_box *boxes,
                                    uint32_t capacity, uint32_t *count, cn_error *error);

/// For each chunk whose cells are not those of `before`, gives the least range that holds the difference. It copies up
/// to `capacity`, and sets `count` to their number. If `before` is NULL, or has other counts, cell size or types, it is
/// taken as empty and `is_new` is set, unless that is NULL.
CN_API cn_status cn2_grid_get_changes(const cn2_geometry *grid, const cn2_geometry *before, bool *is_new,
                                      cn2_cell_range *ranges, uint32_t capacity, uint32_t *count, cn_error *error);

/// Start from cn2_grid_ray_defaults().
typedef struct cn2_grid_ray_def {
    uint32_t size;
    cn2_vec origin;
    cn2_vec direction; ///< Of any length but zero.
    float distance;    ///< INFINITY.
    bool sees_all;     ///< Whether it meets cells that are not solid too, by their types' extents.
    bool passes;       ///< Whether it goes on beyond the first cell that it meets.
} cn2_grid_ray_def;

CN_API void cn2_grid_ray_defaults_sized(cn2_grid_ray_def *def, size_t size);
static inline cn2_grid_ray_def cn2_grid_ray_defaults(void) {
    cn2_grid_ray_def def;
    cn2_grid_ray_defaults_sized(&def, sizeof def);
    return def;
}

typedef struct cn2_cell_hit {
    uint32_t cell[CN2_DIMENSIONS];
    uint32_t type;
    float distance, exit_distance; ///< Where the ray enters what the cell fills, and where it would leave.
    cn2_vec point;                 ///< Where it enters.
    cn2_vec normal;                ///< Out of the cell, there. Zero if the ray starts inside.
} cn2_cell_hit;

/// Copies up to `capacity` of the cells that a ray meets, nearest first, and sets `count` to their number. A ray that
/// runs along a border between cells is in the higher ones.
CN_API cn_status cn2_grid_cast_ray(const cn2_geometry *grid, const cn2_grid_ray_def *def, cn2_cell_hit *hits,
                                   uint32_t capacity, uint32_t *count, cn_error *error);

/// Where two ranges of cells lie face to face. In 2D its areas are lengths.
typedef struct cn2_grid_border {
    float touching_area; ///< Both are solid there.
    cn2_vec touching_centre;
    float open_area; ///< Neither is.
    cn2_vec open_centre;
} cn2_grid_border;

/// Lays the high face of range `a` along an axis, from 0 for X, against the low face of range `b`. They may be chunks
/// of one grid, or of two that have one cell size, and must be of one size across the axis. Centres are in the frame
/// of `grid_a`. Unless `cells` is NULL it gets CN_BORDER_ bits for each cell of the face, in the order of a's.
CN_API cn_status cn2_grid_get_border(const cn2_geometry *grid_a, cn2_cell_range a, const cn2_geometry *grid_b,
                                     cn2_cell_range b, uint32_t axis, cn2_grid_border *border, uint8_t *cells,
                                     cn_error *error);

#endif
