// The exact convex hull of points that have been snapped to a fine grid, as a closed surface of triangles.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/geometry.h"

// Coordinates are in [0, 2^30]. A cell is then far finer than a float, and every test of sides is exact in 64 bits.
typedef struct GridPoint {
    int32_t x, y, z;
} GridPoint;

// Triangle t has the half-edges 3 t to 3 t + 2, counter-clockwise from outside. No triangle is without area.
typedef struct Surface {
    Vec *points;
    GridPoint *grid;   // For each point.
    uint16_t *origins; // For each half-edge, the point that it leaves.
    uint16_t *twins;   // For each half-edge, the one that runs the other way.
    uint32_t point_count, triangle_count;
    double cell;      // The grid's spacing in metres.
    double tolerance; // hull_tolerance, in cells.
} Surface;

// The builder's scratch. Its members are private to quickhull.c.
typedef struct Quickhull {
    Surface *surface;
    struct Facet *facets;     // For each triangle.
    struct Horizon *horizon;  // The edges between the triangles that a new point sees and those that it does not.
    uint16_t *next_outside;   // For each point, the next in its facet's list.
    uint16_t *rising_edges;   // For each point of the horizon, the new half-edge from there to the new point.
    uint16_t *free_triangles; // A stack.
    uint32_t free_count;
} Quickhull;

// Carves the arrays of both the builder and its surface, for the surface's number of points or fewer.
void quickhull_lay_out(Quickhull *builder, Surface *surface, Carver *carver) PER_DIMENSION(quickhull_lay_out);

// Wraps the surface's points. Fails if they are too thin to have an inside.
cn_status quickhull_wrap(Quickhull *builder, cn_error *error) PER_DIMENSION(quickhull_wrap);

// Takes the triangles of an earlier wrap in place of searching for them: 2 n - 4 of them, for n points. Gives
// CN_BAD_FILE unless they are exactly a convex surface of which every point is a corner.
cn_status quickhull_adopt(Quickhull *builder, const uint16_t *origins, cn_error *error) PER_DIMENSION(quickhull_adopt);

// Outwards, and twice the area long in cells.
Precise surface_normal(const Surface *surface, uint32_t triangle) PER_DIMENSION(surface_normal);

// In cells.
static inline Precise surface_between(const Surface *surface, uint32_t from, uint32_t to) {
    GridPoint a = surface->grid[from], b = surface->grid[to];
    return (Precise){b.x - a.x, b.y - a.y, b.z - a.z};
}

static inline uint32_t edge_next(uint32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
static inline uint32_t edge_previous(uint32_t edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }
static inline uint16_t edge_end(const Surface *surface, uint32_t edge) { return surface->origins[edge_next(edge)]; }

// The next half-edge counter-clockwise that leaves the same point.
static inline uint32_t edge_turn(const Surface *surface, uint32_t edge) { return surface->twins[edge_previous(edge)]; }
