// The moments of triangles and tetrahedra, and the centre and inertia that follow from them.
#include "geometry/3d/moments.h"

// A shell has no thickness. Contacts are given this part of its width to work with, up to a limit in metres.
#define SHELL_DEPTH_RATIO 0.02f
#define MAX_SHELL_DEPTH 0.05f

static Precise times(Precise a, Precise b) { return (Precise){a.x * b.x, a.y * b.y, a.z * b.z}; }
static Precise rolled(Precise a) { return (Precise){a.y, a.z, a.x}; }

void moments_add(Moments *sum, const Moments *term, double weight) {
    sum->size += term->size * weight;
    sum->first = precise_add(sum->first, precise_scale(term->first, weight));
    sum->squares = precise_add(sum->squares, precise_scale(term->squares, weight));
    sum->products = precise_add(sum->products, precise_scale(term->products, weight));
}

// Over a simplex of n corners p that add up to s, the mean of x y is (s.x s.y + the sum of p.x p.y) / (n (n + 1)).
ALWAYS_INLINE void add_simplex(Moments *sum, const Precise corners[3], double corner_count, double size) {
    Precise total = precise_add(precise_add(corners[0], corners[1]), corners[2]);
    Precise squares = times(total, total), products = times(total, rolled(total));
    for (int i = 0; i < 3; ++i) {
        squares = precise_add(squares, times(corners[i], corners[i]));
        products = precise_add(products, times(corners[i], rolled(corners[i])));
    }
    double share = 1 / (corner_count * (corner_count + 1));
    Moments means = {1, precise_scale(total, 1 / corner_count), precise_scale(squares, share),
                     precise_scale(products, share)};
    moments_add(sum, &means, size);
}

void moments_add_triangle(Moments *sum, const Precise corners[3]) {
    Precise area = precise_cross(precise_sub(corners[1], corners[0]), precise_sub(corners[2], corners[0]));
    add_simplex(sum, corners, 3, 0.5 * precise_length(area));
}

void moments_add_tetrahedron(Moments *sum, const Precise corners[3]) {
    add_simplex(sum, corners, 4, precise_dot(corners[0], precise_cross(corners[1], corners[2])) / 6);
}

static Solid spread_of(const Moments *moments, Vec origin, Vec scale) {
    Precise mean = precise_scale(moments->first, 1 / moments->size), stretch = precise_from(scale);
    Precise squares = precise_sub(precise_scale(moments->squares, 1 / moments->size), times(mean, mean));
    Precise products = precise_sub(precise_scale(moments->products, 1 / moments->size), times(mean, rolled(mean)));
    Vec own = vec_max(precise_round(times(squares, times(stretch, stretch))), vec_splat(0));
    Vec mixed = precise_round(times(products, times(stretch, rolled(stretch))));
    return (Solid){.centre = precise_round(times(precise_add(mean, precise_from(origin)), stretch)),
                   .inertia = {own.y + own.z, own.x + own.z, own.x + own.y, -mixed.x, -mixed.z, -mixed.y}};
}

Solid moments_shell(const Moments *area, Vec origin, Vec scale) {
    Solid solid = spread_of(area, origin, scale);
    float width = (float)double_sqrt(area->size) * vec_least(scale);
    solid.inner_radius = float_clamp(SHELL_DEPTH_RATIO * width, 0.5f * (float)MIN_SHAPE_SIZE, MAX_SHELL_DEPTH);
    return solid;
}

Solid moments_solid(const Moments *volume, Vec origin, Vec scale) {
    Solid solid = spread_of(volume, origin, scale);
    solid.volume = (float)(volume->size * scale.x * scale.y * scale.z);
    return solid;
}
