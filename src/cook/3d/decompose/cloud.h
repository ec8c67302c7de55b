// Lists of points, in a frame where the whole input has one size, and the memory that they grow in.
#pragma once

#include "cook/workshop.h"
#include "geometry/3d/precise.h"
#include "geometry/geometry.h"

// The longest side of the input's bounds, in the working frame.
#define SPAN 64.0

typedef struct Scaling {
    Precise middle; // In metres.
    double unit;    // Metres to one of the working frame's lengths.
} Scaling;

// As a list of triangles it has three points for each.
typedef struct Cloud {
    Buffer buffer;
    uint32_t count;
} Cloud;

typedef struct Extent {
    Precise low, high;
} Extent;

static inline Precise precise_along(Precise from, Precise way, double amount) {
    return precise_add(from, precise_scale(way, amount));
}

// Twice the area long.
static inline Precise corners_normal(const Precise at[3]) {
    return precise_cross(precise_sub(at[1], at[0]), precise_sub(at[2], at[0]));
}

static inline bool corners_have_area(const Precise at[3]) { return precise_length(corners_normal(at)) > 1e-10; }

static inline Precise corners_middle(const Precise at[3]) {
    return precise_scale(precise_add(precise_add(at[0], at[1]), at[2]), 1.0 / 3);
}

static inline Extent extent_merge(Extent a, Extent b) {
    return (Extent){{lesser(a.low.x, b.low.x), lesser(a.low.y, b.low.y), lesser(a.low.z, b.low.z)},
                    {greater(a.high.x, b.high.x), greater(a.high.y, b.high.y), greater(a.high.z, b.high.z)}};
}

static inline Precise extent_middle(Extent extent) { return precise_scale(precise_add(extent.low, extent.high), 0.5); }

static inline double extent_side(Extent extent) {
    Precise sides = precise_sub(extent.high, extent.low);
    return greater(sides.x, greater(sides.y, sides.z));
}

// The square of the distance between them.
static inline double extent_gap(Extent a, Extent b) {
    return precise_square((Precise){greater(greater(a.low.x - b.high.x, b.low.x - a.high.x), 0),
                                    greater(greater(a.low.y - b.high.y, b.low.y - a.high.y), 0),
                                    greater(greater(a.low.z - b.high.z, b.low.z - a.high.z), 0)});
}

Extent extent_of(const Precise *points, uint32_t count) PER_DIMENSION(extent_of);

Scaling scaling_for(Bounds bounds) PER_DIMENSION(scaling_for);
Precise scaling_enter(Scaling scaling, Vec point) PER_DIMENSION(scaling_enter);
Vec scaling_leave(Scaling scaling, Precise point) PER_DIMENSION(scaling_leave);

static inline Precise *cloud_points(const Cloud *cloud) { return cloud->buffer.data; }
static inline Extent cloud_extent(const Cloud *cloud) { return extent_of(cloud_points(cloud), cloud->count); }

static inline void cloud_add(Workshop *shop, Cloud *cloud, const Precise *points, uint32_t count) {
    size_t total = (size_t)cloud->count + count;
    if (total * sizeof *points > cloud->buffer.size && !workshop_grow(shop, &cloud->buffer, total, sizeof *points))
        return;
    for (uint32_t i = 0; i < count; ++i)
        cloud_points(cloud)[cloud->count++] = points[i];
}

static inline void cloud_copy(Workshop *shop, Cloud *target, const Cloud *source) {
    target->count = 0;
    cloud_add(shop, target, cloud_points(source), source->count);
}

static inline void cloud_release(Workshop *shop, Cloud *cloud) {
    buffer_release(&shop->memory, &cloud->buffer);
    cloud->count = 0;
}

// Keeps the first of each set of equal points. `numbers`, unless NULL, gets each point's place among those kept.
void cloud_drop_repeats(Workshop *shop, Cloud *cloud, uint32_t *numbers) PER_DIMENSION(cloud_drop_repeats);

// Lays a grid of up to 32 cells a side over the points, and moves each to the one in its cell that is farthest out.
void cloud_cluster(Workshop *shop, Cloud *cloud, uint32_t cells) PER_DIMENSION(cloud_cluster);

// How often a triangle was there, wound as the first one is and the other way.
typedef struct Copies {
    uint32_t same, turned;
} Copies;

// Keeps the first of each set of triangles that have the same corners in any order. `copies`, unless NULL, gets an item
// for each that is kept.
void cloud_drop_repeated_triangles(Workshop *shop, Cloud *cloud, Copies *copies)
    PER_DIMENSION(cloud_drop_repeated_triangles);

typedef struct EdgeKey {
    uint64_t ends;
    uint32_t edge; // The corner that it leaves.
} EdgeKey;

// Gives equal corners equal `numbers`, and lists the edges so that those with the same ends are together. `keys` has
// room for two to each corner.
void cloud_sort_edges(Workshop *shop, const Cloud *triangles, uint32_t *numbers, EdgeKey *keys)
    PER_DIMENSION(cloud_sort_edges);

// The square of the distance from a point to a triangle.
double corners_distance(const Precise at[3], Precise point) PER_DIMENSION(corners_distance);
