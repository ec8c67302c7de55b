// The shape types whose content is a model, written out in the scene or kept in a file.
#pragma once

#include "scene/loader/loader.h"
#include "scene/model.h"

typedef struct GeometryFormat {
    const char *vertices_key;
    const char *triangles_key; // NULL when faces play no part.
    cn_status (*build)(Loader *loader, Model *model, Geometry **geometry, cn_error *error); // May change the model.
} GeometryFormat;

extern const GeometryFormat hull_format PER_DIMENSION(hull_format);

// NULL for a type that its fields describe in full.
const GeometryFormat *geometry_format(CN(shape_type) type) PER_DIMENSION(geometry_format);

// Builds geometry from the shape's `file`, or else from its lists. The loader holds the reference.
cn_status read_geometry(Loader *loader, const Place *place, const Value *object, const GeometryFormat *format,
                        ShapeDef *shape) PER_DIMENSION(read_geometry);
