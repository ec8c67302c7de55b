// Checks what callers give to queries, and makes an inquiry of it. Errors go to `error`, and not yet to the world.
#pragma once

#include "world/queries/inquiry.h"

// Starts an inquiry whose probe is a still point. `whole` holds the query if the caller's is an older, smaller one.
cn_status inquiry_begin(Inquiry *inquiry, const World *world, const Query *query, Query *whole, cn_error *error)
    PER_DIMENSION(inquiry_begin);

cn_status inquiry_set_hits(Inquiry *inquiry, Hit *hits, uint32_t capacity, const uint32_t *count, cn_error *error)
    PER_DIMENSION(inquiry_set_hits);
cn_status inquiry_set_shape(Inquiry *inquiry, const ShapeDef *shape, Attitude rotation, cn_error *error)
    PER_DIMENSION(inquiry_set_shape);
cn_status inquiry_set_position(Inquiry *inquiry, const char *field, Pos position, cn_error *error)
    PER_DIMENSION(inquiry_set_position);
cn_status inquiry_set_bounds(Inquiry *inquiry, Pos low, Pos high, cn_error *error) PER_DIMENSION(inquiry_set_bounds);
cn_status inquiry_set_distance(Inquiry *inquiry, float distance, cn_error *error) PER_DIMENSION(inquiry_set_distance);
cn_status inquiry_set_path(Inquiry *inquiry, Vec direction, float distance, cn_error *error)
    PER_DIMENSION(inquiry_set_path);

// The field is named within the ray.
cn_status inquiry_set_ray(Inquiry *inquiry, const Ray *ray, cn_error *error) PER_DIMENSION(inquiry_set_ray);

cn_status find_body(const World *world, const char *field, BodyId id, uint32_t *index, cn_error *error)
    PER_DIMENSION(find_body);

static inline cn_status nested(cn_status status, cn_error *error, const char *holder) {
    if (status != CN_OK)
        error_nest(error, "%s", holder);
    return status;
}

static inline cn_status require_closest(const Inquiry *inquiry, cn_error *error) {
    return inquiry->find == CN_FIND_CLOSEST ? CN_OK
                                            : FAIL(error, CN_INVALID_ARGUMENT, "query.find",
                                                   "is %d; this call takes CN_FIND_CLOSEST", inquiry->find);
}

// As TRY, in a public function that has a `world` and an `error`.
#define CHECK(call)                            \
    do {                                       \
        cn_status checked = (call);            \
        if (checked != CN_OK) {                \
            world_record_error(world, &error); \
            return checked;                    \
        }                                      \
    } while (0)

// The first statements of a public query, which declare `inquiry` and `error`.
#define BEGIN_INQUIRY(world, query) \
    ENTER(world);                   \
    cn_error error;                 \
    Query whole;                    \
    Inquiry inquiry;                \
    CHECK(inquiry_begin(&inquiry, world, query, &whole, &error))

// The last.
static inline cn_status inquiry_answer(Inquiry *inquiry, uint32_t *count) {
    inquiry_run(inquiry);
    *count = inquiry->count;
    if (inquiry->query->counts)
        *inquiry->query->counts = inquiry->counts;
    return CN_OK;
}
