// The 3D shape types that have geometry.
#include "scene/loader/geometry.h"

static cn_status build_mesh(Loader *loader, Model *model, Geometry **mesh, cn_error *error) {
    TRY(cn3_mesh_create(model->vertices.buffer.data, model->vertices.count, model->triangles.buffer.data,
                        model->triangles.count, &loader->memory->allocator, mesh, error));
    cn3_geometry_info info = {0};
    (void)cn3_geometry_get_info(*mesh, &info);
    loader->scene->info.triangle_count += info.triangle_count - info.skipped_triangle_count;
    loader->scene->info.skipped_triangle_count += info.skipped_triangle_count;
    return CN_OK;
}

const GeometryFormat *geometry_format(cn3_shape_type type) {
    static const GeometryFormat mesh_format = {"vertices", "triangles", build_mesh};
    return type == CN3_SHAPE_HULL ? &hull_format : type == CN3_SHAPE_MESH ? &mesh_format : NULL;
}
