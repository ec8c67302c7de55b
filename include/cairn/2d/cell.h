// What a cell of a 2D grid can be.
#ifndef CAIRN_2D_CELL_H
#define CAIRN_2D_CELL_H

#include "../grids.h"
#include "types.h"

/// Start from cn2_cell_type_defaults().
typedef struct cn2_cell_type {
    uint32_t size;
    bool solid;                    ///< True. Otherwise the cell keeps its type, but has no mass and nothing meets it.
    bool one_way;                  ///< It holds only what comes down on it, by its collider's one-way normal and angle.
    cn_material_id material;       ///< Zero stands for the collider's own.
    uint32_t low[CN2_DIMENSIONS];  ///< The corners of the box that it fills, in sixteenths of the cell: all 0,
    uint32_t high[CN2_DIMENSIONS]; ///< and all 16.

    bool has_slope;
    uint32_t slope[2]; ///< In place of the box, ground with these heights at the left and the right, in sixteenths.

    /// In place of the box, the convex polygon round 3 to 32 points, each from 0 to 16 on both axes.
    const cn2_vec *points;
    uint32_t point_count;
} cn2_cell_type;

CN_API void cn2_cell_type_defaults_sized(cn2_cell_type *type, size_t size);
static inline cn2_cell_type cn2_cell_type_defaults(void) {
    cn2_cell_type type;
    cn2_cell_type_defaults_sized(&type, sizeof type);
    return type;
}

#endif
