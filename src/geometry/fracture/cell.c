// Clips a cell ring by ring, after Sutherland and Hodgman, and turns it into a hull.
#include "geometry/fracture/cell.h"

#include "base/sort.h"
#include "geometry/geometry.h"

static bool make_room(Cell *cell, Buffer *buffer, size_t count) {
    cell->has_failed |= !buffer_reserve(cell->memory, buffer, count, sizeof(Corner));
    if (cell->has_failed)
        cell->count = 0;
    return !cell->has_failed;
}

void cell_from_hull(Cell *cell, const Geometry *hull) {
    cell->tolerance = 4 * FLT_EPSILON * vec_length(bounds_reach(hull->bounds, vec_splat(0)));
    if (make_room(cell, &cell->corners, hull_list_corners(hull, NULL)))
        cell->count = hull_list_corners(hull, cell_corners(cell));
}

void cell_release(Cell *cell) {
    buffer_release(cell->memory, &cell->corners);
    buffer_release(cell->memory, &cell->spare);
}

typedef struct Clip {
    HalfSpace half;
    double tolerance;
    Corner *kept, *rim;
    uint32_t kept_count, rim_count;
} Clip;

static int side_of(const Clip *clip, Precise point) {
    double height = height_over(clip->half, point);
    return (height > clip->tolerance) - (height < -clip->tolerance);
}

// It goes from the inside out, so that both faces of an edge get the very same point.
static Precise crossing(const Clip *clip, Precise inside, Precise outside) {
    double depth = height_over(clip->half, inside), height = height_over(clip->half, outside);
    return precise_add(inside, precise_scale(precise_sub(outside, inside), depth / (depth - height)));
}

static void keep(Clip *clip, Precise point, bool is_on_rim) {
    clip->kept[clip->kept_count++] = (Corner){point, 0};
    if (is_on_rim)
        clip->rim[clip->rim_count++] = (Corner){point, 0};
}

static void clip_ring(Clip *clip, const Corner *ring) {
    uint32_t first = clip->kept_count;
    Precise from = ring[ring->ring_size - 1].point;
    int from_side = side_of(clip, from);
    bool has_inside = false;
    for (uint32_t i = 0; i < ring->ring_size; ++i) {
        Precise to = ring[i].point;
        int side = side_of(clip, to);
        if (side * from_side < 0)
            keep(clip, side > 0 ? crossing(clip, from, to) : crossing(clip, to, from), true);
        if (side <= 0)
            keep(clip, to, side == 0);
        has_inside |= side < 0;
        from = to, from_side = side;
    }
    if (has_inside)
        clip->kept[first].ring_size = clip->kept_count - first;
    else
        clip->kept_count = first;
}

bool cell_clip(Cell *cell, HalfSpace half) {
    Clip clip = {.half = half, .tolerance = cell->tolerance};
    uint32_t first_lost = 0;
    while (first_lost < cell->count && side_of(&clip, cell_corners(cell)[first_lost].point) <= 0)
        ++first_lost;
    // Each corner gives two at most, of which one is on the rim.
    if (first_lost == cell->count || !make_room(cell, &cell->spare, 4 * (size_t)cell->count))
        return false;
    clip.kept = cell->spare.data;
    clip.rim = clip.kept + 2 * (size_t)cell->count;
    for (uint32_t first = 0; first < cell->count; first += cell_corners(cell)[first].ring_size)
        clip_ring(&clip, cell_corners(cell) + first);
    uint32_t lid_size = clip.kept_count > 0 ? close_cut(clip.rim, clip.rim_count, half.normal) : 0;
    memmove(clip.kept + clip.kept_count, clip.rim, lid_size * sizeof(Corner));
    cell->count = clip.kept_count + lid_size;
    Buffer old = cell->corners;
    cell->corners = cell->spare, cell->spare = old;
    return true;
}

Bounds cell_bounds(const Cell *cell) {
    Bounds bounds = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
    for (uint32_t i = 0; i < cell->count; ++i) {
        Vec point = precise_round(cell_corners(cell)[i].point);
        bounds = bounds_merge(bounds, (Bounds){point, point});
    }
    return bounds;
}

double cell_reach(const Cell *cell, Precise from) {
    double most = 0;
    for (uint32_t i = 0; i < cell->count; ++i) {
        double square = precise_square(precise_sub(cell_corners(cell)[i].point, from));
        most = square > most ? square : most;
    }
    return double_sqrt(most);
}

static bool point_before(const void *first, const void *second) {
    Precise a = precise_from(*(const Vec *)first), b = precise_from(*(const Vec *)second);
    return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : a.z < b.z;
}

cn_status cell_to_hull(Cell *cell, Vec origin, Geometry **hull, cn_error *error) {
    _Static_assert(sizeof(Corner) >= 2 * sizeof(Vec), "the points are sorted in the room of as many corners");
    if (!make_room(cell, &cell->spare, cell->count))
        return FAIL_MEMORY(error);
    Vec *points = cell->spare.data;
    for (uint32_t i = 0; i < cell->count; ++i)
        points[i] = precise_round(precise_sub(cell_corners(cell)[i].point, precise_from(origin)));
    sort_items(points, points + cell->count, cell->count, sizeof *points, point_before);
    uint32_t count = 0;
    for (uint32_t i = 0; i < cell->count; ++i)
        if (count == 0 || !vec_equal(points[i], points[count - 1]))
            points[count++] = points[i];
    return CN(hull_create)(points, count, &cell->memory->allocator, hull, error);
}
