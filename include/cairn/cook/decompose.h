// Convex hulls that stand for a concave mesh or outline, and hulls of fewer vertices.
#ifndef CAIRN_COOK_DECOMPOSE_H
#define CAIRN_COOK_DECOMPOSE_H

#include "../2d/compound.h"
#include "../3d/compound.h"
#include "progress.h"

/// Start from cn3_decomposition_defaults(). The mesh's size is the longest side of its bounds.
typedef struct cn3_decomposition_def {
    uint32_t size;
    uint32_t vertex_count, triangle_count; ///< Up to 4,194,304 triangles.
    const cn3_vec *vertices;
    const uint32_t *triangles; ///< Three indices each. They may be open, overlapping, repeated or wound either way.
    uint32_t max_hulls;        ///< 1 to 256; 32.
    uint32_t max_vertices;     ///< Of each hull: 4 to 256; 64.
    float max_error;           ///< In metres. Cutting stops at this. CN_UNSET, for 1/200 of the mesh's size.
    float thickness;           ///< A thinner hull, as of a sheet, is grown to this. CN_UNSET, for 1/500 of the size.
    bool hollow;               ///< Takes every triangle as a sheet, and fills nothing that they surround.
    cn_progress progress;
} cn3_decomposition_def;

CN_API void cn3_decomposition_defaults_sized(cn3_decomposition_def *def, size_t size);
static inline cn3_decomposition_def cn3_decomposition_defaults(void) {
    cn3_decomposition_def def;
    cn3_decomposition_defaults_sized(&def, sizeof def);
    return def;
}

typedef struct cn3_decomposition_report {
    uint32_t hull_count;
    uint32_t vertex_count; ///< Of all the hulls.
    /// Parts that overlap each count. An estimate if the mesh is cracked, and zero if over a tenth of it is sheets.
    float mesh_volume;
    float hull_volume; ///< The sum over the hulls.
    /// In metres: the farthest that a hull was found to reach from the mesh's solid, or to fall short of its surface.
    /// What `thickness` adds is not counted.
    float error;
    bool limited_by_hulls;    ///< A hull reaches out by more than `max_error`.
    bool limited_by_vertices; ///< A hull falls short by more than `max_error`.
} cn3_decomposition_report;

/// Makes a compound of hulls, in the mesh's own frame, for cn3_compound(). Reaching a limit is not a failure: the
/// report tells of it. `allocator`, `report` and `error` may be NULL.
CN_API cn_status cn3_decompose_sized(const cn3_decomposition_def *def, const cn_allocator *allocator,
                                     cn3_geometry **compound, cn3_decomposition_report *report, cn_error *error,
                                     size_t report_size);
static inline cn_status cn3_decompose(const cn3_decomposition_def *def, const cn_allocator *allocator,
                                      cn3_geometry **compound, cn3_decomposition_report *report, cn_error *error) {
    return cn3_decompose_sized(def, allocator, compound, report, error, sizeof *report);
}

/// As cn3_hull_create, for up to 16,777,216 points, of which it keeps at most `max_vertices`, from 4 to 256. The result
/// lies within the full hull, and `shortfall` is how far the farthest point is outside it, in metres. `allocator`,
/// `shortfall` and `error` may be NULL.
CN_API cn_status cn3_hull_simplify(const cn3_vec *points, uint32_t point_count, uint32_t max_vertices,
                                   const cn_allocator *allocator, cn3_geometry **hull, float *shortfall,
                                   cn_error *error);

/// Start from cn2_decomposition_defaults(). The outlines' size is the longest side of their bounds.
typedef struct cn2_decomposition_def {
    uint32_t size;
    uint32_t vertex_count, outline_count; ///< Up to 4,194,304 vertices; 1 outline.
    const cn2_vec *vertices;       ///< Of each outline in turn. Each is closed, and may touch or cross any, itself too.
    const uint32_t *outline_sizes; ///< How many vertices each has. It may be NULL if there is one.
    uint32_t max_hulls;            ///< 1 to 256; 32.
    uint32_t max_vertices;         ///< Of each hull: 3 to 256; 64.
    float max_error;               ///< In metres. Cutting stops at this. CN_UNSET, for 1/200 of the size.
    float thickness;               ///< A thinner hull is grown to this. CN_UNSET, for 1/500 of the size.
    /// Solid is what an odd number of outlines surround, however they are wound. Otherwise outlines that are wound
    /// alike give their union, and a hole is wound against what holds it.
    bool even_odd;
    cn_progress progress;
} cn2_decomposition_def;

CN_API void cn2_decomposition_defaults_sized(cn2_decomposition_def *def, size_t size);
static inline cn2_decomposition_def cn2_decomposition_defaults(void) {
    cn2_decomposition_def def;
    cn2_decomposition_defaults_sized(&def, sizeof def);
    return def;
}

typedef struct cn2_decomposition_report {
    uint32_t hull_count;
    uint32_t vertex_count; ///< Of all the hulls.
    float outline_area;    ///< Of the solid. Parts that overlap count once.
    float hull_area;       ///< The sum over the hulls.
    /// In metres: the farthest that a hull reaches from the solid, or falls short of it. What `thickness` adds is not
    /// counted.
    float error;
    bool limited_by_hulls;    ///< A hull reaches out by more than `max_error`.
    bool limited_by_vertices; ///< A hull falls short by more than `max_error`.
} cn2_decomposition_report;

/// As cn3_decompose, for cn2_compound().
CN_API cn_status cn2_decompose_sized(const cn2_decomposition_def *def, const cn_allocator *allocator,
                                     cn2_geometry **compound, cn2_decomposition_report *report, cn_error *error,
                                     size_t report_size);
static inline cn_status cn2_decompose(const cn2_decomposition_def *def, const cn_allocator *allocator,
                                      cn2_geometry **compound, cn2_decomposition_report *report, cn_error *error) {
    return cn2_decompose_sized(def, allocator, compound, report, error, sizeof *report);
}

/// As cn3_hull_simplify, and `max_vertices` may be 3.
CN_API cn_status cn2_hull_simplify(const cn2_vec *points, uint32_t point_count, uint32_t max_vertices,
                                   const cn_allocator *allocator, cn2_geometry **hull, float *shortfall,
                                   cn_error *error);

#endif
