// The fields that the definitions of both dimensions have alike.
#pragma once

#include "base/fields.h"
#include "cairn/cook.h"
#include "geometry/geometry.h"

enum { MOST_HULLS = 256, MOST_BUDGET = 256, MOST_SIMPLIFIED_POINTS = 1 << 24 };

// clang-format off
#define LIMIT_ROWS                                                                                           \
    {WHOLE(CN(decomposition_def), max_hulls, 3, 32, 1, MOST_HULLS)},                                         \
    {WHOLE(CN(decomposition_def), max_vertices, 4, 64, DIMENSION + 1, MOST_BUDGET)},                         \
    {NUMBER(CN(decomposition_def), max_error, 5, CN_UNSET, 0, MAX_SHAPE_SIZE), .flags = FIELD_MAY_BE_UNSET}, \
    {NUMBER(CN(decomposition_def), thickness, 6, CN_UNSET, 0, MAX_SHAPE_SIZE), .flags = FIELD_MAY_BE_UNSET}

#define DISTANCE_ROWS                                                    \
    {NUMBER(CN(prepare_def), weld_distance, 1, 1e-4, 0, MAX_SHAPE_SIZE)}, \
    {NUMBER(CN(prepare_def), flat_distance, 2, 1e-5, 0, MAX_SHAPE_SIZE)}
// clang-format on

// `size` is the longest side of the input's bounds. One of zero is left to be refused for its lack of area.
static inline cn_status check_size(float size, float thickness, cn_error *error) {
    if (size > 0 && size < 10 * MIN_SHAPE_SIZE)
        return FAIL(error, CN_INVALID_ARGUMENT, "vertices", "span %g m; must span at least %g", size,
                    10 * MIN_SHAPE_SIZE);
    if (size > 0 && thickness > size)
        return FAIL(error, CN_INVALID_ARGUMENT, "thickness", "is %g; must be at most the shape's size, %g", thickness,
                    size);
    return CN_OK;
}

// Checks the arguments of the public call, and clears its result.
static inline cn_status begin_simplifying(const Vec *points, uint32_t point_count, uint32_t max_vertices,
                                          const cn_allocator *allocator, Memory *memory, Geometry **hull,
                                          cn_error *error) {
    if (!hull)
        return FAIL(error, CN_INVALID_ARGUMENT, "hull", "is NULL");
    *hull = NULL;
    TRY(memory_init(memory, allocator, error));
    TRY(check_count("point_count", point_count, DIMENSION + 1, MOST_SIMPLIFIED_POINTS, error));
    TRY(check_count("max_vertices", max_vertices, DIMENSION + 1, MOST_BUDGET, error));
    return check_points("points", points, point_count, error);
}
