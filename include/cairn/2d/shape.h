// 2D shapes: small values, which for hulls point to shared geometry.
#ifndef CAIRN_2D_SHAPE_H
#define CAIRN_2D_SHAPE_H

#include "types.h"

typedef enum cn2_shape_type { CN2_SHAPE_CIRCLE, CN2_SHAPE_CAPSULE, CN2_SHAPE_BOX, CN2_SHAPE_HULL } cn2_shape_type;

/// A convex polygon: immutable, reference-counted, and safe to share between worlds and threads.
typedef struct cn2_geometry cn2_geometry;

/// Make one with the functions below. Members that the type does not use are ignored, and read back as zero.
typedef struct cn2_shape {
    cn2_shape_type type;
    float radius;
    float half_height; ///< Of a capsule's straight part, along local Y.
    cn2_vec half_extents;
    const cn2_geometry *geometry;
} cn2_shape;

static inline cn2_shape cn2_circle(float radius) {
    cn2_shape shape = {CN2_SHAPE_CIRCLE, radius, 0, {0, 0}, NULL};
    return shape;
}

static inline cn2_shape cn2_capsule(float radius, float half_height) {
    cn2_shape shape = {CN2_SHAPE_CAPSULE, radius, half_height, {0, 0}, NULL};
    return shape;
}

static inline cn2_shape cn2_box(float half_x, float half_y) {
    cn2_shape shape = {CN2_SHAPE_BOX, 0, 0, {half_x, half_y}, NULL};
    return shape;
}

static inline cn2_shape cn2_hull(const cn2_geometry *hull) {
    cn2_shape shape = {CN2_SHAPE_HULL, 0, 0, {0, 0}, hull};
    return shape;
}

/// Builds the convex polygon round 3 to 4,096 points that are not all on one line. They may come in any order, and
/// repeated and inner points are fine. `allocator` and `error` may be NULL.
CN_API cn_status cn2_hull_create(const cn2_vec *points, uint32_t point_count, const cn_allocator *allocator,
                                 cn2_geometry **hull, cn_error *error);

/// Worlds take references of their own, so geometry may be released as soon as its colliders exist. NULL is ignored.
CN_API void cn2_geometry_retain(const cn2_geometry *geometry);
CN_API void cn2_geometry_release(const cn2_geometry *geometry);

/// The array lasts as long as the geometry.
typedef struct cn2_geometry_info {
    cn2_shape_type type;
    uint64_t hash;           ///< Of the content; equal on every platform.
    const cn2_vec *vertices; ///< Counter-clockwise.
    uint32_t vertex_count;
    uint64_t memory_bytes;
} cn2_geometry_info;

CN_API cn_status cn2_geometry_get_info_sized(const cn2_geometry *geometry, cn2_geometry_info *info, size_t size);
static inline cn_status cn2_geometry_get_info(const cn2_geometry *geometry, cn2_geometry_info *info) {
    return cn2_geometry_get_info_sized(geometry, info, sizeof *info);
}

#endif
