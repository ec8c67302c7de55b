// Cells as polygons, and their measures.
#include "geometry/fracture/cell.h"

#include "geometry/2d/hull.h"

static const Polygon *polygon_of(const Geometry *hull) { return &((const Hull *)hull)->polygon; }

uint32_t hull_side_count(const Geometry *hull) { return polygon_of(hull)->count; }

HalfSpace hull_side(const Geometry *hull, uint32_t index) {
    Precise normal = precise_from(polygon_of(hull)->normals[index]);
    return (HalfSpace){normal, precise_dot(normal, precise_from(polygon_of(hull)->vertices[index]))};
}

uint32_t hull_list_corners(const Geometry *hull, Corner *corners) {
    const Polygon *polygon = polygon_of(hull);
    for (uint32_t i = 0; corners && i < polygon->count; ++i)
        corners[i] = (Corner){precise_from(polygon->vertices[i]), polygon->count};
    return polygon->count;
}

// An outline closes itself.
uint32_t close_cut(Corner *rim, uint32_t count, Precise normal) {
    (void)rim, (void)count, (void)normal;
    return 0;
}

static Precise edge_from(const Cell *cell, uint32_t corner) {
    return precise_sub(cell_corners(cell)[(corner + 1) % cell->count].point, cell_corners(cell)[corner].point);
}

// Sums the triangles between the first corner and the edges.
CellSize cell_measure(const Cell *cell) {
    const Corner *corners = cell_corners(cell);
    CellSize size = {0};
    for (uint32_t i = 0; i < cell->count; ++i) {
        Precise arm = precise_sub(corners[i].point, corners->point), edge = edge_from(cell, i);
        double area = precise_cross(arm, edge).z / 2;
        size.volume += area;
        size.surface += precise_length(edge);
        size.centre = precise_add(size.centre, precise_scale(precise_add(precise_scale(arm, 2), edge), area / 3));
    }
    size.centre = precise_add(corners->point, precise_scale(size.centre, size.volume > 0 ? 1 / size.volume : 0));
    return size;
}

// The edges cover it twice.
double cell_shadow(const Cell *cell, Precise along) {
    double sum = 0;
    for (uint32_t i = 0; i < cell->count; ++i)
        sum += double_abs(precise_cross(edge_from(cell, i), along).z);
    return sum / 2;
}
