// Seeded shapes and poses for property tests, in either dimension.
#pragma once

#include "geometry/convex.h"
#include "making.h"

static inline Vec scatter_vec(Random *random, float low, float high) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = random_float(random, low, high);
    return vec_from_axes(axes);
}

static inline Spin scatter_turn(Random *random, float greatest_angle) {
    Vec first = random_direction(random);
    Spin axis = vec_cross(first, random_direction(random));
    return spin_scale(axis, random_float(random, 0, greatest_angle) / float_max(spin_length(axis), 1e-9f));
}

static inline Rot scatter_rotation(Random *random) { return rot_from_turn(scatter_turn(random, PI)); }

// Drops z in 2D.
static inline Vec vec_of(float x, float y, float z) { return vec_from_axes((const float[]){x, y, z}); }
static inline Spin turn_about_z(float angle) { return vec_cross(vec_of(angle, 0, 0), vec_of(0, 1, 0)); }
static inline Transform pose_at(Vec position) { return (Transform){position, ROT_IDENTITY}; }

static inline Shape ball_of(float radius) { return (Shape){.type = SHAPE_BALL, .radius = radius}; }
static inline Shape box_of(Vec half) { return (Shape){.type = SHAPE_BOX, .half_extents = half}; }

// The caller releases its geometry.
static inline Shape hull_of(const Vec *points, uint32_t count) { return MADE(hull, must_make_hull(points, count)); }

// The hull of points on an ellipsoid that is not centred on the origin.
static inline Shape scatter_hull(Random *random, uint32_t point_count) {
    static Vec points[4096];
    Vec half = scatter_vec(random, 0.2f, 0.7f), centre = scatter_vec(random, -0.1f, 0.1f);
    for (uint32_t i = 0; i < point_count; ++i)
        points[i] = vec_add(centre, vec_mul(half, random_direction(random)));
    return hull_of(points, point_count);
}

// Any convex shape of about a metre. The caller releases its geometry.
static inline Shape scatter_shape(Random *random) {
    float radius = random_float(random, 0.05f, 0.5f);
    switch (random_below(random, 4)) {
    case SHAPE_BALL:
        return ball_of(radius);
    case SHAPE_CAPSULE:
        return MADE(capsule, radius, random_below(random, 8) ? random_float(random, 0, 0.7f) : 0);
    case SHAPE_BOX:
        return box_of(scatter_vec(random, 0.03f, 0.7f));
    default:
        return scatter_hull(random, 2 * DIMENSION + random_below(random, 12));
    }
}

#define assert_between(value, low, high)                                                 \
    do {                                                                                 \
        double found = (value), least = (low), most = (high);                            \
        if (!(found >= least && found <= most))                                          \
            fail_msg("%s is %.9g; must be in [%.9g, %.9g]", #value, found, least, most); \
    } while (0)
