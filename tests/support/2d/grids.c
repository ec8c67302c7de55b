// Slopes and polygons for 2D cells.
#include "support/grids.h"

void shape_plan_types(CellTypeDef types[PLAN_TYPES]) {
    static const Vec gem[] = {{4, 0}, {10, 0}, {16, 9}, {7, 15}, {1, 6}};
    types[RAMP - 1].has_slope = true;
    types[RAMP - 1].slope[1] = CN_CELL_STEPS;
    types[GEM - 1].points = gem;
    types[GEM - 1].point_count = COUNT_OF(gem);
}

uint32_t type_corners(const CellTypeDef *type, Vec *corners) {
    for (uint32_t i = 0; i < type->point_count; ++i)
        corners[i] = type->points[i];
    for (int i = 0; i < 4 && type->point_count == 0; ++i) {
        uint32_t top = type->has_slope ? type->slope[i & 1] : type->high[1];
        corners[i] = (Vec){(float)(i & 1 ? type->high : type->low)[0], (float)(i & 2 ? top : type->low[1])};
    }
    return type->point_count ? type->point_count : 4;
}
