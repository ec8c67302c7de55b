// One triangle of a surface: its normal, and what it knows of its neighbours.
#pragma once

#include "geometry/3d/touch/quad.h"

enum { LEAN_FREE = 255 };

// The range of the angle by which rounding may have turned a triangle. The least covers vertices that were rounded
// farther out and then moved near the origin, or written as decimals. The most keeps a sliver on a true ridge from
// hiding the ridge.
#define MIN_NOISE_ANGLE 1e-4
#define MAX_NOISE_ANGLE 0.01

// Edge e runs from corner e to corner e + 1; side 0 is the one that sees the corners counter-clockwise.
//
// lean[side][e] is how far the surface falls away beyond the edge, and so how far a true contact normal may lean from
// that side's face normal out over the edge: the sine of that angle times 255, rounded up. It is 0 where a neighbour
// continues flat or rises, and LEAN_FREE at a right angle or more, or where there is no neighbour. Of several
// neighbours the one that allows least decides. Triangles are neighbours when two corners are at the same places,
// whatever their indices and winding.
typedef struct TriangleEdges {
    uint8_t lean[2][3];
} TriangleEdges;

// Whether floats can find the normal from any two edges.
bool facet_has_normal(const Vec corners[3]) PER_DIMENSION(facet_has_normal);

// In doubles, because the normal of a long sliver is the small difference of large products.
Quad sliver_normal(Quad a, Quad b, Quad c) PER_DIMENSION(sliver_normal);

// Of side 0.
ALWAYS_INLINE Quad facet_normal(Quad a, Quad b, Quad c) {
    Quad area = quad_cross(b - a, c - a);
    float size = quad_length(area);
    return size > 0.2f * float_abs(quad_dot(b - a, c - a)) + 1e-15f ? area / size : sliver_normal(a, b, c);
}

// Of the first three lanes. The spare one is safe to divide by.
ALWAYS_INLINE Quad lane_roots(Quad a) { return (Quad){float_sqrt(a[0]), float_sqrt(a[1]), float_sqrt(a[2]), 1}; }

// Leans from the sines of the angles between triangles, anything with the sign of their cosines, and the angle by which
// rounding may have turned each triangle.
ALWAYS_INLINE QuadMask leans_from(Quad sine, Quad cosine, Quad rounding) {
    Quad noise = 2 * quad_min((float)MIN_NOISE_ANGLE + rounding, quad_splat((float)MAX_NOISE_ANGLE));
    Quad steps = quad_select(sine > noise, quad_min(sine, quad_splat(1)) * (float)LEAN_FREE, quad_splat(0));
    steps = quad_select(cosine > 0, steps, quad_splat(LEAN_FREE));
    QuadMask whole = __builtin_convertvector(steps, QuadMask);
    return whole - (__builtin_convertvector(whole, Quad) < steps);
}
