// What two surfaces come to where they meet.
#pragma once

#include "world/world.h"

typedef struct Blend {
    float friction, restitution, rolling_resistance;
    float rolling_radius; // The lesser of those that are round, or zero.
    bool responds;
    cn_material_id materials[2];
    Vec surface_velocities[2]; // Each in its collider's axes.
} Blend;

Blend blend_parts(const World *world, const Collider *a, const Collider *b, const uint32_t parts[2])
    PER_DIMENSION(blend_parts);

// `usual` is what an unset mode stands for. The world's own may be unset too, and then the average is taken.
static inline float combine(float a, float b, cn_combine mode_a, cn_combine mode_b, cn_combine usual) {
    uint32_t mode = uint_max(mode_a ? mode_a : usual, mode_b ? mode_b : usual);
    if (mode <= CN_COMBINE_MINIMUM)
        return mode == CN_COMBINE_MINIMUM ? float_min(a, b) : 0.5f * (a + b);
    return mode == CN_COMBINE_GEOMETRIC_MEAN ? float_sqrt(a * b) : mode == CN_COMBINE_PRODUCT ? a * b : float_max(a, b);
}

// Combines one value of two things that both have it and its mode as members.
#define COMBINE(world, a, b, value)                                             \
    combine((a)->value, (b)->value, (a)->value##_combine, (b)->value##_combine, \
            (world)->state->settings.value##_combine)

static inline bool blend_conveys(const Blend *blend) {
    return !vec_equal(blend->surface_velocities[0], vec_splat(0)) ||
           !vec_equal(blend->surface_velocities[1], vec_splat(0));
}

// How b's surface moves over a's while the two stand still, given the colliders' rotations.
static inline Vec blend_drift(const Blend *blend, Rot a, Rot b) {
    return vec_sub(rot_apply(b, blend->surface_velocities[1]), rot_apply(a, blend->surface_velocities[0]));
}
