// How a hull is made from points: what hull.c and each dimension's hull.c supply to one another.
//
// The builder wraps the points, drops the vertices that are only noise, and starts again from those that are left until
// it drops none. The last round sees nothing but the final vertices, sorted, so a hull made from a hull's own vertices
// is the same hull, and the order of the input never matters.
#pragma once

#include "geometry/geometry.h"

#include DIMENSION_FILE(geometry, hull.h)

enum { MAX_HULL_POINTS = 4096 };

// Takes points that are sorted by x, then y, then z, and may overwrite them. Leaves the bounds, the hash and the outer
// radius to its caller.
cn_status hull_build(Memory *memory, Vec *points, uint32_t count, Hull **hull, cn_error *error)
    PER_DIMENSION(hull_build);

// Fills in what hull_build leaves.
void hull_finish(Hull *hull) PER_DIMENSION(hull_finish);

// How far from a line or a plane a point may be and still count as on it, in a hull with these bounds and thickness.
double hull_tolerance(Bounds bounds, double thickness) PER_DIMENSION(hull_tolerance);

// Points that are thinner than this along the unit `normal` have no inside.
double hull_least_thickness(Bounds bounds, Vec normal) PER_DIMENSION(hull_least_thickness);

// The error for such points. `where` is "on one line" or the like.
cn_status hull_refuse_thin(const char *where, double least_thickness, cn_error *error) PER_DIMENSION(hull_refuse_thin);

// Closes up the points that are kept, in order, and returns their number.
uint32_t hull_keep_points(Vec *points, const bool *kept, uint32_t count) PER_DIMENSION(hull_keep_points);
