// What geometry tells a caller of itself.
#include "base/float_mode.h"
#include "geometry/3d/height_field.h"
#include "geometry/3d/hull.h"
#include "geometry/3d/mesh.h"
#include "geometry/geometry.h"
#include "geometry/grid/grid.h"

_Static_assert(sizeof(cn_material_id) == sizeof(uint64_t), "a geometry's ids are handed out as they are");

static void describe_hull(const Hull *hull, cn3_geometry_info *info) {
    info->vertices = hull->polytope.vertices;
    info->vertex_count = hull->polytope.vertex_count;
    info->triangles = hull->triangles;
    info->triangle_count = hull->triangle_count;
}

static void describe_mesh(const Mesh *mesh, cn3_geometry_info *info) {
    info->vertices = mesh->vertices;
    info->vertex_count = mesh->vertex_count;
    info->triangles = mesh->triangles;
    info->triangle_count = mesh->triangle_count;
    info->skipped_triangle_count = mesh->skipped_triangle_count;
}

static void describe_height_field(const HeightField *field, cn3_geometry_info *info) {
    info->memory_bytes += field->root->memory_bytes;
    info->count_x = field->count_x;
    info->count_z = field->count_z;
    info->cell_size_x = field->cell_size_x;
    info->cell_size_z = field->cell_size_z;
}

cn_status cn3_geometry_get_info_sized(const Geometry *geometry, cn3_geometry_info *info, size_t size) {
    if (!geometry || !info)
        return CN_INVALID_ARGUMENT;
    cn3_geometry_info whole = {.type = geometry->type,
                               .hash = geometry->asset.hash,
                               .memory_bytes = geometry->asset.size,
                               .materials = geometry->material_count ? (const void *)geometry->materials : NULL,
                               .material_count = geometry->material_count};
    if (geometry->type == CN3_SHAPE_HULL)
        describe_hull((const Hull *)geometry, &whole);
    else if (geometry->type == CN3_SHAPE_MESH)
        describe_mesh((const Mesh *)geometry, &whole);
    else if (geometry->type == CN3_SHAPE_HEIGHT_FIELD)
        describe_height_field((const HeightField *)geometry, &whole);
    if (geometry->type == CN3_SHAPE_GRID)
        whole.memory_bytes = grid_memory_bytes((const Grid *)geometry);
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}

cn_status cn3_geometry_get_triangle(const Geometry *geometry, uint32_t number, cn3_triangle *triangle,
                                    cn_error *error) {
    EXACT_FLOATS;
    if (!geometry || !triangle)
        return FAIL(error, CN_INVALID_ARGUMENT, geometry ? "triangle" : "geometry", "is NULL");
    if (geometry->type != CN3_SHAPE_MESH && geometry->type != CN3_SHAPE_HEIGHT_FIELD)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "must be a mesh or a height field");
    TRY(check_count("number", number, 0, geometry->part_count - 1, error));
    if (geometry->type == CN3_SHAPE_MESH) {
        const Mesh *mesh = (const Mesh *)geometry;
        *triangle = (cn3_triangle){.material = {mesh_material(mesh, number)}, .is_absent = mesh_skips(mesh, number)};
        mesh_corners(mesh, number, triangle->corners);
    } else {
        const HeightField *field = (const HeightField *)geometry;
        Cell cell = triangle_cell(field, number);
        *triangle = (cn3_triangle){.material = {cell_material(cell)}, .is_absent = !cell_is_present(cell, 0, 0)};
        cell_triangle(field, cell, number % 2, vec_splat(1), triangle->corners);
    }
    return CN_OK;
}
