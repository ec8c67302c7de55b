// The extents of hulls, and what geometry tells a caller.
#include "geometry/2d/faces.h"
#include "geometry/2d/line.h"
#include "geometry/convex.h"
#include "geometry/grid/grid.h"

Vec hull_support(const Hull *hull, Vec direction) {
    return hull->polygon.vertices[polygon_support(&hull->polygon, direction).index];
}

Bounds hull_bounds(const Hull *hull, Rot rotation) {
    Bounds bounds = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
    for (uint32_t i = 0; i < hull->polygon.count; ++i) {
        Vec turned = rot_apply(rotation, hull->polygon.vertices[i]);
        bounds = bounds_merge(bounds, (Bounds){turned, turned});
    }
    return bounds;
}

cn_status cn2_geometry_get_info_sized(const Geometry *geometry, cn2_geometry_info *info, size_t size) {
    if (!geometry || !info)
        return CN_INVALID_ARGUMENT;
    cn2_geometry_info whole = {.type = geometry->type,
                               .hash = geometry->asset.hash,
                               .memory_bytes = geometry->asset.size,
                               .materials = (const cn_material_id *)geometry->materials,
                               .material_count = geometry->material_count};
    if (geometry->type == CN2_SHAPE_HULL) {
        whole.vertices = hull_vertices((const Hull *)geometry);
        whole.vertex_count = hull_vertex_count((const Hull *)geometry);
    } else if (geometry->type == CN2_SHAPE_CHAIN) {
        const Chain *chain = (const Chain *)geometry;
        whole.vertices = chain->vertices;
        whole.vertex_count = chain->vertex_count;
        whole.segment_count = geometry->part_count;
        whole.skipped_segment_count = chain->skipped_count;
        whole.is_loop = chain->is_loop;
    } else if (geometry->type == CN2_SHAPE_HEIGHT_FIELD) {
        whole.segment_count = geometry->part_count;
        whole.sample_count = geometry->part_count + 1;
        whole.cell_size = ((const HeightField *)geometry)->cell_size;
    }
    if (geometry->type == CN2_SHAPE_GRID)
        whole.memory_bytes = grid_memory_bytes((const Grid *)geometry);
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}
