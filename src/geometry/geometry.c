// The life of shared geometry, and the handling of the points that it is made from.
#include "geometry/geometry.h"

#include "base/hash.h"

#include <stdio.h>

Geometry *geometry_create(const Memory *memory, CN(shape_type) type, size_t size) {
    Geometry *geometry = (Geometry *)asset_create(memory, size);
    if (geometry)
        geometry->type = type;
    return geometry;
}

void CN(geometry_retain)(const Geometry *geometry) {
    if (geometry)
        asset_retain(&geometry->asset);
}

void CN(geometry_release)(const Geometry *geometry) {
    if (geometry)
        asset_release(&geometry->asset);
}

cn_status check_count(const char *field, uint32_t count, uint32_t least, uint32_t most, cn_error *error) {
    if (count < least || count > most)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is %u; must be in [%u, %u]", count, least, most);
    return CN_OK;
}

static cn_status refuse_coordinate(const char *field, uint32_t index, float value, cn_error *error) {
    char element[64];
    (void)snprintf(element, sizeof element, "%s[%u]", field, index);
    if (!float_is_finite(value))
        return FAIL(error, CN_INVALID_ARGUMENT, element, "is not finite");
    return FAIL(error, CN_INVALID_ARGUMENT, element, "has a coordinate of %.8g; must be in [%.8g, %.8g]", value,
                -MAX_SHAPE_SIZE, MAX_SHAPE_SIZE);
}

cn_status check_points(const char *field, const Vec *points, uint32_t count, cn_error *error) {
    if (!points)
        return FAIL(error, CN_INVALID_ARGUMENT, field, "is NULL");
    for (uint32_t i = 0; i < count; ++i)
        for (int axis = 0; axis < DIMENSION; ++axis)
            if (!(float_abs(vec_axis(points[i], axis)) <= MAX_SHAPE_SIZE))
                return refuse_coordinate(field, i, vec_axis(points[i], axis), error);
    return CN_OK;
}

void points_copy(Vec *target, const Vec *source, uint32_t count) {
    for (uint32_t i = 0; i < count; ++i)
        target[i] = vec_add(source[i], vec_splat(0));
}

Bounds points_bounds(const Vec *points, uint32_t count) {
    Bounds bounds = {points[0], points[0]};
    for (uint32_t i = 1; i < count; ++i)
        bounds = bounds_merge(bounds, (Bounds){points[i], points[i]});
    return bounds;
}

uint64_t points_hash(const Vec *points, uint32_t count, uint64_t hash) {
    return hash_floats(hash_word(hash, count), points, (size_t)count * DIMENSION);
}

float points_reach(const Vec *points, uint32_t count, Vec from) {
    float square = 0;
    for (uint32_t i = 0; i < count; ++i) {
        Vec arm = vec_sub(points[i], from);
        square = float_max(square, vec_dot(arm, arm));
    }
    return float_sqrt(square);
}
