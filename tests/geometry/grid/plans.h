// What the tests of grids share in holding them against their plans.
#pragma once

#include "geometry/grid/survey.h"
#include "geometry/immersion/immersion.h"
#include "geometry/probe.h"
#include "geometry/shape_def.h"
#include "support/grids.h"

typedef CN(grid_box) GridBox;
typedef CN(grid_part) PartInfo;
typedef CN(cell_hit) CellHit;
typedef CN(grid_ray_def) RayDef;
typedef CN(geometry_info) GeometryInfo;

// Enough for three chunks on each axis, or in 2D five.
enum { SIDE = DIMENSION == 2 ? 70 : 36, SMALL_SIDE = DIMENSION == 2 ? 40 : 19 };

static inline GeometryInfo geometry_info_of(const Geometry *geometry) {
    GeometryInfo info;
    assert_int_equal(CN(geometry_get_info)(geometry, &info), CN_OK);
    return info;
}

static inline void range_axes(CellRange range, uint32_t first[3], uint32_t count[3]) {
    first[2] = 0, count[2] = 1;
    memcpy(first, range.first, sizeof range.first);
    memcpy(count, range.count, sizeof range.count);
}

static inline void widen_range(CellRange *range, const uint32_t cell[3], bool is_first) {
    for (int axis = 0; axis < DIMENSION; ++axis) {
        uint32_t end = uint_max(is_first ? 0 : range->first[axis] + range->count[axis], cell[axis] + 1);
        range->first[axis] = is_first ? cell[axis] : uint_min(range->first[axis], cell[axis]);
        range->count[axis] = end - range->first[axis];
    }
}

static inline uint16_t *cells_of(const Geometry *grid) {
    CellRange all = {{0}, {0}};
    size_t size = 1;
    for (int axis = 0; axis < DIMENSION; ++axis)
        size *= all.count[axis] = grid_info_of(grid).count[axis];
    uint16_t *cells = calloc(size, sizeof *cells);
    assert_int_equal(CN(grid_get_cells)(grid, all, cells, NULL), CN_OK);
    return cells;
}
