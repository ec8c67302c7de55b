// 2D shapes: small values, of which the larger kinds point to shared geometry.
#ifndef CAIRN_2D_SHAPE_H
#define CAIRN_2D_SHAPE_H

#include "types.h"

typedef enum cn2_shape_type {
    CN2_SHAPE_CIRCLE,
    CN2_SHAPE_CAPSULE,
    CN2_SHAPE_BOX,
    CN2_SHAPE_HULL,
    CN2_SHAPE_CHAIN,
    CN2_SHAPE_HEIGHT_FIELD,
    CN2_SHAPE_COMPOUND,
    CN2_SHAPE_PLANE,
    CN2_SHAPE_SEGMENT,
    CN2_SHAPE_GRID,
} cn2_shape_type;

/// A hull, a chain, a height field, a compound or a grid: immutable, reference-counted, and safe to share between
/// worlds and threads.
typedef struct cn2_geometry cn2_geometry;

/// Make one with the functions below, and then set what else it needs. Members that the type does not use are ignored,
/// and read back as zero.
typedef struct cn2_shape {
    cn2_shape_type type;
    float radius;
    float half_height; ///< Along local Y. A capsule's is that of its straight part, from centre to centre.
    cn2_vec half_extents;
    float top_radius;   ///< Tapers a capsule, whose `radius` is then the bottom's. CN_UNSET for no taper.
    float rounding;     ///< Grows a box, a hull or a segment by this on all sides, which rounds its corners.
    cn2_vec start, end; ///< Of a segment.
    /// Along each local axis; positive. One that would make another kind of shape, such as an oval, is refused.
    cn2_vec scale;
    const cn2_geometry *geometry;
} cn2_shape;

/// A shape with no size yet.
static inline cn2_shape cn2_blank_shape(cn2_shape_type type) {
    cn2_shape shape = {type, 0, 0, {0, 0}, CN_UNSET, 0, {0, 0}, {0, 0}, {1, 1}, NULL};
    return shape;
}

static inline cn2_shape cn2_circle(float radius) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_CIRCLE);
    shape.radius = radius;
    return shape;
}

static inline cn2_shape cn2_capsule(float radius, float half_height) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_CAPSULE);
    shape.radius = radius;
    shape.half_height = half_height;
    return shape;
}

static inline cn2_shape cn2_box(float half_x, float half_y) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_BOX);
    shape.half_extents.x = half_x;
    shape.half_extents.y = half_y;
    return shape;
}

static inline cn2_shape cn2_segment(cn2_vec start, cn2_vec end) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_SEGMENT);
    shape.start = start;
    shape.end = end;
    return shape;
}

/// All that is below local y = 0, without end. It is for static and kinematic bodies.
static inline cn2_shape cn2_plane(void) { return cn2_blank_shape(CN2_SHAPE_PLANE); }

static inline cn2_shape cn2_hull(const cn2_geometry *hull) {
    cn2_shape shape = cn2_blank_shape(CN2_SHAPE_HULL);
    shape.geometry = hull;
    return shape;
}

/// Builds the convex polygon round 3 to 4,096 points that are not all on one line. They may come in any order, and
/// repeated and inner points are fine. `allocator` and `error` may be NULL.
CN_API cn_status cn2_hull_create(const cn2_vec *points, uint32_t point_count, const cn_allocator *allocator,
                                 cn2_geometry **hull, cn_error *error);

/// Worlds take references of their own, so geometry may be released as soon as its colliders exist. NULL is ignored.
CN_API void cn2_geometry_retain(const cn2_geometry *geometry);
CN_API void cn2_geometry_release(const cn2_geometry *geometry);

/// The arrays last as long as the geometry. What does not apply to its type is zero.
typedef struct cn2_geometry_info {
    cn2_shape_type type;
    uint64_t hash;           ///< Of the content; equal on every platform.
    const cn2_vec *vertices; ///< A chain's as they were given, a hull's counter-clockwise, or NULL.
    uint32_t vertex_count;
    uint32_t segment_count;         ///< A chain's or a height field's, absent ones included.
    uint32_t skipped_segment_count; ///< How many of a chain's have no length.
    bool is_loop;
    uint64_t memory_bytes;
    const cn_material_id *materials; ///< Those that its parts name, each once, in the order of their ids.
    uint32_t material_count;
    uint32_t sample_count; ///< A height field's.
    float cell_size;
} cn2_geometry_info;

CN_API cn_status cn2_geometry_get_info_sized(const cn2_geometry *geometry, cn2_geometry_info *info, size_t size);
static inline cn_status cn2_geometry_get_info(const cn2_geometry *geometry, cn2_geometry_info *info) {
    return cn2_geometry_get_info_sized(geometry, info, sizeof *info);
}

#endif
