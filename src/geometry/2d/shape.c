// The extents of hulls, and what geometry tells a caller.
#include "geometry/2d/faces.h"
#include "geometry/convex.h"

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
    const Polygon *polygon = &((const Hull *)geometry)->polygon;
    cn2_geometry_info whole = {.type = geometry->type,
                               .hash = geometry->asset.hash,
                               .vertices = polygon->vertices,
                               .vertex_count = polygon->count,
                               .memory_bytes = geometry->asset.size};
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}
