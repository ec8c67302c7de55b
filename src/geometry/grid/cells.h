// Boxes of cells. They have three axes in both dimensions, so that one loop serves: a 2D one is a single layer.
#pragma once

#include "base/algebra.h"

typedef CN(cell_range) CellRange;

// From `low` up to, but not including, `high`.
typedef struct Cells {
    uint32_t low[3], high[3];
} Cells;

#define NO_CELLS ((Cells){{UINT32_MAX, UINT32_MAX, UINT32_MAX}, {0, 0, 0}})

// Rows run along X.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define FOR_EACH_ROW(y, z, cells)                               \
    for (uint32_t z = (cells).low[2]; z < (cells).high[2]; ++z) \
        for (uint32_t y = (cells).low[1]; y < (cells).high[1]; ++y)
// NOLINTEND(bugprone-macro-parentheses)

static inline uint32_t cells_side(Cells cells, int axis) { return cells.high[axis] - cells.low[axis]; }

static inline bool cells_are_none(Cells cells) {
    return cells.low[0] >= cells.high[0] || cells.low[1] >= cells.high[1] || cells.low[2] >= cells.high[2];
}

static inline uint64_t cells_count(Cells cells) {
    return cells_are_none(cells) ? 0 : (uint64_t)cells_side(cells, 0) * cells_side(cells, 1) * cells_side(cells, 2);
}

// Where a cell is in an array of them all.
static inline uint32_t cells_index(Cells cells, uint32_t x, uint32_t y, uint32_t z) {
    return ((z - cells.low[2]) * cells_side(cells, 1) + (y - cells.low[1])) * cells_side(cells, 0) + (x - cells.low[0]);
}

static inline Cells cells_one(uint32_t x, uint32_t y, uint32_t z) { return (Cells){{x, y, z}, {x + 1, y + 1, z + 1}}; }

static inline Cells cells_shared(Cells a, Cells b) {
    for (int axis = 0; axis < 3; ++axis) {
        a.low[axis] = uint_max(a.low[axis], b.low[axis]);
        a.high[axis] = uint_min(a.high[axis], b.high[axis]);
    }
    return a;
}

// Either may be NO_CELLS.
static inline Cells cells_merge(Cells a, Cells b) {
    for (int axis = 0; axis < 3; ++axis) {
        a.low[axis] = uint_min(a.low[axis], b.low[axis]);
        a.high[axis] = uint_max(a.high[axis], b.high[axis]);
    }
    return a;
}

static inline Vec corner_of_cell(const uint32_t cell[3]) {
    return vec_from_axes((const float[]){(float)cell[0], (float)cell[1], (float)cell[2]});
}

// In cells.
static inline Bounds cells_bounds(Cells cells) {
    return (Bounds){corner_of_cell(cells.low), corner_of_cell(cells.high)};
}

static inline Bounds bounds_scaled(Bounds bounds, Vec scale) {
    return (Bounds){vec_mul(bounds.low, scale), vec_mul(bounds.high, scale)};
}

static inline Cells cells_from_range(CellRange range) {
    Cells cells = cells_one(0, 0, 0);
    for (int axis = 0; axis < DIMENSION; ++axis) {
        cells.low[axis] = range.first[axis];
        cells.high[axis] = range.first[axis] + range.count[axis];
    }
    return cells;
}

static inline CellRange cells_to_range(Cells cells) {
    CellRange range = {{0}, {0}};
    for (int axis = 0; axis < DIMENSION && !cells_are_none(cells); ++axis) {
        range.first[axis] = cells.low[axis];
        range.count[axis] = cells_side(cells, axis);
    }
    return range;
}
