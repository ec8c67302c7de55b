// The areas, inertias and extents of convex shapes, and what geometry tells a caller.
#include "geometry/2d/faces.h"
#include "geometry/convex.h"

static Solid ball_solid(float radius) {
    return (Solid){.volume = PI * radius * radius, .inertia = inertia_of_ball(radius), .inner_radius = radius};
}

// A rectangle and two half discs, each of which has its centre 4 r / 3 pi beyond its flat side.
static Solid capsule_solid(float radius, float half_height) {
    float r = radius, h = half_height;
    float middle = 4 * r * h, ends = PI * r * r, area = middle + ends;
    float middle_moment = (r * r + h * h) / 3;
    float ends_moment = 0.5f * r * r + h * h + 8 / (3 * PI) * r * h;
    return (Solid){
        .volume = area, .inertia = middle / area * middle_moment + ends / area * ends_moment, .inner_radius = radius};
}

static Solid box_solid(Vec half_extents) {
    return (Solid){.volume = 4 * half_extents.x * half_extents.y,
                   .inertia = vec_dot(half_extents, half_extents) / 3,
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
    return hull->polygon.vertices[polygon_support(&hull->polygon, direction).index];
}

Bounds hull_bounds(const Hull *hull, Rot rotation) {
    Bounds bounds = {vec_splat(FLT_MAX), vec_splat(-FLT_MAX)};
    for (uint32_t i = 0; i < hull->polygon.count; ++i) {
        Vec turned = rot_apply(rotation, hull->polygon.vertices[i]);
        bounds = bounds_merge(bounds, (Bounds){turned, turned});
    }
    return bounds;
}

cn_status cn2_geometry_get_info_sized(const Geometry *geometry, cn2_geometry_info *info, size_t size) {
    if (!geometry || !info)
        return CN_INVALID_ARGUMENT;
    const Polygon *polygon = &((const Hull *)geometry)->polygon;
    cn2_geometry_info whole = {.type = geometry->type,
                               .hash = geometry->asset.hash,
                               .vertices = polygon->vertices,
                               .vertex_count = polygon->count,
                               .memory_bytes = geometry->asset.size};
    copy_sized(info, size, &whole, sizeof whole);
    return CN_OK;
}
