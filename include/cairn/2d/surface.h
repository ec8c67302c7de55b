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

// In all that follows, arrays are copied, and `allocator` and `error` may be NULL.

/// Joins 2 to 16,777,216 points in turn: segment n runs from point n to point n + 1, and a loop's last runs back to
/// the first. Bodies slide over the joints without catching. A segment under 0.1 mm long is skipped and counted, and
/// keeps its number. A loop has an area, whichever way it is wound.
CN_API cn_status cn2_chain_create(const cn2_vec *vertices, uint32_t vertex_count, bool is_loop,
                                  const cn_allocator *allocator, cn2_geometry **chain, cn_error *error);

/// Start from cn2_chain_defaults().
typedef struct cn2_chain_def {
    uint32_t size;
    uint32_t vertex_count;
    bool is_loop;
    const cn2_vec *vertices;
    const cn_material_id *materials; ///< One for each segment, or NULL. Zero stands for the collider's own.
} cn2_chain_def;

CN_API void cn2_chain_defaults_sized(cn2_chain_def *def, size_t size);
static inline cn2_chain_def cn2_chain_defaults(void) {
    cn2_chain_def def;
    cn2_chain_defaults_sized(&def, sizeof def);
    return def;
}

/// As cn2_chain_create, with all that a chain can have.
CN_API cn_status cn2_chain_create_from(const cn2_chain_def *def, const cn_allocator *allocator, cn2_geometry **chain,
                                       cn_error *error);

/// A row of heights. Start from cn2_height_field_defaults().
///
/// Sample x is at the local point (x * cell_size, heights[x]), so the origin is at the left end. Cell x, which is also
/// segment x, lies between it and sample x + 1.
typedef struct cn2_height_field_def {
    uint32_t size;
    uint32_t count;                  ///< Of samples: 2 to 1,048,577.
    float cell_size;                 ///< 1 m.
    const float *heights;            ///< One for each sample.
    const bool *holes;               ///< One for each cell, or NULL. A hole has no segment.
    const cn_material_id *materials; ///< One for each cell, or NULL. Zero stands for the collider's own.
} cn2_height_field_def;

CN_API void cn2_height_field_defaults_sized(cn2_height_field_def *def, size_t size);
static inline cn2_height_field_def cn2_height_field_defaults(void) {
    cn2_height_field_def def;
    cn2_height_field_defaults_sized(&def, sizeof def);
    return def;
}

CN_API cn_status cn2_height_field_create(const cn2_height_field_def *def, const cn_allocator *allocator,
                                         cn2_geometry **field, cn_error *error);

/// A run of a height field's samples, and the cells between them. Its arrays are laid out as those of a field of its
/// size: `count` heights, and count - 1 holes and materials.
typedef struct cn2_height_field_region {
    uint32_t first;
    uint32_t count; ///< At least 1. One cell takes 2.
} cn2_height_field_region;

/// Fills those of the arrays that are not NULL. cn2_geometry_get_info gives the number of samples.
CN_API cn_status cn2_height_field_read(const cn2_geometry *field, cn2_height_field_region region, float *heights,
                                       bool *holes, cn_material_id *materials, cn_error *error);

/// Makes new geometry in which the region has those of the arrays that are not NULL, and leaves `field` as it was.
/// The time and memory are those of the whole field. Give the result to a collider to use it.
CN_API cn_status cn2_height_field_edit(const cn2_geometry *field, cn2_height_field_region region, const float *heights,
                                       const bool *holes, const cn_material_id *materials,
                                       const cn_allocator *allocator, cn2_geometry **edited, cn_error *error);

typedef struct cn2_segment_info {
    cn2_vec start, end; ///< Before any scale.
    cn_material_id material;
    bool is_absent; ///< It is a hole, or was skipped.
} cn2_segment_info;

/// Looks a segment of a chain or a height field up by the number that hits and contacts give.
CN_API cn_status cn2_geometry_get_segment(const cn2_geometry *geometry, uint32_t number, cn2_segment_info *segment,
                                          cn_error *error);

#endif
