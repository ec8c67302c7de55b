// Plain, slow measures of convex shapes, which share no code with the engine's.
#pragma once

#include "geometry/3d/precise.h"
#include "geometry/scatter.h"

static inline double distance_to_segment(Precise point, Precise from, Precise to) {
    Precise edge = precise_sub(to, from), offset = precise_sub(point, from);
    double along = fmin(fmax(precise_dot(offset, edge) / (precise_square(edge) + 1e-300), 0), 1);
    return precise_length(precise_sub(offset, precise_scale(edge, along)));
}

static inline double distance_to_triangle(Precise point, Precise a, Precise b, Precise c) {
    Precise corners[4] = {a, b, c, a}, normal = precise_cross(precise_sub(b, a), precise_sub(c, a));
    double least = INFINITY;
    bool is_over = precise_square(normal) > 1e-24;
    for (int i = 0; i < 3; ++i) {
        least = fmin(least, distance_to_segment(point, corners[i], corners[i + 1]));
        Precise side = precise_cross(precise_sub(corners[i + 1], corners[i]), precise_sub(point, corners[i]));
        is_over &= precise_dot(side, normal) >= 0;
    }
    return is_over ? fabs(precise_dot(precise_unit(normal), precise_sub(point, a))) : least;
}

static inline Precise vertex_of(const Shape *hull, uint32_t index) {
    return precise_from(vec_mul(hull_vertices(shape_hull(hull))[index], hull->scale));
}

// The greatest unit . point of the shape.
static inline double oracle_height(const Shape *shape, Vec unit) {
    double height = -INFINITY, bulge = 1;
    switch (shape->type) {
    case SHAPE_BOX:
        return vec_dot(vec_abs(unit), shape->half_extents) + shape->radius;
    case SHAPE_HULL:
        for (uint32_t i = 0; i < hull_vertex_count(shape_hull(shape)); ++i)
            height = fmax(height, precise_dot(vertex_of(shape, i), precise_from(unit)));
        return height + shape->radius;
    case SHAPE_FACET:
        for (int i = 0; i < DIMENSION; ++i)
            height = fmax(height, precise_dot(precise_from(shape->corners[i]), precise_from(unit)));
        return height + shape->radius;
    case SHAPE_PLANE:
        return vec_length(vec_sub(unit, vec_unit(1))) < 1e-5f ? 0 : INFINITY;
    case SHAPE_DRUM:
        bulge = hypot(unit.x, precise_from(unit).z);
        break;
    default:
        break;
    }
    double along = (double)unit.y * shape->half_height;
    return fmax(bulge * shape->end_radii[0] - along, bulge * shape->end_radii[1] + along) + shape->radius;
}

// Every point of a hull is in a simplex of its first vertex and others, and its nearest to one outside is on a side.
static inline double distance_to_hull(const Shape *hull, Precise point) {
    uint32_t count = hull_vertex_count(shape_hull(hull));
    double least = INFINITY;
    bool is_inside = DIMENSION == 3;
    for (uint32_t i = 0; i < count; ++i) {
        for (uint32_t j = 0; j < i; ++j) {
            for (uint32_t k = 0; k < j; ++k) {
                Precise a = vertex_of(hull, i), b = vertex_of(hull, j), c = vertex_of(hull, k);
                least = fmin(least, distance_to_triangle(point, a, b, c));
                Precise normal = precise_unit(precise_cross(precise_sub(b, a), precise_sub(c, a)));
                normal = precise_scale(normal, precise_dot(normal, precise_sub(point, a)) < 0 ? -1 : 1);
                is_inside &= precise_dot(normal, point) + hull->radius <= oracle_height(hull, precise_round(normal));
            }
        }
    }
    return is_inside ? 0 : least;
}

// A taper is all the balls between its ends.
static inline double distance_to_balls(const Shape *shape, Precise point) {
    double low = 0, high = 1, distances[2];
    for (int step = 0; step < 60; ++step) {
        double parts[2] = {(2 * low + high) / 3, (low + 2 * high) / 3};
        for (int i = 0; i < 2; ++i)
            distances[i] =
                precise_length(precise_sub(point, (Precise){0, (2 * parts[i] - 1) * shape->half_height, 0})) -
                (shape->end_radii[0] * (1 - parts[i]) + shape->end_radii[1] * parts[i]);
        *(distances[0] < distances[1] ? &high : &low) = parts[distances[0] < distances[1]];
    }
    return distances[0];
}

static inline double distance_to_core(const Shape *shape, Vec at) {
    Precise point = precise_from(at);
    double half = shape->half_height;
    switch (shape->type) {
    case SHAPE_BOX:
        return vec_length(vec_max(vec_sub(vec_abs(at), shape->half_extents), vec_splat(0)));
    case SHAPE_HULL:
        return distance_to_hull(shape, point);
    case SHAPE_FACET:
        return distance_to_triangle(point, precise_from(shape->corners[0]), precise_from(shape->corners[1]),
                                    precise_from(shape->corners[DIMENSION - 1]));
    case SHAPE_PLANE:
        return at.y;
    case SHAPE_DRUM: {
        Precise flat = {hypot(point.x, point.z), point.y, 0}, bottom = {0, -half, 0};
        Precise rim = {shape->end_radii[1], half, 0};
        return fmin(distance_to_triangle(flat, bottom, (Precise){shape->end_radii[0], -half, 0}, rim),
                    distance_to_triangle(flat, bottom, rim, (Precise){0, half, 0}));
    }
    default:
        return distance_to_balls(shape, point);
    }
}

// Zero inside.
static inline double oracle_distance(const Shape *shape, Vec point) {
    return fmax(distance_to_core(shape, point) - shape->radius, 0);
}

// How far apart two shapes are along a unit vector from a to b.
static inline double oracle_separation(const Shape *a, const Shape *b, Transform pose, Vec normal) {
    return precise_dot(precise_from(normal), precise_from(pose.position)) - oracle_height(a, normal) -
           oracle_height(b, rot_unapply(pose.rotation, vec_negate(normal)));
}
