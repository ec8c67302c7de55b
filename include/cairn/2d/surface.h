// 2D shapes that are thin surfaces: chains and height fields. Both of their sides collide.
#ifndef CAIRN_2D_SURFACE_H
#define CAIRN_2D_SURFACE_H

#include "shape.h"

static inline cn2_shape cn2_chain(const cn2_geometry *chain) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_CHAIN);
    shape.geometry = chain;
    return shape;
}

static inline cn2_shape cn2_height_field(const cn2_geometry *field) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_HEIGHT_FIELD);
    shape.geometry = field;
    return shape;
}

#endif
