// Seeded 2D shapes of every convex kind, and their distances by brute force in doubles.
#pragma once

#include "geometry/scatter.h"

// A corner of a core, or the disc at a taper's end.
typedef struct Point {
    double x, y, bulge;
} Point;

// A core's corners, counter-clockwise, in a's frame.
typedef struct Outline {
    Point corners[4096];
    uint32_t count;
    double radius;
} Outline;

static inline void add_corner(Outline *outline, Transform pose, double x, double y, double bulge) {
    double c = pose.rotation.c, s = pose.rotation.s;
    outline->corners[outline->count++] =
        (Point){pose.position.x + c * x - s * y, pose.position.y + s * x + c * y, bulge};
}

static inline void trace_outline(Outline *outline, const Shape *shape, Transform pose) {
    outline->count = 0;
    outline->radius = shape->radius;
    if (shape->type == SHAPE_HULL) {
        const Polygon *polygon = &shape_hull(shape)->polygon;
        for (const Vec *v = polygon->vertices; v < polygon->vertices + polygon->count; ++v)
            add_corner(outline, pose, (double)v->x * shape->scale.x, (double)v->y * shape->scale.y, 0);
    } else if (shape->type == SHAPE_BOX) {
        Vec half = shape->half_extents;
        for (int i = 0; i < 4; ++i)
            add_corner(outline, pose, i % 3 ? -half.x : half.x, i < 2 ? half.y : -half.y, 0);
    } else if (shape->type == SHAPE_FACET) {
        for (int i = 0; i < 2; ++i)
            add_corner(outline, pose, shape->corners[i].x, shape->corners[i].y, 0);
    } else {
        for (int i = 0; i < 2; ++i)
            add_corner(outline, pose, 0, i ? shape->half_height : -shape->half_height, shape->end_radii[i]);
    }
}

static inline double extent(const Outline *outline, double x, double y) {
    double farthest = -INFINITY;
    for (const Point *p = outline->corners; p < outline->corners + outline->count; ++p) {
        double reach = x * p->x + y * p->y + p->bulge;
        farthest = reach > farthest ? reach : farthest;
    }
    return farthest + outline->radius;
}

static inline double separation_along(const Outline *a, const Outline *b, double x, double y) {
    double length = sqrt(x * x + y * y);
    return length > 0 ? -extent(b, -x / length, -y / length) - extent(a, x / length, y / length) : -INFINITY;
}

static inline double best_side(const Outline *a, const Outline *b) {
    double best = -INFINITY;
    for (uint32_t i = 0; i < a->count; ++i) {
        Point start = a->corners[i], end = a->corners[(i + 1) % a->count];
        double x = end.x - start.x, y = end.y - start.y;
        double lean = start.bulge - end.bulge, across = sqrt(x * x + y * y - lean * lean);
        best = fmax(best, separation_along(a, b, across * y + lean * x, lean * y - across * x));
    }
    return best;
}

// The best axis is a side's normal or the line between two corners: any two of small cores, or the nearest of large.
static inline double signed_distance(const Outline *a, const Outline *b) {
    double best = fmax(separation_along(a, b, 0, 1), fmax(best_side(a, b), best_side(b, a)));
    bool is_small = a->count <= 2 || b->count <= 2;
    Point nearest = {1e9, 1e9, 0};
    for (uint32_t j = 0; j < b->count; ++j) {
        for (uint32_t i = 0; i < a->count; ++i) {
            Point arm = {b->corners[j].x - a->corners[i].x, b->corners[j].y - a->corners[i].y, 0};
            if (is_small)
                best = fmax(best, separation_along(a, b, arm.x, arm.y));
            else if (arm.x * arm.x + arm.y * arm.y < nearest.x * nearest.x + nearest.y * nearest.y)
                nearest = arm;
        }
    }
    return fmax(best, separation_along(a, b, nearest.x, nearest.y));
}

static inline double distance_to_point(const Outline *outline, Vec point) {
    static Outline dot = {.count = 1};
    dot.corners[0] = (Point){point.x, point.y, 0};
    return signed_distance(outline, &dot);
}

enum { FLAT_KINDS = 10 };

// About a metre across. The caller releases its geometry.
static inline ShapeDef scatter_def(Random *random, uint32_t kind) {
    float radius = random_float(random, 0.05f, 0.4f), length = random_float(random, 0.2f, 0.7f);
    Vec start = scatter_vec(random, -0.5f, 0.5f), half = scatter_vec(random, 0.03f, 0.7f);
    ShapeDef def = kind == 0   ? cn2_circle(radius)
                   : kind <= 2 ? cn2_capsule(radius, length)
                   : kind <= 4 ? cn2_box(half.x, half.y)
                   : kind <= 6 ? cn2_segment(start, vec_add_scaled(start, random_direction(random), 2 * length))
                               : cn2_hull(scatter_hull(random, 4 + random_below(random, 12)).geometry);
    if (kind == 2)
        def.top_radius = random_float(random, 0.02f, 0.43f);
    if (kind == 4 || kind == 6 || kind == 8)
        def.rounding = 0.5f * radius;
    if (kind == 8 && random_below(random, 2))
        def.scale = vec_splat(2 * length);
    if (kind == 9)
        def.scale = scatter_vec(random, 0.2f, 2);
    return def;
}

static inline Shape scatter_flat(Random *random) {
    return resolved(scatter_def(random, random_below(random, FLAT_KINDS)));
}
