// What a cell of a 3D grid can be.
#ifndef CAIRN_3D_CELL_H
#define CAIRN_3D_CELL_H

#include "../grids.h"
#include "types.h"

/// Start from cn3_cell_type_defaults().
typedef struct cn3_cell_type {
    uint32_t size;
    bool solid;                    ///< True. Otherwise the cell keeps its type, but has no mass and nothing meets it.
    bool one_way;                  ///< It holds only what comes down on it, by its collider's one-way normal and angle.
    cn_material_id material;       ///< Zero stands for the collider's own.
    uint32_t low[CN3_DIMENSIONS];  ///< The corners of the box that it fills, in sixteenths of the cell: all 0,
    uint32_t high[CN3_DIMENSIONS]; ///< and all 16.
} cn3_cell_type;

CN_API void cn3_cell_type_defaults_sized(cn3_cell_type *type, size_t size);
static inline cn3_cell_type cn3_cell_type_defaults(void) {
    cn3_cell_type type;
    cn3_cell_type_defaults_sized(&type, sizeof type);
    return type;
}

#endif
