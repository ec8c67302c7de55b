// Settles most questions of overlap between a large simple shape and a smaller one, for a few dozen operations.
#pragma once

#include "geometry/probe/faces.h"

// A hull with more faces than this is quicker to probe.
enum { MOST_SOUNDED_FACES = 128 };

// Bounds on a point's distance from a shape, which is negative inside it.
typedef struct Sounding {
    float least, most;
    Vec normal; // All of the shape is at least `least` behind the point along this. It may be zero if `least` is not
                // positive.
} Sounding;

static inline bool shape_can_be_sounded(const Shape *shape) {
    return shape->type == SHAPE_HULL ? hull_face_count(shape_hull(shape)) <= MOST_SOUNDED_FACES
                                     : shape->type != SHAPE_FACET && !shape_has_parts(shape);
}

// A ball and a capsule are boxes with no width, and a taper lies between two capsules.
static inline Sounding sound_box(Vec half_extents, Vec point) {
    Vec away = vec_sub(point, vec_max(vec_negate(half_extents), vec_min(point, half_extents)));
    float square = vec_dot(away, away);
    if (square < FLT_MIN) {
        float depth = vec_least(vec_sub(half_extents, vec_abs(point)));
        return (Sounding){-depth, -depth, vec_splat(0)};
    }
    float distance = float_sqrt(square);
    return (Sounding){distance, distance, vec_scale(away, 1 / distance)};
}

// Inside, the nearest of a core's planes is its nearest surface. Outside, a plane gives only the lower bound.
static inline Sounding sound_plane(float height, Vec normal) {
    return (Sounding){height, height > 0 ? FLT_MAX : height, normal};
}

static inline Sounding sound_drum(const Shape *shape, Vec point) {
    Vec up = vec_unit(1), outward = vec_add_scaled(point, up, -point.y);
    float across = vec_length(outward), height = 2 * shape->half_height;
    float narrowing = shape->end_radii[0] - shape->end_radii[1];
    float per_slant = 1 / float_sqrt(height * height + narrowing * narrowing);
    float side = ((across - shape->end_radii[0]) * height + (point.y + shape->half_height) * narrowing) * per_slant;
    float cap = float_abs(point.y) - shape->half_height;
    if (cap >= side)
        return sound_plane(cap, vec_scale(up, point.y > 0 ? 1 : -1));
    outward = across > 1e-18f ? vec_scale(outward, 1 / across) : vec_unit(0);
    return sound_plane(side, vec_scale(vec_add_scaled(vec_scale(outward, height), up, narrowing), per_slant));
}

// The face is chosen before scaling, which shortens no distance by more than the least scale does.
static inline Sounding sound_hull(const Shape *shape, Vec point) {
    const Hull *hull = shape_hull(shape);
    float axes[DIMENSION], height = -FLT_MAX;
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = 1 / vec_axis(shape->scale, axis);
    Vec shrink = vec_from_axes(axes), unscaled = vec_mul(point, shrink);
    uint32_t highest = 0;
    for (uint32_t face = 0; face < hull_face_count(hull); ++face) {
        float above = vec_dot(hull_face_normal(hull, face), unscaled) - hull_face_offset(hull, face);
        highest = above > height ? face : highest;
        height = float_max(above, height);
    }
    Vec normal = vec_mul(hull_face_normal(hull, highest), shrink);
    float stretch = 1 / vec_length(normal);
    return (Sounding){height * stretch, height > 0 ? FLT_MAX : height * vec_least(shape->scale),
                      vec_scale(normal, stretch)};
}

ALWAYS_INLINE Sounding shape_sound(const Shape *shape, Vec point) {
    Sounding core;
    if (shape->type == SHAPE_PLANE) {
        core = (Sounding){point.y, point.y, vec_unit(1)};
    } else if (shape->type == SHAPE_HULL) {
        core = sound_hull(shape, point);
    } else if (shape->type == SHAPE_DRUM) {
        core = sound_drum(shape, point);
    } else {
        core = sound_box(vec_add_scaled(shape->half_extents, vec_unit(1), shape->half_height), point);
        core.least -= float_max(shape->end_radii[0], shape->end_radii[1]);
    }
    return (Sounding){core.least - shape->radius, core.most - shape->radius, core.normal};
}

typedef enum Glance { GLANCE_UNSURE, GLANCE_APART, GLANCE_OVERLAPS } Glance;

// Of anything that is within `radius` of the point that was sounded.
static inline Glance glance_at_ball(Sounding sounding, float radius) {
    return sounding.most <= -radius ? GLANCE_OVERLAPS : sounding.least > radius ? GLANCE_APART : GLANCE_UNSURE;
}

// Of any two shapes, with b at `pose` in a's frame. It is sure more often when a is the larger.
Glance glance_at_shapes(const Shape *a, const Shape *b, Transform pose) PER_DIMENSION(glance_at_shapes);
