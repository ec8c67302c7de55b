// A 3D cell's extent is always a box.
#include "support/grids.h"

void shape_plan_types(CellTypeDef types[PLAN_TYPES]) {
    types[RAMP - 1].low[0] = 8;
    types[RAMP - 1].high[1] = 8;
    for (int axis = 0; axis < DIMENSION; ++axis)
        types[GEM - 1].low[axis] = 2, types[GEM - 1].high[axis] = 13;
}

uint32_t type_corners(const CellTypeDef *type, Vec *corners) {
    for (int i = 0; i < 8; ++i)
        for (int axis = 0; axis < DIMENSION; ++axis)
            ((float *)&corners[i])[axis] = (float)(i >> axis & 1 ? type->high : type->low)[axis];
    return 8;
}
