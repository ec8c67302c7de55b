// Helpers for the tests that make shapes and geometry.
#pragma once

#include "geometry/made.h"

#define TURN 6.283185307179586

#define assert_refusal(status, error, text)            \
    do {                                               \
        assert_int_equal(status, CN_INVALID_ARGUMENT); \
        assert_string_equal((error).message, text);    \
    } while (0)

static inline Vec random_vec(Random *random, double size) {
    float axes[DIMENSION];
    for (int axis = 0; axis < DIMENSION; ++axis)
        axes[axis] = (float)size * random_float(random, -1, 1);
    return vec_from_axes(axes);
}

static inline Vec random_direction(Random *random) {
    for (;;) {
        Vec v = random_vec(random, 1);
        if (vec_length(v) > 0.1f && vec_length(v) <= 1)
            return vec_scale(v, 1 / vec_length(v));
    }
}

static inline Transform random_pose(Random *random, double distance) {
    Vec position = random_vec(random, distance), a = random_direction(random), b = random_direction(random);
    return (Transform){position, rot_from_turn(spin_scale(vec_cross(a, b), 3))};
}

static inline void shuffle_points(Random *random, Vec *points, uint32_t count) {
    for (uint32_t i = count; i > 1; --i) {
        uint32_t other = random_below(random, i);
        Vec moved = points[i - 1];
        points[i - 1] = points[other];
        points[other] = moved;
    }
}

static inline void move_points(Transform pose, Vec *points, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        points[i] = transform_apply(pose, points[i]);
}

// The corners of the box [-1, 1] when `side` is 2, and a lattice that fills it when more. Returns their number.
static inline uint32_t lattice_points(Vec *points, uint32_t side) {
    uint32_t count = (uint32_t)pow(side, DIMENSION);
    for (uint32_t i = 0; i < count; ++i) {
        float axes[DIMENSION];
        for (uint32_t axis = 0, rest = i; axis < DIMENSION; ++axis, rest /= side)
            axes[axis] = (float)(2.0 * (rest % side) / (side - 1) - 1);
        points[i] = vec_from_axes(axes);
    }
    return count;
}

static inline Geometry *must_make_hull(const Vec *points, uint32_t count) {
    Geometry *hull;
    cn_error error;
    if (CN(hull_create)(points, count, NULL, &hull, &error) != CN_OK)
        fail_msg("%s", error.message);
    return hull;
}

static inline CN(geometry_info) info_of(const Geometry *geometry) {
    CN(geometry_info) info;
    assert_int_equal(CN(geometry_get_info)(geometry, &info), CN_OK);
    return info;
}

// Fails each of a maker's allocations in turn, and then lets it succeed.
static inline void starve(cn_status (*make)(const cn_allocator *allocator, Geometry **made, cn_error *error)) {
    for (uint64_t nth = 1;; ++nth) {
        Allocations allocations = {.fail_at = nth};
        cn_allocator allocator = counting_allocator(&allocations);
        Geometry *made;
        cn_error error;
        cn_status status = make(&allocator, &made, &error);
        if (!allocations.failed) {
            assert_int_equal(status, CN_OK);
            assert_int_equal(allocations.held_bytes, info_of(made).memory_bytes);
            CN(geometry_release)(made);
            assert_nothing_held(&allocations);
            return;
        }
        assert_int_equal(status, CN_OUT_OF_MEMORY);
        assert_int_equal(error.status, CN_OUT_OF_MEMORY);
        assert_null(made);
        assert_nothing_held(&allocations);
    }
}
