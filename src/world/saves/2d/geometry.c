// 2D geometry in files: a hull, which has only its points.
#include "world/saves/library.h"

enum { STORED_HULL = 1 };

void write_geometry_rest(Writer *writer, const Geometry *geometry) {
    (void)geometry;
    write_number(writer, STORED_HULL);
}

cn_status read_geometry_rest(Reader *reader, World *world, const Vec *points, uint32_t point_count,
                             Geometry **geometry) {
    if (read_number(reader) != STORED_HULL || !reader_is_spent(reader))
        return FAIL_MALFORMED(&world->error, "geometry is of an unknown kind");
    return cn2_hull_create(points, point_count, &world->memory.allocator, geometry, &world->error);
}
