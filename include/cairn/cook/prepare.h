// Cleans a modelled or generated mesh or chain of what collision has no use for. See docs/cooking.md.
#ifndef CAIRN_COOK_PREPARE_H
#define CAIRN_COOK_PREPARE_H

#include "../2d/surface.h"
#include "../3d/surface.h"
#include "progress.h"

/// Start from cn3_prepare_defaults().
typedef struct cn3_prepare_def {
    uint32_t size;
    float weld_distance; ///< A vertex this near to an earlier one that is kept becomes that one. 0.0001 m.
    float flat_distance; ///< How far from a plane or a line a vertex may be, beyond rounding, and be on it. 0.00001 m.
    bool drop_interior;  ///< Of faces that lie back to back within a solid. True.
    bool merge_coplanar; ///< Covers each flat region of one material with fewer triangles. True.
    cn_progress progress;
} cn3_prepare_def;

CN_API void cn3_prepare_defaults_sized(cn3_prepare_def *def, size_t size);
static inline cn3_prepare_def cn3_prepare_defaults(void) {
    cn3_prepare_def def;
    cn3_prepare_defaults_sized(&def, sizeof def);
    return def;
}

/// What was removed. Each group adds up to the difference between the mesh that was given and the one that was made.
typedef struct cn3_prepare_report {
    uint32_t welded_vertices;
    uint32_t unused_vertices; ///< By any triangle that is left.

    uint32_t degenerate_triangles;
    uint32_t repeated_triangles;
    uint32_t interior_triangles;
    uint32_t merged_triangles;
} cn3_prepare_report;

/// Makes a mesh whose vertices are some of those given. Its triangles are numbered afresh, and keep their winding and
/// their materials. `def` may be NULL for the defaults; `allocator`, `report` and `error` may be NULL too.
CN_API cn_status cn3_mesh_prepare_sized(const cn3_mesh_def *mesh, const cn3_prepare_def *def,
                                        const cn_allocator *allocator, cn3_geometry **prepared,
                                        cn3_prepare_report *report, size_t report_size, cn_error *error);
static inline cn_status cn3_mesh_prepare(const cn3_mesh_def *mesh, const cn3_prepare_def *def,
                                         const cn_allocator *allocator, cn3_geometry **prepared,
                                         cn3_prepare_report *report, cn_error *error) {
    return cn3_mesh_prepare_sized(mesh, def, allocator, prepared, report, sizeof *report, error);
}

/// Start from cn2_prepare_defaults().
typedef struct cn2_prepare_def {
    uint32_t size;
    float weld_distance;  ///< A vertex this near to the last one that was kept becomes that one. 0.0001 m.
    float flat_distance;  ///< How far from a line a vertex may be, beyond rounding, and be on it. 0.00001 m.
    bool drop_spikes;     ///< Where a loop runs out and straight back. True.
    bool merge_collinear; ///< Makes one segment of each straight run of one material. True.
    cn_progress progress;
} cn2_prepare_def;

CN_API void cn2_prepare_defaults_sized(cn2_prepare_def *def, size_t size);
static inline cn2_prepare_def cn2_prepare_defaults(void) {
    cn2_prepare_def def;
    cn2_prepare_defaults_sized(&def, sizeof def);
    return def;
}

/// What was removed. It adds up to the difference between the chain that was given and the one that was made.
typedef struct cn2_prepare_report {
    uint32_t welded_vertices;
    uint32_t spike_vertices;
    uint32_t merged_vertices;
} cn2_prepare_report;

/// Makes a chain whose vertices are some of those given, in their order. `def` may be NULL for the defaults;
/// `allocator`, `report` and `error` may be NULL too.
CN_API cn_status cn2_chain_prepare_sized(const cn2_chain_def *chain, const cn2_prepare_def *def,
                                         const cn_allocator *allocator, cn2_geometry **prepared,
                                         cn2_prepare_report *report, size_t report_size, cn_error *error);
static inline cn_status cn2_chain_prepare(const cn2_chain_def *chain, const cn2_prepare_def *def,
                                          const cn_allocator *allocator, cn2_geometry **prepared,
                                          cn2_prepare_report *report, cn_error *error) {
    return cn2_chain_prepare_sized(chain, def, allocator, prepared, report, sizeof *report, error);
}

#endif
