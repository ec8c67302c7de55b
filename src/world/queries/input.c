// Checks what callers give to queries. The usual input passes a quick test, and the field tables word the refusals.
#include "world/queries/input.h"

#include "geometry/3d/precise.h"

static const char *const find_names[] = {"closest", "any", "each_body", "each_collider", "each_part", NULL};

static const Field query_rows[] = {
    {FIELD(Query, find, 1, FIELD_ENUM, 1), .names = find_names},
    {WHOLE(Query, mask, 2, UINT32_MAX, 0, UINT32_MAX)},
};
static const FieldTable query_fields = FIELD_TABLE("query", query_rows, Query);

static const Field direction_field = {FLOATS(Ray, direction, 1)};
static const Field distance_field = {NUMBER(Ray, distance, 2, 0, 0, FLT_MAX), .flags = FIELD_UNBOUNDED};

void CN(query_defaults_sized)(Query *query, size_t size, cn_find find) {
    Query whole = {.find = find, .mask = UINT32_MAX};
    definition_export(&query_fields, &whole, query, size);
}

cn_status find_body(const World *world, const char *field, BodyId id, uint32_t *index, cn_error *error) {
    *index = id_index(id.value);
    return CN(body_exists)(world, id) ? CN_OK
                                      : FAIL(error, CN_STALE_ID, field, "names no body; it may have been removed");
}

cn_status inquiry_begin(Inquiry *inquiry, const World *world, const Query *query, Query *whole, cn_error *error) {
    if (!query)
        return FAIL(error, CN_INVALID_ARGUMENT, "query", "is NULL");
    if (query->size != sizeof *query || (uint32_t)query->find > CN_FIND_EACH_PART) {
        TRY(nested(definition_import(&query_fields, query, whole, error), error, "query"));
        query = whole;
    }
    if (query->excluded_body_count > 0 && !query->excluded_bodies)
        return FAIL(error, CN_INVALID_ARGUMENT, "query.excluded_bodies", "is NULL");

    // Member by member, since clearing the whole takes a tenth of a short ray's time.
    inquiry->world = world;
    inquiry->query = query;
    inquiry->find = query->find;
    inquiry->only_body = inquiry->own_body = inquiry->own_collider = NONE;
    inquiry->probe.shape = (Shape){.type = SHAPE_BALL};
    inquiry->probe.rotation = ROT_IDENTITY;
    inquiry->moves = false;
    inquiry->direction = vec_splat(0);
    inquiry->limit = inquiry->skin = inquiry->way = 0;
    inquiry->count = 0;
    inquiry->counts = (cn_query_counts){0};
    return query->only_body.value ? find_body(world, "query.only_body", query->only_body, &inquiry->only_body, error)
                                  : CN_OK;
}

cn_status inquiry_set_hits(Inquiry *inquiry, Hit *hits, uint32_t capacity, const uint32_t *count, cn_error *error) {
    if (!count || (!hits && capacity > 0))
        return FAIL(error, CN_INVALID_ARGUMENT, count ? "hits" : "count", "is NULL");
    inquiry->hits = hits;
    inquiry->capacity = inquiry->find == CN_FIND_CLOSEST ? uint_min(capacity, 1) : capacity;
    return CN_OK;
}

static bool is_plain_ball(const ShapeDef *shape) {
    return (int)shape->type == DEF_BALL && shape->radius >= MIN_SHAPE_SIZE && shape->radius <= MAX_SHAPE_SIZE &&
           vec_equal(shape->scale, vec_splat(1));
}

cn_status inquiry_set_shape(Inquiry *inquiry, const ShapeDef *shape, Attitude rotation, cn_error *error) {
    if (!shape)
        return FAIL(error, CN_INVALID_ARGUMENT, "shape", "is NULL");
    if (is_plain_ball(shape)) {
        inquiry->probe.shape.radius = shape->radius;
    } else {
        ShapeDef checked = *shape;
        TRY(nested(shape_check(&checked, error), error, "shape"));
        inquiry->probe.shape = shape_resolve(&checked);
    }
    if (!attitude_equal(rotation, pose_attitude(&(Pose){.rotation = ROT_IDENTITY}))) {
        TRY(body_check_value(BODY_ROTATION, "rotation", &rotation, error));
        inquiry->probe.rotation = rot_from_attitude(rotation);
    }
    return CN_OK;
}

cn_status inquiry_set_position(Inquiry *inquiry, const char *field, Pos position, cn_error *error) {
    bool is_in_range = true;
    for (int axis = 0; axis < DIMENSION; ++axis)
        is_in_range &= double_abs(((const double *)&position)[axis]) <= MAX_POSITION;
    inquiry->probe.position = position;
    return is_in_range ? CN_OK : body_check_value(BODY_POSITION, field, &inquiry->probe.position, error);
}

cn_status inquiry_set_bounds(Inquiry *inquiry, Pos low, Pos high, cn_error *error) {
    TRY(inquiry_set_position(inquiry, "high", high, error));
    TRY(inquiry_set_position(inquiry, "low", low, error));
    Vec half_extents = vec_scale(pos_sub(high, low), 0.5f);
    if (vec_least(half_extents) < 0)
        return FAIL(error, CN_INVALID_ARGUMENT, "high", "must not be below low on any axis");
    double *centre = (double *)&inquiry->probe.position;
    for (int axis = 0; axis < DIMENSION; ++axis)
        centre[axis] = 0.5 * (centre[axis] + ((const double *)&high)[axis]);
    inquiry->probe.shape = (Shape){.type = SHAPE_BOX, .half_extents = half_extents};
    return CN_OK;
}

cn_status inquiry_set_distance(Inquiry *inquiry, float distance, cn_error *error) {
    inquiry->limit = float_min(distance, MAX_QUERY_DISTANCE) + 0.0f;
    return distance >= 0 ? CN_OK : field_check(&distance_field, &distance, error);
}

cn_status inquiry_set_path(Inquiry *inquiry, Vec direction, float distance, cn_error *error) {
    double square = precise_square(precise_from(direction));
    if (!(square > 0 && square <= DBL_MAX)) {
        Vec checked = direction;
        TRY(field_check(&direction_field, &checked, error));
        return FAIL(error, CN_INVALID_ARGUMENT, "direction", "is zero; must have some length");
    }
    inquiry->moves = true;
    inquiry->direction = direction;
    // One that is as near to unit length as floats get is left alone, since the search must wait for it.
    if (double_abs(square - 1) > 2 * FLT_EPSILON)
        inquiry->direction = precise_round(precise_unit(precise_from(direction)));
    return inquiry_set_distance(inquiry, distance, error);
}

cn_status inquiry_set_ray(Inquiry *inquiry, const Ray *ray, cn_error *error) {
    TRY(inquiry_set_position(inquiry, "origin", ray->origin, error));
    return inquiry_set_path(inquiry, ray->direction, ray->distance, error);
}
