// Cells as polytopes: their faces, the lid of a cut, and their measures.
#include "geometry/fracture/cell.h"

#include "base/sort.h"
#include "geometry/3d/hull.h"

static const Polytope *polytope_of(const Geometry *hull) { return &((const Hull *)hull)->polytope; }

uint32_t hull_side_count(const Geometry *hull) { return polytope_of(hull)->face_count; }

HalfSpace hull_side(const Geometry *hull, uint32_t index) {
    const HullFace *face = &polytope_of(hull)->faces[index];
    return (HalfSpace){precise_from(face->normal), face->offset};
}

uint32_t hull_list_corners(const Geometry *hull, Corner *corners) {
    const Polytope *polytope = polytope_of(hull);
    uint32_t count = 0;
    for (const HullFace *face = polytope->faces; face < polytope->faces + polytope->face_count; ++face) {
        for (uint32_t i = 0; corners && i < face->count; ++i)
            corners[count + i] =
                (Corner){precise_from(polytope->vertices[polytope->corners[face->first + i]]), face->count};
        count += face->count;
    }
    return count;
}

// Rises with the angle of (x, y) through one turn, from 0 to 2^31.
static uint32_t bearing(double x, double y) {
    double sum = double_abs(x) + double_abs(y), cosine = sum > 0 ? x / sum : 1;
    return (uint32_t)((y < 0 ? 3 + cosine : 1 - cosine) * 0x1p29);
}

// While a lid is being sorted, each of its corners holds its bearing in place of a size.
static bool bearing_before(const void *a, const void *b) {
    return ((const Corner *)a)->ring_size < ((const Corner *)b)->ring_size;
}

uint32_t close_cut(Corner *rim, uint32_t count, Precise normal) {
    if (count < 3)
        return 0;
    Precise middle = {0};
    for (uint32_t i = 0; i < count; ++i)
        middle = precise_add(middle, precise_scale(rim[i].point, 1.0 / count));
    Precise x = precise_cross(normal, double_abs(normal.x) < 0.5 ? (Precise){1, 0, 0} : (Precise){0, 1, 0});
    Precise y = precise_cross(normal, x);
    for (uint32_t i = 0; i < count; ++i) {
        Precise arm = precise_sub(rim[i].point, middle);
        rim[i].ring_size = bearing(precise_dot(arm, x), precise_dot(arm, y));
    }
    sort_items(rim, rim + count, count, sizeof *rim, bearing_before);
    uint32_t size = 1;
    for (uint32_t i = 1; i < count; ++i)
        if (precise_square(precise_sub(rim[i].point, rim[size - 1].point)) > 0)
            rim[size++] = rim[i];
    rim->ring_size = size;
    return size < 3 ? 0 : size;
}

// Twice the area of one triangle of a ring's fan, along its normal.
static Precise fan_area(const Corner *ring, uint32_t last) {
    return precise_cross(precise_sub(ring[last - 1].point, ring->point), precise_sub(ring[last].point, ring->point));
}

// Sums the tetrahedra between the first corner and the faces' triangles.
CellSize cell_measure(const Cell *cell) {
    const Corner *corners = cell_corners(cell);
    CellSize size = {0};
    for (const Corner *ring = corners; ring < corners + cell->count; ring += ring->ring_size) {
        Precise face = {0};
        for (uint32_t i = 2; i < ring->ring_size; ++i) {
            Precise area = fan_area(ring, i);
            Precise sum = precise_add(ring->point, precise_add(ring[i - 1].point, ring[i].point));
            double volume = precise_dot(area, precise_sub(ring->point, corners->point)) / 6;
            face = precise_add(face, area);
            size.volume += volume;
            size.centre =
                precise_add(size.centre, precise_scale(precise_sub(sum, precise_scale(corners->point, 3)), volume / 4));
        }
        size.surface += precise_length(face) / 2;
    }
    size.centre = precise_add(corners->point, precise_scale(size.centre, size.volume > 0 ? 1 / size.volume : 0));
    return size;
}

// The faces cover it twice.
double cell_shadow(const Cell *cell, Precise along) {
    double sum = 0;
    for (const Corner *ring = cell_corners(cell); ring < cell_corners(cell) + cell->count; ring += ring->ring_size)
        for (uint32_t i = 2; i < ring->ring_size; ++i)
            sum += double_abs(precise_dot(fan_area(ring, i), along));
    return sum / 4;
}
