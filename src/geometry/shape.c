// Checks, hashes and measures shapes.
#include "geometry/shape.h"

#include "base/hash.h"
#include "geometry/geometry.h"
#include "geometry/shape_parts.h"

#define SIZE_FIELD(member, save_tag, number_count, least)                                                   \
    {                                                                                                       \
        FIELD(Shape, member, save_tag, FIELD_FLOAT, number_count), .flags = FIELD_REQUIRED, .low = (least), \
                                                                   .high = MAX_SHAPE_SIZE                   \
    }

const Field ball_fields[] = {SIZE_FIELD(radius, 1, 1, MIN_SHAPE_SIZE)};
const Field capsule_fields[] = {SIZE_FIELD(radius, 1, 1, MIN_SHAPE_SIZE), SIZE_FIELD(half_height, 2, 1, 0)};
const Field box_fields[] = {SIZE_FIELD(half_extents, 3, DIMENSION, MIN_SHAPE_SIZE)};

const FieldTable *shape_fields(CN(shape_type) type) {
    return (uint32_t)type < shape_type_count ? &shape_tables[type] : NULL;
}

static cn_status check_geometry(const Shape *shape, cn_error *error) {
    const char *wanted = shape_type_names[shape->type];
    if (!shape->geometry)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "is NULL; must be a %s", wanted);
    if (shape->geometry->type != shape->type)
        return FAIL(error, CN_INVALID_ARGUMENT, "geometry", "is a %s; must be a %s",
                    shape_type_names[shape->geometry->type], wanted);
    return CN_OK;
}

cn_status shape_check(Shape *shape, cn_error *error) {
    const FieldTable *table = shape_fields(shape->type);
    if (!table)
        return FAIL(error, CN_INVALID_ARGUMENT, "type", "is %d, which is not a shape type", (int)shape->type);

    // Copied as bytes, so that the padding of a checked shape is zero too.
    Shape checked;
    memset(&checked, 0, sizeof checked);
    checked.type = shape->type;
    for (uint32_t i = 0; i < table->count; ++i) {
        const Field *field = &table->fields[i];
        memcpy((char *)&checked + field->offset, (const char *)shape + field->offset, field->count * sizeof(float));
    }
    TRY(fields_check(table, &checked, error));
    if ((int)shape->type >= SHAPE_HULL) {
        TRY(check_geometry(shape, error));
        checked.geometry = shape->geometry;
    }
    memcpy(shape, &checked, sizeof checked);
    return CN_OK;
}

uint64_t shape_hash(const Shape *shape, uint64_t hash) {
    hash = fields_hash(&shape_tables[shape->type], shape, ~(FieldSet)0, hash_word(hash, shape->type));
    return shape->geometry ? hash_word(hash, shape->geometry->asset.hash) : hash;
}

bool shape_is_convex(const Shape *shape) { return (int)shape->type <= SHAPE_HULL; }

static Vec capsule_tip(const Shape *capsule) {
    return vec_from_axes((const float[DIMENSION]){0, capsule->half_height});
}

static Bounds bounds_around(Vec centre, Vec half_extents) {
    return (Bounds){vec_sub(centre, half_extents), vec_add(centre, half_extents)};
}

Bounds shape_bounds(const Shape *shape, Transform pose) {
    switch ((int)shape->type) {
    case SHAPE_BALL:
        return bounds_around(pose.position, vec_splat(shape->radius));
    case SHAPE_CAPSULE: {
        Vec tip = vec_abs(rot_apply(pose.rotation, capsule_tip(shape)));
        return bounds_around(pose.position, vec_add(tip, vec_splat(shape->radius)));
    }
    case SHAPE_BOX:
        return bounds_around(pose.position, rot_apply_extents(pose.rotation, shape->half_extents));
    case SHAPE_HULL:
        if (hull_vertex_count(shape_hull(shape)) <= FEW_VERTICES) {
            Bounds turned = hull_bounds(shape_hull(shape), pose.rotation);
            return (Bounds){vec_add(turned.low, pose.position), vec_add(turned.high, pose.position)};
        }
        return bounds_transform(shape->geometry->bounds, pose);
    default:
        return bounds_transform(shape->geometry->bounds, pose);
    }
}

static float hull_reach(const Hull *hull, Vec point) {
    if (hull_vertex_count(hull) <= FEW_VERTICES)
        return points_reach(hull_vertices(hull), hull_vertex_count(hull), point);
    return float_min(vec_length(vec_sub(point, hull->solid.centre)) + hull->outer_radius,
                     vec_length(bounds_reach(hull->geometry.bounds, point)));
}

float shape_reach(const Shape *shape, Vec point) {
    switch ((int)shape->type) {
    case SHAPE_BALL:
        return vec_length(point);
    case SHAPE_CAPSULE:
        return vec_length(vec_add(vec_abs(point), capsule_tip(shape)));
    case SHAPE_BOX:
        return vec_length(vec_add(vec_abs(point), shape->half_extents));
    case SHAPE_HULL:
        return hull_reach(shape_hull(shape), point);
    default:
        return vec_length(bounds_reach(shape->geometry->bounds, point));
    }
}

Solid shape_solid(const Shape *shape) {
    switch ((int)shape->type) {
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
