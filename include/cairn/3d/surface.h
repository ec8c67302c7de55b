// 3D shapes that are thin surfaces: meshes and height fields. Both of their sides collide.
#ifndef CAIRN_3D_SURFACE_H
#define CAIRN_3D_SURFACE_H

#include "shape.h"

static inline cn3_shape cn3_mesh(const cn3_geometry *mesh) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_MESH);
    shape.geometry = mesh;
    return shape;
}

static inline cn3_shape cn3_height_field(const cn3_geometry *field) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_HEIGHT_FIELD);
    shape.geometry = field;
    return shape;
}

/// Builds a mesh from three indices a triangle. It may be open or non-manifold. Triangles with no area are skipped
/// and counted. `allocator` and `error` may be NULL.
CN_API cn_status cn3_mesh_create(const cn3_vec *vertices, uint32_t vertex_count, const uint32_t *triangles,
                                 uint32_t triangle_count, const cn_allocator *allocator, cn3_geometry **mesh,
                                 cn_error *error);

#endif
