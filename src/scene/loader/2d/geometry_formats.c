// The 2D shape types that have geometry.
#include "scene/loader/geometry.h"

const GeometryFormat *geometry_format(cn2_shape_type type) { return type == CN2_SHAPE_HULL ? &hull_format : NULL; }
