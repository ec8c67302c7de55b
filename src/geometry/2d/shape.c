// The 2D shape types: their names, areas and inertias, and what their geometry tells a caller.
#include "geometry/shape_parts.h"

_Static_assert(CN2_SHAPE_CIRCLE == (int)SHAPE_BALL && CN2_SHAPE_CAPSULE == (int)SHAPE_CAPSULE &&
                   CN2_SHAPE_BOX == (int)SHAPE_BOX && CN2_SHAPE_HULL == (int)SHAPE_HULL,
               "shared code relies on this numbering");

const char *const shape_type_names[] = {"circle", "capsule", "box", "hull", NULL};

const FieldTable shape_tables[] = {
    {"circle", ball_fields, COUNT_OF(ball_fields), sizeof(Shape)},
    {"capsule", capsule_fields, COUNT_OF(capsule_fields), sizeof(Shape)},
    {"box", box_fields, COUNT_OF(box_fields), sizeof(Shape)},
    {"hull", ball_fields, 0, sizeof(Shape)},
};
const uint32_t shape_type_count = COUNT_OF(shape_tables);

Solid ball_solid(float radius) {
    return (Solid){.volume = PI * radius * radius, .inertia = inertia_of_ball(radius), .inner_radius = radius};
}

// A rectangle and two half discs, each of which has its centre 4 r / 3 pi beyond its flat side.
Solid capsule_solid(float radius, float half_height) {
    float r = radius, h = half_height;
    float middle = 4 * r * h, ends = PI * r * r, area = middle + ends;
    float middle_moment = (r * r + h * h) / 3;
    float ends_moment = 0.5f * r * r + h * h + 8 / (3 * PI) * r * h;
    return (Solid){
        .volume = area, .inertia = middle / area * middle_moment + ends / area * ends_moment, .inner_radius = radius};
}

Solid box_solid(Vec half_extents) {
    return (Solid){.volume = 4 * half_extents.x * half_extents.y,
                   .inertia = vec_dot(half_extents, half_extents) / 3,
                   .inner_radius = vec_least(half_extents)};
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
