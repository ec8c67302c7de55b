// What the makers of hulls and meshes share: checks on their input, and measures of point sets.
#pragma once

#include "geometry/shape.h"

// A zeroed block with one reference, or NULL.
Geometry *geometry_create(const Memory *memory, CN(shape_type) type, size_t size) PER_DIMENSION(geometry_create);

cn_status check_count(const char *field, uint32_t count, uint32_t least, uint32_t most, cn_error *error)
    PER_DIMENSION(check_count);

// Points must be finite and within MAX_SHAPE_SIZE of the origin on each axis.
cn_status check_points(const char *field, const Vec *points, uint32_t count, cn_error *error)
    PER_DIMENSION(check_points);

// Copies points without their negative zeros, so that geometry with one hash has one set of bits.
void points_copy(Vec *target, const Vec *source, uint32_t count) PER_DIMENSION(points_copy);

Bounds points_bounds(const Vec *points, uint32_t count) PER_DIMENSION(points_bounds);
uint64_t points_hash(const Vec *points, uint32_t count, uint64_t hash) PER_DIMENSION(points_hash);

// The distance from `from` to the farthest of the points.
float points_reach(const Vec *points, uint32_t count, Vec from) PER_DIMENSION(points_reach);

static inline float bounds_longest_side(Bounds bounds) { return -vec_least(vec_sub(bounds.low, bounds.high)); }

// On each axis, the distance from `from` to the farther side.
static inline Vec bounds_reach(Bounds bounds, Vec from) {
    return vec_max(vec_sub(bounds.high, from), vec_sub(from, bounds.low));
}
