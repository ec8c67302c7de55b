// 3D compounds: many shapes as one, which any number of colliders and other compounds can share.
#ifndef CAIRN_3D_COMPOUND_H
#define CAIRN_3D_COMPOUND_H

#include "shape.h"

static inline cn3_shape cn3_compound(const cn3_geometry *compound) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_COMPOUND);
    shape.geometry = compound;
    return shape;
}

#endif
