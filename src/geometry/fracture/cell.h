// A convex solid that planes can whittle down. It is in doubles, so that two cells agree on the wall between them.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/shape.h"

// The points p for which normal . p <= offset. The normal is a unit vector.
typedef struct HalfSpace {
    Precise normal;
    double offset;
} HalfSpace;

typedef struct Corner {
    Precise point;
    uint32_t ring_size; // In the first of a ring.
} Corner;

// Rings of corners, counter-clockwise: one for each face, or in 2D just the outline. Start with `memory` set and the
// rest zero. One that runs out of memory is empty from then on, and says so.
typedef struct Cell {
    Memory *memory;
    Buffer corners, spare;
    uint32_t count;
    double tolerance; // A corner that is this near to a plane is on it.
    bool has_failed;
} Cell;

typedef struct CellSize {
    double volume, surface;
    Precise centre;
} CellSize;

static inline Corner *cell_corners(const Cell *cell) { return cell->corners.data; }
static inline double height_over(HalfSpace half, Precise point) {
    return precise_dot(half.normal, point) - half.offset;
}

void cell_from_hull(Cell *cell, const Geometry *hull) PER_DIMENSION(cell_from_hull);
void cell_release(Cell *cell) PER_DIMENSION(cell_release);

// Keeps what is in the half-space, and returns whether that lost anything.
bool cell_clip(Cell *cell, HalfSpace half) PER_DIMENSION(cell_clip);

// These take a cell that is not empty.
Bounds cell_bounds(const Cell *cell) PER_DIMENSION(cell_bounds);
double cell_reach(const Cell *cell, Precise from) PER_DIMENSION(cell_reach);

// Makes a hull that has its origin at that point of the cell.
cn_status cell_to_hull(Cell *cell, Vec origin, Geometry **hull, cn_error *error) PER_DIMENSION(cell_to_hull);

// Each dimension supplies the rest.
CellSize cell_measure(const Cell *cell) PER_DIMENSION(cell_measure);

// The area of its shadow along a unit vector.
double cell_shadow(const Cell *cell, Precise along) PER_DIMENSION(cell_shadow);

uint32_t hull_side_count(const Geometry *hull) PER_DIMENSION(hull_side_count);
HalfSpace hull_side(const Geometry *hull, uint32_t index) PER_DIMENSION(hull_side);

// Returns the number of a hull's corners, and writes them unless `corners` is NULL.
uint32_t hull_list_corners(const Geometry *hull, Corner *corners) PER_DIMENSION(hull_list_corners);

// Makes the face that closes a cut from the points on its rim, in place, and returns its size. There is room for twice
// as many.
uint32_t close_cut(Corner *rim, uint32_t count, Precise normal) PER_DIMENSION(close_cut);
