// One shape of each convex type, how far each reaches, and what mechanics says a moving body has.
#pragma once

#include "support/worlds.h"

typedef enum Specimen { BALL, CAPSULE, BOX, HULL, SPECIMEN_COUNT } Specimen;

// Each fits in a ball of radius `size` about its origin, and holds one of a quarter of that. Release its geometry.
static inline ShapeDef make_specimen(Specimen specimen, float size) {
    if (specimen == BALL)
        return ball(size);
    if (specimen == CAPSULE)
        return CN(capsule)(0.4f * size, 0.6f * size);
    if (specimen == BOX)
        return block(0.45f * size, 0.75f * size);
    Random random = {7};
    Vec points[24];
    for (int i = 0; i < 24; ++i)
        points[i] = vec_scale(random_direction(&random), size * random_float(&random, 0.8f, 1));
    return CN(hull)(make_hull(points, 24));
}

// The distance from a turned shape's origin to its farthest point along a unit direction.
static inline float reach_along(ShapeDef shape, Attitude rotation, Vec direction) {
    Vec local = rot_unapply(rot_from_attitude(rotation), direction);
    if (!shape.geometry)
        return shape.radius + shape.half_height * fabsf(local.y) + vec_dot(shape.half_extents, vec_abs(local));
    CN(geometry_info) info;
    assert_int_equal(CN(geometry_get_info)(shape.geometry, &info), CN_OK);
    float reach = -INFINITY;
    for (uint32_t i = 0; i < info.vertex_count; ++i)
        reach = fmaxf(reach, vec_dot(info.vertices[i], local));
    return reach;
}

static inline double lowest_point(const World *world, BodyId body, ShapeDef shape) {
    return position_of(world, body).y - reach_along(shape, rotation_of(world, body), xy(0, -1));
}

static inline Vec momentum_of(const World *world, BodyId body) {
    return vec_scale(velocity_of(world, body), mass_of(world, body).mass);
}

// About the world's origin.
static inline Spin angular_momentum_of(const World *world, BodyId body) {
    BodyMass mass = mass_of(world, body);
    return spin_add(inertia_apply(mass.inertia, spin_of(world, body)),
                    vec_cross(pos_sub(mass.centre, at(0, 0)), momentum_of(world, body)));
}

static inline double kinetic_energy_of(const World *world, BodyId body) {
    BodyMass mass = mass_of(world, body);
    BodyState state = body_state_of(world, body);
    Spin momentum = inertia_apply(mass.inertia, state.angular_velocity);
    float spin_axes[SPIN_AXES], momentum_axes[SPIN_AXES];
    memcpy(spin_axes, &state.angular_velocity, sizeof spin_axes);
    memcpy(momentum_axes, &momentum, sizeof momentum_axes);
    double twice = mass.mass * vec_dot(state.linear_velocity, state.linear_velocity);
    for (int axis = 0; axis < SPIN_AXES; ++axis)
        twice += (double)spin_axes[axis] * momentum_axes[axis];
    return twice / 2;
}

// Under the default gravity, from y = 0.
static inline double energy_of(const World *world, BodyId body) {
    BodyMass mass = mass_of(world, body);
    return kinetic_energy_of(world, body) + mass.mass * GRAVITY * mass.centre.y;
}
