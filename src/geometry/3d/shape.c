// The volumes, inertias and extents of convex shapes, and what geometry tells a caller.
#include "base/lanes.h"
#include "geometry/3d/mesh.h"
#include "geometry/3d/touch/core.h"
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

Solid convex_solid(const Shape *shape) {
    switch (shape->type) {
    case SHAPE_BALL:
        return ball_solid(shape->radius);
    case SHAPE_CAPSULE:
        return capsule_solid(shape->radius, shape->half_height);
    case SHAPE_BOX:
        return box_solid(shape->half_extents);
    case SHAPE_HULL:
        return shape_hull(shape)->solid;
    default:
        return (Solid){0};
    }
}

Vec hull_support(const Hull *hull, Vec direction) {
    return hull->polytope.vertices[polytope_support(&hull->polytope, quad_from(direction), 0)];
}

// direction . vertex, for the vertices from `first` on.
ALWAYS_INLINE WFloat heights_along(const Polytope *polytope, uint32_t first, Vec direction) {
    return direction.x * w_load(polytope->x + first) + direction.y * w_load(polytope->y + first) +
           direction.z * w_load(polytope->z + first);
}

// Adding zero hides which of the two zeros the width would choose.
ALWAYS_INLINE float fold_lanes(WFloat wide, float (*choose)(float a, float b)) {
    float lanes[LANES];
    w_store(lanes, wide);
    float chosen = lanes[0];
#pragma GCC unroll 8
    for (int lane = 1; lane < LANES; ++lane)
        chosen = choose(chosen, lanes[lane]);
    return chosen + 0.0f;
}

Bounds hull_bounds(const Hull *hull, Rot rotation) {
    const Polytope *polytope = &hull->polytope;
    Basis rows = rot_to_basis(rot_invert(rotation));
    WFloat low_x = w_splat(FLT_MAX), low_y = low_x, low_z = low_x, high_x = -low_x, high_y = high_x, high_z = high_x;
    for (uint32_t i = 0; i < polytope->vertex_count; i += LANES) {
        WFloat x = heights_along(polytope, i, rows.x), y = heights_along(polytope, i, rows.y),
               z = heights_along(polytope, i, rows.z);
        low_x = w_min(low_x, x), low_y = w_min(low_y, y), low_z = w_min(low_z, z);
        high_x = w_max(high_x, x), high_y = w_max(high_y, y), high_z = w_max(high_z, z);
    }
    return (Bounds){{fold_lanes(low_x, float_min), fold_lanes(low_y, float_min), fold_lanes(low_z, float_min)},
                    {fold_lanes(high_x, float_max), fold_lanes(high_y, float_max), fold_lanes(high_z, float_max)}};
}

float polytope_height(const Polytope *polytope, Vec direction) {
    WFloat high = w_splat(-FLT_MAX);
    for (uint32_t i = 0; i < polytope->vertex_count; i += LANES)
        high = w_max(high, heights_along(polytope, i, direction));
    return fold_lanes(high, float_max);
}

cn_status cn3_geometry_get_info_sized(const Geometry *geometry, cn3_geometry_info *info, size_t size) {
    if (!geometry || !info)
        return CN_INVALID_ARGUMENT;
    cn3_geometry_info whole = {
        .type = geometry->type, .hash = geometry->asset.hash, .memory_bytes = geometry->asset.size};
    if (geometry->type == CN3_SHAPE_HULL) {
        const Hull *hull = (const Hull *)geometry;
        whole.vertices = hull->polytope.vertices;
        whole.vertex_count = hull->polytope.vertex_count;
        whole.triangles = hull->triangles;
        whole.triangle_count = hull->triangle_count;
    } else {
        const Mesh *mesh = (const Mesh *)geometry;
        whole.vertices = mesh->vertices;
        whole.vertex_count = mesh->vertex_count;
        whole.triangles = mesh->triangles;
        whole.triangle_count = mesh->triangle_count;
        whole.skipped_triangle_count = mesh->skipped_triangle_count;
    }
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}
