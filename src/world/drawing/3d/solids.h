// The two families of convex 3D shapes. A point that two triangles share has the same bits in both.
#pragma once

#include "world/drawing/shapes.h"

// A ball, a capsule, a taper or a drum.
void draw_revolved(Pen *pen, const Shape *shape) PER_DIMENSION(draw_revolved);

// A box or a hull.
void draw_polytope(Pen *pen, const Shape *shape) PER_DIMENSION(draw_polytope);

// The corners are in turn. It is split along its shorter diagonal, which follows a curved surface better.
static inline void draw_quad(Pen *pen, Vec a, Vec b, Vec c, Vec d) {
    Vec first = vec_sub(c, a), second = vec_sub(d, b);
    bool splits_at_a = vec_dot(first, first) <= vec_dot(second, second);
    pen_triangle(pen, a, b, splits_at_a ? c : d);
    pen_triangle(pen, splits_at_a ? a : b, c, d);
}
