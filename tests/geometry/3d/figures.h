// Any convex shape by its exact support function in doubles, separations by a dense search over directions, and
// random shapes of every kind.
#pragma once

#include "geometry/3d/brute_force.h"

// The body of a taper or a drum is its axis, top first.
typedef struct Figure {
    Shape shape;
    Body body;
} Figure;

static inline bool is_curved(const Shape *shape) { return shape->type == SHAPE_TAPER || shape->type == SHAPE_DRUM; }

static inline void figure_init(Figure *figure, const Shape *shape, Transform pose) {
    figure->shape = *shape;
    body_init(&figure->body, shape, pose);
}

static inline double figure_height(const Figure *figure, Precise direction) {
    const Body *body = &figure->body;
    if (!is_curved(&figure->shape))
        return body_height(body, direction);
    double sine = 1;
    if (figure->shape.type == SHAPE_DRUM)
        sine = precise_length(precise_cross(precise_unit(body_edge(body, 0)), direction));
    return body->radius + fmax(precise_dot(body->vertices[0], direction) + figure->shape.end_radii[1] * sine,
                               precise_dot(body->vertices[1], direction) + figure->shape.end_radii[0] * sine);
}

static inline double figures_apart(const Figure *a, const Figure *b, Precise axis) {
    return -figure_height(b, precise_scale(axis, -1)) - figure_height(a, axis);
}

// Climbs from an axis by random steps that shrink while they fail.
static inline double climb_from(const Figure *a, const Figure *b, Precise axis, Random *random) {
    double best = figures_apart(a, b, axis);
    double stride = 0.2;
    while (stride > 1e-5) {
        Precise other = precise_unit(precise_add(axis, precise_scale(precise_from(random_vec(random, 1)), stride)));
        double separation = figures_apart(a, b, other);
        if (separation > best)
            best = separation, axis = other, stride *= 1.1;
        stride *= 0.96;
    }
    return best;
}

// Exact between polytopes. With a curve it is the best found, from all over the sphere and from `hint`.
static inline double figures_separation(const Figure *a, const Figure *b, Vec hint) {
    if (!is_curved(&a->shape) && !is_curved(&b->shape))
        return true_separation(&a->body, &b->body);
    static Precise axes[300];
    Random random = {1};
    for (size_t i = 0; i < COUNT_OF(axes) && precise_square(axes[i]) == 0; ++i)
        axes[i] = precise_unit(precise_from(random_direction(&random)));
    const Precise *best = axes;
    double most = -DBL_MAX;
    for (const Precise *axis = axes; axis < axes + COUNT_OF(axes); ++axis) {
        double separation = figures_apart(a, b, *axis);
        if (separation > most)
            most = separation, best = axis;
    }
    random = (Random){2};
    most = climb_from(a, b, *best, &random);
    return fmax(most, climb_from(a, b, precise_unit(precise_from(hint)), &random));
}

static inline double distance_to_line(double x, double y, const double from[2], const double to[2]) {
    double dx = to[0] - from[0], dy = to[1] - from[1];
    double part = fmin(fmax(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy + 1e-300), 0), 1);
    return hypot(x - from[0] - part * dx, y - from[1] - part * dy);
}

// Negative inside. A drum is measured from its outline, and a taper from the nearest of the balls along it.
static inline double height_over_figure(const Figure *figure, Vec position) {
    const Shape *shape = &figure->shape;
    if (!is_curved(shape))
        return height_over(&figure->body, position);
    Precise offset = precise_sub(precise_from(position), figure->body.vertices[1]);
    Precise along = precise_scale(precise_unit(body_edge(&figure->body, 0)), -1);
    double x = precise_length(precise_cross(offset, along)), y = precise_dot(offset, along);
    double height = 2 * shape->half_height, bottom = shape->end_radii[0], top = shape->end_radii[1];
    if (shape->type == SHAPE_DRUM) {
        const double outline[4][2] = {{0, 0}, {bottom, 0}, {top, height}, {0, height}};
        double least = DBL_MAX;
        for (int i = 0; i < 3; ++i)
            least = fmin(least, distance_to_line(x, y, outline[i], outline[i + 1]));
        bool is_inside = y > 0 && y < height && x < bottom + (top - bottom) * y / height;
        return (is_inside ? -least : least) - shape->radius;
    }
    double low = 0, high = 1, heights[2] = {0};
    for (int round = 0; round < 40; ++round) {
        double parts[2] = {(2 * low + high) / 3, (low + 2 * high) / 3};
        for (int i = 0; i < 2; ++i)
            heights[i] = hypot(x, y - parts[i] * height) - (bottom + (top - bottom) * parts[i]);
        if (heights[0] < heights[1])
            high = parts[1];
        else
            low = parts[0];
    }
    return heights[0] - shape->radius;
}

typedef enum Kind {
    KIND_BALL,
    KIND_CAPSULE,
    KIND_BOX,
    KIND_HULL,
    KIND_ROUNDED_BOX,
    KIND_ROUNDED_HULL,
    KIND_SCALED_HULL,
    KIND_FACET,
    KIND_TAPER,
    KIND_CYLINDER,
    KIND_CONE,
    KIND_FRUSTUM,
    KIND_ROUNDED_DRUM,
    KIND_COUNT
} Kind;

static inline Shape random_drum(Random *random, Kind kind) {
    float radius = random_float(random, 0.05f, 0.65f);
    ShapeDef def = cn3_cylinder(radius, random_float(random, 0.02f, 0.65f));
    if (kind == KIND_CONE || (kind == KIND_ROUNDED_DRUM && random_below(random, 3) == 0))
        def.top_radius = 0;
    else if (kind == KIND_FRUSTUM || (kind == KIND_ROUNDED_DRUM && random_below(random, 2)))
        def.top_radius = random_float(random, 0.02f, 0.65f);
    def.rounding = kind == KIND_ROUNDED_DRUM ? random_float(random, 0.01f, 0.2f) : 0;
    return resolved(def);
}

// About a metre across, with its origin inside or nearly. Release its geometry afterwards.
static inline Shape random_of_kind(Random *random, Kind kind) {
    if (kind <= KIND_HULL)
        return random_shape(random, (ShapeType)kind);
    if (kind >= KIND_CYLINDER)
        return random_drum(random, kind);
    Shape shape = {.type = SHAPE_FACET};
    if (kind == KIND_FACET) {
        bool is_level = random_below(random, 2);
        for (int i = 0; i < 2; ++i)
            shape.corners[i] = vec_mul(random_vec(random, 0.5f), (Vec){1, is_level ? 0 : 1, 1});
        shape.corners[2] = vec_negate(vec_add(shape.corners[0], shape.corners[1]));
    } else if (kind == KIND_TAPER) {
        ShapeDef def = cn3_capsule(random_float(random, 0.02f, 0.4f), 0);
        def.top_radius = random_float(random, 0.02f, 0.4f);
        def.half_height = 0.5f * fabsf(def.radius - def.top_radius) + random_float(random, 0.001f, 0.4f);
        shape = resolved(def);
    } else if (kind == KIND_SCALED_HULL) {
        shape = random_shape(random, SHAPE_HULL);
        shape.scale = vec_add(vec_splat(0.9f), random_vec(random, 0.8f));
    } else {
        shape = random_shape(random, kind == KIND_ROUNDED_BOX ? SHAPE_BOX : SHAPE_HULL);
        shape.radius = random_float(random, 0.01f, 0.2f);
    }
    return shape;
}
