// Weighs tapers and drums as stacks of discs. Their profile is an arc, a straight side and another arc.
#include "geometry/3d/solid.h"

// A direction in the profile's plane, away from the axis and up, and its angle above the level.
typedef struct Bearing {
    double out, up, angle;
} Bearing;

// An arc about the point that is `offset` from the axis and at `height`.
typedef struct Arc {
    double offset, height, radius;
} Arc;

// Takes the integrals along y of p^2, p^2 y, p^2 y^2 and p^4, where p is the distance of the profile from the axis.
static void add_discs(Moments *moments, double area, double first, double second, double fourth) {
    moments->volume += PRECISE_PI * area;
    moments->first.y += PRECISE_PI * first;
    moments->squares =
        precise_add(moments->squares, precise_scale((Precise){fourth / 4, second, fourth / 4}, PRECISE_PI));
}

// With c and s the cosine and sine of the angle, p = offset + radius c, y = height + radius s and dy = radius c.
static void add_arc(Moments *moments, Arc arc, Bearing from, Bearing to) {
    // The integrals of c^n, by their reduction formula, and of c^n s.
    double plain[6] = {to.angle - from.angle, to.up - from.up}, sined[5], power_from = from.out, power_to = to.out;
    for (int n = 2; n < 6; ++n) {
        plain[n] = (power_to * to.up - power_from * from.up + (n - 1) * plain[n - 2]) / n;
        power_from *= from.out, power_to *= to.out;
        sined[n - 1] = (power_from - power_to) / n;
    }
    double r = arc.radius, y = arc.height, terms[3] = {arc.offset * arc.offset, 2 * arc.offset * r, r * r}; // Of p^2.
    double area = 0, first = 0, second = 0, fourth = 0;
    for (int i = 0; i < 3; ++i) {
        area += r * terms[i] * plain[i + 1];
        first += r * r * terms[i] * sined[i + 1];
        second += r * r * r * terms[i] * (plain[i + 1] - plain[i + 3]);
        for (int j = 0; j < 3; ++j)
            fourth += r * terms[i] * terms[j] * plain[i + j + 1];
    }
    add_discs(moments, area, first + y * area, second + y * (2 * first + y * area), fourth);
}

// The side joins the arcs where they face `normal`. Boole's rule is exact for its polynomials.
static void add_side(Moments *moments, const Arc arcs[2], Bearing normal) {
    static const double weights[] = {7, 32, 12, 32, 7};
    double out[2], up[2];
    for (int end = 0; end < 2; ++end) {
        out[end] = arcs[end].offset + arcs[end].radius * normal.out;
        up[end] = arcs[end].height + arcs[end].radius * normal.up;
    }
    for (int i = 0; i < 5; ++i) {
        double p = out[0] + (out[1] - out[0]) * i / 4, y = up[0] + (up[1] - up[0]) * i / 4;
        double area = p * p * (up[1] - up[0]) * weights[i] / 90;
        add_discs(moments, area, area * y, area * y * y, area * p * p);
    }
}

static Bearing side_normal(const Shape *shape) {
    double height = 2.0 * shape->half_height, narrowing = (double)shape->end_radii[0] - shape->end_radii[1];
    double square = height * height + (shape->type == SHAPE_DRUM ? 1 : -1) * narrowing * narrowing;
    double side = double_sqrt(square > 0 ? square : 0);
    double out = shape->type == SHAPE_DRUM ? height / side : side / height;
    double up = narrowing / (shape->type == SHAPE_DRUM ? side : height);
    return (Bearing){out, up, cn_atan2((float)up, (float)out)};
}

Solid revolved_solid(const Shape *shape) {
    bool is_drum = shape->type == SHAPE_DRUM;
    Arc arcs[2];
    for (int end = 0; end < 2; ++end)
        arcs[end] = (Arc){is_drum ? shape->end_radii[end] : 0, end ? shape->half_height : -shape->half_height,
                          (double)shape->radius + (is_drum ? 0 : shape->end_radii[end])};
    Bearing normal = side_normal(shape);
    Moments moments = {0};
    add_arc(&moments, arcs[0], (Bearing){0, -1, -PRECISE_PI / 2}, normal);
    add_side(&moments, arcs, normal);
    add_arc(&moments, arcs[1], normal, (Bearing){0, 1, PRECISE_PI / 2});
    if (shape->end_radii[0] == shape->end_radii[1])
        moments.first.y = 0;

    Solid solid = moments_solid(moments, (Precise){0, 0, 0});
    solid.inner_radius =
        (float)(arcs[0].offset * normal.out + (arcs[0].height - solid.centre.y) * normal.up + arcs[0].radius);
    if (is_drum)
        solid.inner_radius =
            float_min(solid.inner_radius, shape->half_height - float_abs(solid.centre.y) + shape->radius);
    return solid;
}
