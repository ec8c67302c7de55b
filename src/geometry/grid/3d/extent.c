// A 3D cell's extent is always a box.
#include "geometry/grid/types.h"

static const Field type_rows[] = {CELL_TYPE_FIELDS};
const FieldTable cell_type_fields = FIELD_TABLE("cell_type", type_rows, CellTypeDef);

cn_status extent_take_polygon(Extent *extent, const CellTypeDef *def, const Memory *memory, cn_error *error) {
    (void)extent, (void)def, (void)memory, (void)error;
    return CN_OK;
}

Inertia inertia_from_covariance(const Covariance *covariance) {
    const double(*c)[DIMENSION] = covariance->of;
    return (Inertia){(float)(c[1][1] + c[2][2]),
                     (float)(c[0][0] + c[2][2]),
                     (float)(c[0][0] + c[1][1]),
                     (float)-c[0][1],
                     (float)-c[0][2],
                     (float)-c[1][2]};
}
