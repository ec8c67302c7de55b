// 3D shapes: small values, of which the larger kinds point to shared geometry.
#ifndef CAIRN_3D_SHAPE_H
#define CAIRN_3D_SHAPE_H

#include "types.h"

typedef enum cn3_shape_type {
    CN3_SHAPE_SPHERE,
    CN3_SHAPE_CAPSULE,
    CN3_SHAPE_BOX,
    CN3_SHAPE_HULL,
    CN3_SHAPE_MESH,
    CN3_SHAPE_HEIGHT_FIELD,
    CN3_SHAPE_COMPOUND,
    CN3_SHAPE_PLANE,
    CN3_SHAPE_CYLINDER,
    CN3_SHAPE_CONE,
    CN3_SHAPE_GRID,
} cn3_shape_type;

/// A hull, a mesh, a height field, a compound or a grid: immutable, reference-counted, and safe to share between
/// worlds and threads.
typedef struct cn3_geometry cn3_geometry;

/// Make one with the functions below, and then set what else it needs. Members that the type does not use are ignored,
/// and read back as zero.
typedef struct cn3_shape {
    cn3_shape_type type;
    float radius;
    float half_height; ///< Along local Y. A capsule's is that of its straight part, from centre to centre.
    cn3_vec half_extents;
    float top_radius; ///< Tapers a capsule or a cylinder, whose `radius` is then the bottom's. CN_UNSET for no taper.
    float rounding;   ///< Grows a box, a hull, a cylinder or a cone by this on all sides, which rounds its edges.
    /// Along each local axis; positive. One that would make another kind of shape, such as an oval, is refused.
    cn3_vec scale;
    const cn3_geometry *geometry;
} cn3_shape;

/// A shape with no size yet.
static inline cn3_shape cn3_blank_shape(cn3_shape_type type) {
    cn3_shape shape = {type, 0, 0, {0, 0, 0}, CN_UNSET, 0, {1, 1, 1}, NULL};
    return shape;
}

static inline cn3_shape cn3_sphere(float radius) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_SPHERE);
    shape.radius = radius;
    return shape;
}

static inline cn3_shape cn3_capsule(float radius, float half_height) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_CAPSULE);
    shape.radius = radius;
    shape.half_height = half_height;
    return shape;
}

static inline cn3_shape cn3_box(float half_x, float half_y, float half_z) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_BOX);
    shape.half_extents.x = half_x;
    shape.half_extents.y = half_y;
    shape.half_extents.z = half_z;
    return shape;
}

static inline cn3_shape cn3_cylinder(float radius, float half_height) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_CYLINDER);
    shape.radius = radius;
    shape.half_height = half_height;
    return shape;
}

/// Its tip is up, and the origin is half way to it.
static inline cn3_shape cn3_cone(float radius, float half_height) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_CONE);
    shape.radius = radius;
    shape.half_height = half_height;
    return shape;
}

/// All that is below local y = 0, without end. It is for static and kinematic bodies.
static inline cn3_shape cn3_plane(void) { return cn3_blank_shape(CN3_SHAPE_PLANE); }

static inline cn3_shape cn3_hull(const cn3_geometry *hull) {
    cn3_shape shape = cn3_blank_shape(CN3_SHAPE_HULL);
    shape.geometry = hull;
    return shape;
}

/// Builds the convex hull of 4 to 4,096 points that are not all in one plane. Repeated and inner points are fine.
/// `allocator` and `error` may be NULL.
CN_API cn_status cn3_hull_create(const cn3_vec *points, uint32_t point_count, const cn_allocator *allocator,
                                 cn3_geometry **hull, cn_error *error);

/// Worlds take references of their own, so geometry may be released as soon as its colliders exist. NULL is ignored.
CN_API void cn3_geometry_retain(const cn3_geometry *geometry);
CN_API void cn3_geometry_release(const cn3_geometry *geometry);

/// The arrays last as long as the geometry.
typedef struct cn3_geometry_info {
    cn3_shape_type type;
    uint64_t hash;                         ///< Of the content; equal on every platform.
    const cn3_vec *vertices;               ///< A mesh's or a hull's, or NULL.
    const uint32_t *triangles;             ///< A mesh's as they were given, a hull's surface facing outwards, or NULL.
    uint32_t vertex_count, triangle_count; ///< Of those arrays.
    uint32_t skipped_triangle_count;       ///< How many of a mesh's have no area.
    uint64_t memory_bytes;                 ///< A height field's or a grid's includes what it shares with its edits.
    const cn_material_id *materials;       ///< Those that its parts name, each once, in the order of their ids.
    uint32_t material_count;
    uint32_t count_x, count_z; ///< A height field's grid.
    float cell_size_x, cell_size_z;
} cn3_geometry_info;

CN_API cn_status cn3_geometry_get_info_sized(const cn3_geometry *geometry, cn3_geometry_info *info, size_t size);
static inline cn_status cn3_geometry_get_info(const cn3_geometry *geometry, cn3_geometry_info *info) {
    return cn3_geometry_get_info_sized(geometry, info, sizeof *info);
}

#endif
