// The volumes, centres and inertias of convex shapes.
#include "geometry/3d/solid.h"

#include "geometry/convex.h"

static Solid ball_solid(float radius) {
    return (Solid){
        .volume = 4 * PI / 3 * radius * radius * radius, .inertia = inertia_of_ball(radius), .inner_radius = radius};
}

// A cylinder and two half balls, each of which has its centre 3 r / 8 beyond its flat side.
static Solid capsule_solid(float radius, float half_height) {
    float r = radius, h = half_height;
    float mean_length = 2 * h + 4.0f / 3 * r;
    float middle = 2 * h / mean_length, ends = 4.0f / 3 * r / mean_length;
    float along = middle * (0.5f * r * r) + ends * (0.4f * r * r);
    float across = middle * (0.25f * r * r + h * h / 3) + ends * (0.4f * r * r + h * h + 0.75f * r * h);
    return (Solid){.volume = PI * r * r * mean_length, .inertia = {across, along, across, 0, 0, 0}, .inner_radius = r};
}

static Solid box_solid(Vec half_extents) {
    Vec square = vec_mul(half_extents, half_extents);
    return (Solid){
        .volume = 8 * half_extents.x * half_extents.y * half_extents.z,
        .inertia = {(square.y + square.z) / 3, (square.x + square.z) / 3, (square.x + square.y) / 3, 0, 0, 0},
        .inner_radius = vec_least(half_extents)};
}

// Across x, the section is a rounded rectangle of area 4 b c + 4 (b + c) s + pi s^2. Beside the core s is the radius,
// and at t beyond it s^2 = r^2 - t^2. The m are the integrals of that area over t, times 1, t and t^2.
static Solid rounded_box_solid(Vec half_extents, double r) {
    double volume = 0, squares[3];
    for (int axis = 0; axis < 3; ++axis) {
        double a = vec_axis(half_extents, axis);
        double b = vec_axis(half_extents, (axis + 1) % 3), c = vec_axis(half_extents, (axis + 2) % 3);
        double core = 4 * b * c, sides = 4 * (b + c) * r, corners = PRECISE_PI * r * r, area = core + sides + corners;
        double m0 = r * (core + sides * PRECISE_PI / 4 + corners * 2 / 3);
        double m1 = r * r * (core / 2 + sides / 3 + corners / 4);
        double m2 = r * r * r * (core / 3 + sides * PRECISE_PI / 16 + corners * 2 / 15);
        volume = 2 * (area * a + m0);
        squares[axis] = 2 * (area * a * a * a / 3 + a * a * m0 + 2 * a * m1 + m2);
    }
    Solid solid =
        moments_solid((Moments){.volume = volume, .squares = {squares[0], squares[1], squares[2]}}, (Precise){0, 0, 0});
    solid.inner_radius = vec_least(half_extents) + (float)r;
    return solid;
}

// A triangle has the second moments of a twelfth of its mass at each corner, and the rest at its centre.
static Solid facet_solid(const Vec corners[3], float radius) {
    Solid solid = {.centre = vec_scale(vec_add(vec_add(corners[0], corners[1]), corners[2]), 1.0f / 3),
                   .inner_radius = radius};
    for (int i = 0; i < 3; ++i)
        solid.inertia =
            inertia_add(solid.inertia, inertia_scale(inertia_of_point(vec_sub(corners[i], solid.centre)), 1.0f / 12));
    return solid;
}

Solid convex_solid(const Shape *shape) {
    switch (shape->type) {
    case SHAPE_BALL:
        return ball_solid(shape->radius);
    case SHAPE_CAPSULE:
        return capsule_solid(shape->radius, shape->half_height);
    case SHAPE_BOX:
        return shape->radius > 0 ? rounded_box_solid(shape->half_extents, shape->radius)
                                 : box_solid(shape->half_extents);
    case SHAPE_HULL:
        return shape->radius > 0 || shape_is_scaled(shape) ? grown_hull_solid(shape) : shape_hull(shape)->solid;
    case SHAPE_FACET:
        return facet_solid(shape->corners, shape->radius);
    default:
        return revolved_solid(shape);
    }
}
