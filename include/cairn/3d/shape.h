// 3D shapes: small values, which for hulls and meshes point to shared geometry.
#ifndef CAIRN_3D_SHAPE_H
#define CAIRN_3D_SHAPE_H

#include "types.h"

typedef enum cn3_shape_type {
    CN3_SHAPE_SPHERE,
    CN3_SHAPE_CAPSULE,
    CN3_SHAPE_BOX,
    CN3_SHAPE_HULL,
    CN3_SHAPE_MESH,
} cn3_shape_type;

/// A hull or a mesh: immutable, reference-counted, and safe to share between worlds and threads.
typedef struct cn3_geometry cn3_geometry;

/// Make one with the functions below. Members that the type does not use are ignored, and read back as zero.
typedef struct cn3_shape {
    cn3_shape_type type;
    float radius;
    float half_height; ///< Of a capsule's straight part, along local Y.
    cn3_vec half_extents;
    const cn3_geometry *geometry;
} cn3_shape;

static inline cn3_shape cn3_sphere(float radius) {
    cn3_shape shape = {CN3_SHAPE_SPHERE, radius, 0, {0, 0, 0}, NULL};
    return shape;
}

static inline cn3_shape cn3_capsule(float radius, float half_height) {
    cn3_shape shape = {CN3_SHAPE_CAPSULE, radius, half_height, {0, 0, 0}, NULL};
    return shape;
}

static inline cn3_shape cn3_box(float half_x, float half_y, float half_z) {
    cn3_shape shape = {CN3_SHAPE_BOX, 0, 0, {half_x, half_y, half_z}, NULL};
    return shape;
}

static inline cn3_shape cn3_hull(const cn3_geometry *hull) {
    cn3_shape shape = {CN3_SHAPE_HULL, 0, 0, {0, 0, 0}, hull};
    return shape;
}

/// Both sides of a mesh's triangles collide. Meshes go on static and kinematic bodies.
static inline cn3_shape cn3_mesh(const cn3_geometry *mesh) {
    cn3_shape shape = {CN3_SHAPE_MESH, 0, 0, {0, 0, 0}, mesh};
    return shape;
}

/// Builds the convex hull of 4 to 4,096 points that are not all in one plane. Repeated and inner points are fine.
/// `allocator` and `error` may be NULL.
CN_API cn_status cn3_hull_create(const cn3_vec *points, uint32_t point_count, const cn_allocator *allocator,
                                 cn3_geometry **hull, cn_error *error);

/// Builds a mesh from three indices a triangle. It may be open or non-manifold. Triangles with no area are skipped
/// and counted. `allocator` and `error` may be NULL.
CN_API cn_status cn3_mesh_create(const cn3_vec *vertices, uint32_t vertex_count, const uint32_t *triangles,
                                 uint32_t triangle_count, const cn_allocator *allocator, cn3_geometry **mesh,
                                 cn_error *error);

/// Worlds take references of their own, so geometry may be released as soon as its colliders exist. NULL is ignored.
CN_API void cn3_geometry_retain(const cn3_geometry *geometry);
CN_API void cn3_geometry_release(const cn3_geometry *geometry);

/// The arrays last as long as the geometry.
typedef struct cn3_geometry_info {
    cn3_shape_type type;
    uint64_t hash; ///< Of the content; equal on every platform.
    const cn3_vec *vertices;
    const uint32_t *triangles; ///< A mesh's kept triangles in their given order, or a hull's surface facing outwards.
    uint32_t vertex_count, triangle_count;
    uint32_t skipped_triangle_count;
    uint64_t memory_bytes;
} cn3_geometry_info;

CN_API cn_status cn3_geometry_get_info_sized(const cn3_geometry *geometry, cn3_geometry_info *info, size_t size);
static inline cn_status cn3_geometry_get_info(const cn3_geometry *geometry, cn3_geometry_info *info) {
    return cn3_geometry_get_info_sized(geometry, info, sizeof *info);
}

#endif
