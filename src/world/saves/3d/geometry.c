// 3D geometry in files: a hull has only its points, and a mesh has triangles too.
#include "geometry/3d/mesh.h"
#include "world/saves/library.h"

enum { STORED_HULL = 1, STORED_MESH = 2 };

void write_geometry_rest(Writer *writer, const Geometry *geometry) {
    write_number(writer, geometry->type == CN3_SHAPE_HULL ? STORED_HULL : STORED_MESH);
    if (geometry->type == CN3_SHAPE_HULL)
        return;
    const Mesh *mesh = (const Mesh *)geometry;
    write_number(writer, mesh->triangle_count);
    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; ++i)
        write_number(writer, mesh->triangles[i]);
}

static cn_status read_mesh(Reader *reader, World *world, const Vec *points, uint32_t point_count, Geometry **geometry) {
    uint64_t count = read_number(reader);
    if (count > reader->left / 3 || count > UINT32_MAX)
        return FAIL_MALFORMED(&world->error, "a mesh is cut short");
    Buffer triangles = {0};
    if (!buffer_reserve(&world->memory, &triangles, (size_t)count, 3 * sizeof(uint32_t)))
        return FAIL_MEMORY(&world->error);
    for (size_t i = 0; i < 3 * count; ++i) {
        uint64_t index = read_number(reader);
        ((uint32_t *)triangles.data)[i] = index < NONE ? (uint32_t)index : NONE;
    }
    cn_status status = reader_is_spent(reader) ? cn3_mesh_create(points, point_count, triangles.data, (uint32_t)count,
                                                                 &world->memory.allocator, geometry, &world->error)
                                               : FAIL_MALFORMED(&world->error, "a mesh has the wrong length");
    buffer_release(&world->memory, &triangles);
    return status;
}

cn_status read_geometry_rest(Reader *reader, World *world, const Vec *points, uint32_t point_count,
                             Geometry **geometry) {
    uint64_t kind = read_number(reader);
    if (kind == STORED_MESH)
        return read_mesh(reader, world, points, point_count, geometry);
    if (kind != STORED_HULL || !reader_is_spent(reader))
        return FAIL_MALFORMED(&world->error, "geometry is of an unknown kind");
    return cn3_hull_create(points, point_count, &world->memory.allocator, geometry, &world->error);
}
