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

// In all that follows, arrays are copied, and `allocator` and `error` may be NULL.

/// Builds a mesh from three indices a triangle. It may be open or non-manifold. Triangles with no area are skipped
/// and counted, and keep their numbers. A closed mesh has a volume, whichever way it is wound.
CN_API cn_status cn3_mesh_create(const cn3_vec *vertices, uint32_t vertex_count, const uint32_t *triangles,
                                 uint32_t triangle_count, const cn_allocator *allocator, cn3_geometry **mesh,
                                 cn_error *error);

/// Start from cn3_mesh_defaults().
typedef struct cn3_mesh_def {
    uint32_t size;
    uint32_t vertex_count, triangle_count;
    const cn3_vec *vertices;
    const uint32_t *triangles;
    /// One for each triangle, of up to 65,535 kinds, or NULL. Zero stands for the collider's own.
    const cn_material_id *materials;
} cn3_mesh_def;

CN_API void cn3_mesh_defaults_sized(cn3_mesh_def *def, size_t size);
static inline cn3_mesh_def cn3_mesh_defaults(void) {
    cn3_mesh_def def;
    cn3_mesh_defaults_sized(&def, sizeof def);
    return def;
}

/// As cn3_mesh_create, with all that a mesh can have.
CN_API cn_status cn3_mesh_create_from(const cn3_mesh_def *def, const cn_allocator *allocator, cn3_geometry **mesh,
                                      cn_error *error);

/// A grid of heights. Start from cn3_height_field_defaults().
///
/// Sample (x, z) is at the local point (x * cell_size_x, heights[z * count_x + x], z * cell_size_z), so the origin is
/// at a corner. Cell (x, z) lies between it and sample (x + 1, z + 1), and has the number c = z * (count_x - 1) + x.
/// The cell is split from sample (x + 1, z) to sample (x, z + 1). Triangle 2c is the half that has sample (x, z), and
/// triangle 2c + 1 is the other.
typedef struct cn3_height_field_def {
    uint32_t size;
    uint32_t count_x, count_z;       ///< Of samples: 2 to 16,385 each.
    float cell_size_x, cell_size_z;  ///< 1 m.
    const float *heights;            ///< One for each sample.
    const bool *holes;               ///< One for each cell, or NULL. A hole has no triangles.
    const cn_material_id *materials; ///< One for each cell, or NULL. Zero stands for the collider's own.
} cn3_height_field_def;

CN_API void cn3_height_field_defaults_sized(cn3_height_field_def *def, size_t size);
static inline cn3_height_field_def cn3_height_field_defaults(void) {
    cn3_height_field_def def;
    cn3_height_field_defaults_sized(&def, sizeof def);
    return def;
}

CN_API cn_status cn3_height_field_create(const cn3_height_field_def *def, const cn_allocator *allocator,
                                         cn3_geometry **field, cn_error *error);

/// A rectangle of a height field's samples, and the cells between them. Its arrays are laid out as those of a field of
/// its size: count_x * count_z heights, and (count_x - 1) * (count_z - 1) holes and materials.
typedef struct cn3_height_field_region {
    uint32_t first_x, first_z;
    uint32_t count_x, count_z; ///< At least 1. One cell takes 2 by 2.
} cn3_height_field_region;

/// Fills those of the arrays that are not NULL. cn3_geometry_get_info gives the size of the grid.
CN_API cn_status cn3_height_field_read(const cn3_geometry *field, cn3_height_field_region region, float *heights,
                                       bool *holes, cn_material_id *materials, cn_error *error);

/// Makes new geometry in which the region has those of the arrays that are not NULL, and leaves `field` as it was.
/// The two share all else, so the time and memory are those of the region. Give the result to a collider to use it.
CN_API cn_status cn3_height_field_edit(const cn3_geometry *field, cn3_height_field_region region, const float *heights,
                                       const bool *holes, const cn_material_id *materials,
                                       const cn_allocator *allocator, cn3_geometry **edited, cn_error *error);

typedef struct cn3_triangle {
    cn3_vec corners[3]; ///< Before any scale. A height field's are counter-clockwise from above.
    cn_material_id material;
    bool is_absent; ///< It is in a hole, or was skipped.
} cn3_triangle;

/// Looks a triangle of a mesh or a height field up by the number that hits and contacts give.
CN_API cn_status cn3_geometry_get_triangle(const cn3_geometry *geometry, uint32_t number, cn3_triangle *triangle,
                                           cn_error *error);

#endif
