// The separating-axis test in 2D: for each pair of kinds of core, the face of one that the other is farthest beyond.
//
// A core is a hull or a rectangle. A capsule's is a rectangle with no width, and a circle's one with no size. Each
// function works in the frame of its first core, and `pose` places the other there.
#pragma once

#include "geometry/2d/edge.h"
#include "geometry/2d/hull.h"

typedef struct Face {
    Vec normal;
    float separation; // Between the cores.
    uint32_t index;   // In a hull.
} Face;

static inline float with_sign_of(float size, float sign) { return __builtin_copysignf(size, sign); }

// Compilers make a branch of `?:`, which costs more than this when the outcome is a toss-up.
static inline uint32_t pick(bool condition, uint32_t yes, uint32_t no) {
    return no ^ ((yes ^ no) & -(uint32_t)condition);
}

// The half extents of the core of a circle, a capsule or a box.
static inline Vec rectangle_of(const Shape *shape) {
    return (Vec){shape->half_extents.x, shape->half_extents.y + shape->half_height};
}

static inline float rectangle_extent(Vec half, Vec direction) { return vec_dot(half, vec_abs(direction)); }

// The axis that `lean` is greater on, y on a tie, pointing to the same side as `side`. It is computed and not chosen by
// a branch, because bodies in a pile lie every way.
static inline Vec leading_axis(Vec lean, Vec side) {
    float is_x = 0.5f - with_sign_of(0.5f, lean.y - lean.x);
    return (Vec){with_sign_of(is_x, side.x), with_sign_of(1 - is_x, side.y)};
}

static inline Edge rectangle_edge(Vec half, Vec normal) {
    Vec middle = vec_mul(half, normal), along = vec_mul(half, left_of(normal));
    return (Edge){vec_sub(middle, along), vec_add(middle, along)};
}

static inline Edge rectangle_edge_towards(Vec half, Vec direction) {
    return rectangle_edge(half, leading_axis(vec_abs(direction), direction));
}

static inline uint32_t polygon_next(const Polygon *polygon, uint32_t i) {
    return pick(i + 1 < polygon->count, i + 1, 0);
}
static inline uint32_t polygon_previous(const Polygon *polygon, uint32_t i) {
    return pick(i > 0, i, polygon->count) - 1;
}

static inline Edge polygon_edge(const Polygon *polygon, uint32_t i) {
    return (Edge){polygon->vertices[i], polygon->vertices[polygon_next(polygon, i)]};
}

// A running maximum and where it was found; the first, on a tie.
typedef struct Greatest {
    float value;
    uint32_t index;
} Greatest;

static inline Greatest greatest_with(Greatest greatest, float value, uint32_t index) {
    return (Greatest){float_max(greatest.value, value), pick(value > greatest.value, index, greatest.index)};
}

static inline Face polygon_face(const Polygon *polygon, Greatest separation) {
    return (Face){polygon->normals[separation.index], separation.value, separation.index};
}

// The vertex that is farthest in a direction.
static inline Greatest polygon_support(const Polygon *polygon, Vec direction) {
    Greatest support = {vec_dot(direction, polygon->vertices[0]), 0};
    for (uint32_t i = 1; i < polygon->count; ++i)
        support = greatest_with(support, vec_dot(direction, polygon->vertices[i]), i);
    return support;
}

// The same, found by walking on from vertex i. It must not be more than half a turn ahead, nor behind by more than
// rounding.
static inline uint32_t polygon_support_ahead(const Polygon *polygon, uint32_t i, Vec direction) {
    for (uint32_t left = polygon->count; left > 0 && vec_cross(polygon->normals[i], direction) > 0; --left)
        i = polygon_next(polygon, i);
    return i;
}

// The flatter of the two edges at the support. A cross product still tells them apart when both are nearly flat.
static inline Edge polygon_edge_towards(const Polygon *polygon, Vec direction) {
    uint32_t after = polygon_support(polygon, direction).index, before = polygon_previous(polygon, after);
    Vec between = vec_add(polygon->normals[before], polygon->normals[after]);
    return polygon_edge(polygon, pick(vec_cross(between, direction) > 0, after, before));
}

// Against anything whose bounds in the rectangle's frame are known.
static inline Face rectangle_face(Vec half, Vec other_centre, Vec other_half) {
    Vec gap = vec_sub(vec_sub(vec_abs(other_centre), half), other_half);
    return (Face){leading_axis(gap, other_centre), float_max(gap.x, gap.y), 0};
}

static inline Face rectangle_face_to_rectangle(Vec half, Vec other_half, Transform pose) {
    return rectangle_face(half, pose.position, rot_apply_extents(pose.rotation, other_half));
}

static inline Face rectangle_face_to_polygon(Vec half, const Polygon *other, Transform pose) {
    Bounds bounds = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
    for (uint32_t i = 0; i < other->count; ++i) {
        Vec turned = rot_apply(pose.rotation, other->vertices[i]);
        bounds = bounds_merge(bounds, (Bounds){turned, turned});
    }
    Vec above = vec_add(pose.position, bounds.low), below = vec_negate(vec_add(pose.position, bounds.high));
    Vec gap = vec_sub(vec_max(above, below), half);
    return (Face){leading_axis(gap, vec_sub(above, below)), float_max(gap.x, gap.y), 0};
}

// The difference comes first, so that the edges of a large hull are compared to the precision of the nearest.
static inline float height_over_edge(const Polygon *polygon, uint32_t i, Vec point) {
    return vec_dot(polygon->normals[i], vec_sub(point, polygon->vertices[i]));
}

static inline Face polygon_face_to_point(const Polygon *polygon, Vec point) {
    Greatest best = {height_over_edge(polygon, 0, point), 0};
    for (uint32_t i = 1; i < polygon->count; ++i)
        best = greatest_with(best, height_over_edge(polygon, i, point), i);
    return polygon_face(polygon, best);
}

// The separation from a hull's best edge, and which edge that is.
Greatest separate_from_rectangle(const Polygon *polygon, Vec other_half, const Transform *pose)
    PER_DIMENSION(separate_from_rectangle);
Greatest separate_from_polygon(const Polygon *polygon, const Polygon *other, const Transform *pose)
    PER_DIMENSION(separate_from_polygon);
