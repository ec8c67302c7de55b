// What geometry tells a caller.
#include "geometry/3d/mesh.h"
#include "geometry/convex.h"

cn_status cn3_geometry_get_info_sized(const Geometry *geometry, cn3_geometry_info *info, size_t size) {
    if (!geometry || !info)
        return CN_INVALID_ARGUMENT;
    cn3_geometry_info whole = {
        .type = geometry->type, .hash = geometry->asset.hash, .memory_bytes = geometry->asset.size};
    if (geometry->type == CN3_SHAPE_HULL) {
        const Hull *hull = (const Hull *)geometry;
        whole.vertices = hull->polytope.vertices;
        whole.vertex_count = hull->polytope.vertex_count;
        whole.triangles = hull->triangles;
        whole.triangle_count = hull->triangle_count;
    } else {
        const Mesh *mesh = (const Mesh *)geometry;
        whole.vertices = mesh->vertices;
        whole.vertex_count = mesh->vertex_count;
        whole.triangles = mesh->triangles;
        whole.triangle_count = mesh->triangle_count;
        whole.skipped_triangle_count = mesh->skipped_triangle_count;
    }
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}
