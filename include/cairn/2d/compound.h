// 2D compounds: many shapes as one, which any number of colliders and other compounds can share.
// Made from 3d/compound.h by tools/headers.sh; edit that file.
#ifndef CAIRN_2D_COMPOUND_H
#define CAIRN_2D_COMPOUND_H

#include "shape.h"

static inline cn2_shape cn2_compound(const cn2_geometry *compound) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_COMPOUND);
    shape.geometry = compound;
    return shape;
}

#endif
