// Sums the moments of a solid piece by piece, and the convex shapes that are weighed that way.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/shape.h"

#define PRECISE_PI 3.14159265358979323846

// Integrals over a solid: of 1, of (x, y, z), of (xx, yy, zz) and of (xy, xz, yz).
typedef struct Moments {
    double volume;
    Precise first, squares, products;
} Moments;

// Adds the symmetric part of weight p q^T to the second moments.
static inline void moments_add_product(Moments *moments, Precise p, Precise q, double weight) {
    Precise squares = {p.x * q.x, p.y * q.y, p.z * q.z};
    Precise products = {p.x * q.y + q.x * p.y, p.x * q.z + q.x * p.z, p.y * q.z + q.y * p.z};
    moments->squares = precise_add(moments->squares, precise_scale(squares, weight));
    moments->products = precise_add(moments->products, precise_scale(products, weight / 2));
}

// The tetrahedron (0, a, b, c). With s = a + b + c, one of volume V has its centre at s / 4, and the second moments
// V (a a^T + b b^T + c c^T + s s^T) / 20.
static inline void moments_add_tetrahedron(Moments *moments, Precise a, Precise b, Precise c) {
    Precise p[4] = {a, b, c, precise_add(precise_add(a, b), c)};
    double volume = precise_dot(a, precise_cross(b, c)) / 6;
    moments->volume += volume;
    moments->first = precise_add(moments->first, precise_scale(p[3], volume / 4));
    for (int i = 0; i < 4; ++i)
        moments_add_product(moments, p[i], p[i], volume / 20);
}

static inline Precise moments_centre(const Moments *moments) {
    return precise_scale(moments->first, 1 / moments->volume);
}

// All but the inner radius, from moments about `origin`.
static inline Solid moments_solid(Moments moments, Precise origin) {
    Precise centre = moments_centre(&moments);
    moments_add_product(&moments, centre, centre, -moments.volume);
    Precise squares = precise_scale(moments.squares, 1 / moments.volume);
    Precise products = precise_scale(moments.products, -1 / moments.volume);
    return (Solid){.volume = (float)moments.volume,
                   .centre = precise_round(precise_add(origin, centre)),
                   .inertia = {(float)(squares.y + squares.z), (float)(squares.x + squares.z),
                               (float)(squares.x + squares.y), (float)products.x, (float)products.y,
                               (float)products.z}};
}

// Of a hull with any scale and radius.
Solid grown_hull_solid(const Shape *shape) PER_DIMENSION(grown_hull_solid);

// Of a taper or a drum.
Solid revolved_solid(const Shape *shape) PER_DIMENSION(revolved_solid);
