// Measures shapes.
#include "geometry/shape.h"

#include "geometry/convex.h"
#include "geometry/geometry.h"
#include "geometry/parts.h"

static Vec on_y(float y) { return vec_from_axes((const float[DIMENSION]){0, y}); }
static Vec end_centre(const Shape *shape, int end) { return on_y(end ? shape->half_height : -shape->half_height); }

// The part of a direction in which the ends of a taper or a drum bulge.
static Vec bulging(const Shape *shape, Vec direction) {
    return shape->type == SHAPE_DRUM ? vec_sub(direction, on_y(direction.y)) : direction;
}

static Vec support_of_ends(const Shape *shape, Vec direction) {
    Vec outward = bulging(shape, direction);
    float length = vec_length(outward);
    int end = 2 * shape->half_height * direction.y + (shape->end_radii[1] - shape->end_radii[0]) * length > 0;
    return vec_add_scaled(end_centre(shape, end), outward, length > 1e-18f ? shape->end_radii[end] / length : 0);
}

static Vec support_of_box(Vec half_extents, Vec direction) {
    float signs[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        signs[axis] = vec_axis(direction, axis) > 0 ? 1 : -1;
    return vec_mul(half_extents, vec_from_axes(signs));
}

static Vec support_of_facet(const Vec *corners, Vec direction) {
    Vec best = corners[0];
    for (int i = 1; i < DIMENSION; ++i)
        best = vec_dot(vec_sub(corners[i], best), direction) > 0 ? corners[i] : best;
    return best;
}

Vec shape_support(const Shape *shape, Vec direction) {
    switch (shape->type) {
    case SHAPE_BALL:
    case SHAPE_CAPSULE:
        return end_centre(shape, direction.y > 0);
    case SHAPE_BOX:
        return support_of_box(shape->half_extents, direction);
    case SHAPE_HULL:
        return vec_mul(hull_support(shape_hull(shape), vec_mul(direction, shape->scale)), shape->scale);
    case SHAPE_FACET:
        return support_of_facet(shape->corners, direction);
    default:
        return support_of_ends(shape, direction);
    }
}

static Bounds bounds_around(Vec centre, Vec half_extents) {
    return (Bounds){vec_sub(centre, half_extents), vec_add(centre, half_extents)};
}

static Bounds bounds_at(Bounds core, Vec position, float radius) {
    return bounds_widen((Bounds){vec_add(core.low, position), vec_add(core.high, position)}, radius);
}

static Bounds bounds_by_support(const Shape *shape, Transform pose) {
    float low[DIMENSION], high[DIMENSION];
    for (uint32_t axis = 0; axis < DIMENSION; ++axis) {
        Vec along = rot_unapply(pose.rotation, vec_unit(axis));
        low[axis] = vec_dot(along, shape_support(shape, vec_negate(along)));
        high[axis] = vec_dot(along, shape_support(shape, along));
    }
    return bounds_at((Bounds){vec_from_axes(low), vec_from_axes(high)}, pose.position, shape->radius);
}

// Only a plane that is square to an axis has an end along it.
static Bounds plane_bounds(Transform pose) {
    Vec up = rot_apply(pose.rotation, on_y(1));
    float low[DIMENSION], high[DIMENSION];
    for (uint32_t axis = 0; axis < DIMENSION; ++axis) {
        float along = vec_axis(up, (int)axis);
        float rise = PLANE_EXTENT * vec_length(vec_add_scaled(up, vec_unit(axis), -along));
        low[axis] = along < 0 ? -rise : -PLANE_EXTENT;
        high[axis] = along > 0 ? rise : PLANE_EXTENT;
    }
    return bounds_at((Bounds){vec_from_axes(low), vec_from_axes(high)}, pose.position, 0);
}

static Bounds scaled_bounds(const Shape *shape) {
    return (Bounds){vec_mul(shape->geometry->bounds.low, shape->scale),
                    vec_mul(shape->geometry->bounds.high, shape->scale)};
}

Bounds shape_bounds(const Shape *shape, Transform pose) {
    switch (shape->type) {
    case SHAPE_BALL:
        return bounds_around(pose.position, vec_splat(shape->radius));
    case SHAPE_CAPSULE: {
        Vec tip = vec_abs(rot_apply(pose.rotation, on_y(shape->half_height)));
        return bounds_around(pose.position, vec_add(tip, vec_splat(shape->radius)));
    }
    case SHAPE_BOX:
        return bounds_around(pose.position,
                             vec_add(rot_apply_extents(pose.rotation, shape->half_extents), vec_splat(shape->radius)));
    case SHAPE_HULL:
        if (hull_vertex_count(shape_hull(shape)) > FEW_VERTICES)
            return bounds_widen(bounds_transform(scaled_bounds(shape), pose), shape->radius);
        if (shape_is_scaled(shape))
            return bounds_by_support(shape, pose);
        return bounds_at(hull_bounds(shape_hull(shape), pose.rotation), pose.position, shape->radius);
    case SHAPE_PLANE:
        return plane_bounds(pose);
    default:
        return shape_is_convex(shape) ? bounds_by_support(shape, pose) : bounds_transform(scaled_bounds(shape), pose);
    }
}

static float hull_reach(const Shape *shape, Vec point) {
    const Hull *hull = shape_hull(shape);
    if (hull_vertex_count(hull) > FEW_VERTICES)
        return float_min(vec_length(vec_sub(point, vec_mul(hull->solid.centre, shape->scale))) -
                             hull->outer_radius * vec_least(vec_negate(shape->scale)),
                         vec_length(bounds_reach(scaled_bounds(shape), point)));
    float square = 0;
    for (uint32_t i = 0; i < hull_vertex_count(hull); ++i) {
        Vec arm = vec_sub(vec_mul(hull_vertices(hull)[i], shape->scale), point);
        square = float_max(square, vec_dot(arm, arm));
    }
    return float_sqrt(square);
}

static float reach_of_end(const Shape *shape, int end, Vec point) {
    Vec arm = vec_sub(point, end_centre(shape, end)), outward = bulging(shape, arm), rest = vec_sub(arm, outward);
    float across = vec_length(outward) + shape->end_radii[end];
    return float_sqrt(across * across + vec_dot(rest, rest));
}

float shape_reach(const Shape *shape, Vec point) {
    switch (shape->type) {
    case SHAPE_BALL:
        return vec_length(point);
    case SHAPE_CAPSULE:
        return vec_length(vec_add(vec_abs(point), on_y(shape->half_height)));
    case SHAPE_BOX:
        return vec_length(vec_add(vec_abs(point), shape->half_extents));
    case SHAPE_HULL:
        return hull_reach(shape, point);
    case SHAPE_TAPER:
    case SHAPE_DRUM:
        return float_max(reach_of_end(shape, 0, point), reach_of_end(shape, 1, point));
    case SHAPE_FACET:
        return points_reach(shape->corners, DIMENSION, point);
    case SHAPE_PLANE:
        return (float)MAX_SHAPE_SIZE;
    default:
        return vec_length(bounds_reach(scaled_bounds(shape), point));
    }
}

Solid shape_solid(const Shape *shape) {
    if (shape->type == SHAPE_PLANE)
        return (Solid){.inner_radius = (float)MAX_SHAPE_SIZE};
    return shape_is_convex(shape) ? convex_solid(shape) : shape_assembly(shape)->solid(shape);
}
