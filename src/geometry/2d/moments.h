// Sums the area or the length of a figure's pieces, with their first and second moments.
#pragma once

#include "geometry/shape.h"

// About an origin that should be near the figure.
typedef struct Moments {
    double size, x, y, xx, yy;
} Moments;

// The mean of the square of what changes steadily from a to b, times three.
static inline double square_between(double a, double b) { return a * a + a * b + b * b; }

// The triangle from the origin to a and b, which counts against the sum if they run clockwise.
static inline void moments_add_triangle(Moments *sum, Vec a, Vec b) {
    double area = 0.5 * ((double)a.x * b.y - (double)a.y * b.x);
    sum->size += area;
    sum->x += area * ((double)a.x + b.x) / 3;
    sum->y += area * ((double)a.y + b.y) / 3;
    sum->xx += area * square_between(a.x, b.x) / 6;
    sum->yy += area * square_between(a.y, b.y) / 6;
}

static inline void moments_add_wire(Moments *sum, Vec a, Vec b) {
    double length = vec_length(vec_sub(b, a));
    sum->size += length;
    sum->x += length * ((double)a.x + b.x) / 2;
    sum->y += length * ((double)a.y + b.y) / 2;
    sum->xx += length * square_between(a.x, b.x) / 3;
    sum->yy += length * square_between(a.y, b.y) / 3;
}

// A figure's centre, and the mean square of its distance from there along each axis.
typedef struct Spread {
    Vec centre, squares;
} Spread;

// The size must not be zero.
static inline Spread moments_spread(const Moments *sum, Vec origin) {
    double x = sum->x / sum->size, y = sum->y / sum->size;
    return (Spread){{(float)(origin.x + x), (float)(origin.y + y)},
                    {(float)(sum->xx / sum->size - x * x), (float)(sum->yy / sum->size - y * y)}};
}

// A solid with the centre and inertia of the figure when it is scaled, and nothing else yet.
static inline Solid spread_solid(Spread spread, Vec scale) {
    return (Solid){.centre = vec_mul(spread.centre, scale), .inertia = vec_dot(spread.squares, vec_mul(scale, scale))};
}
