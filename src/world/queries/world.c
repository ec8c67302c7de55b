// The queries whose probe is a point, a ray or a shape.
#include "world/queries/input.h"

// Waking the workers costs about as much as a hundred rays.
enum { RAYS_PER_WORKER = 128, RAY_CHUNK = 32 };

cn_status CN(world_cast_ray)(const World *world, const Query *query, Ray ray, Hit *hits, uint32_t capacity,
                             uint32_t *count) {
    BEGIN_INQUIRY(world, query);
    CHECK(nested(inquiry_set_ray(&inquiry, &ray, &error), &error, "ray"));
    CHECK(inquiry_set_hits(&inquiry, hits, capacity, count, &error));
    return inquiry_answer(&inquiry, count);
}

typedef struct Volley {
    const Inquiry *inquiry;
    const Ray *rays;
    Hit *hits;
} Volley;

static void cast_some_rays(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    const Volley *volley = context;
    Inquiry inquiry = *volley->inquiry;
    inquiry.capacity = 1;
    for (uint32_t i = first; i < end; ++i) {
        (void)inquiry_set_ray(&inquiry, &volley->rays[i], NULL);
        inquiry.hits = &volley->hits[i];
        inquiry.count = 0;
        inquiry_run(&inquiry);
        if (inquiry.count == 0)
            memset(inquiry.hits, 0, sizeof(Hit));
    }
    if (inquiry.query->counts)
        *inquiry.query->counts = inquiry.counts;
}

cn_status CN(world_cast_rays)(const World *world, const Query *query, const Ray *rays, uint32_t ray_count, Hit *hits) {
    BEGIN_INQUIRY(world, query);
    CHECK(require_closest(&inquiry, &error));
    if (ray_count > 0) {
        REQUIRE(world, rays);
        REQUIRE(world, hits);
    }
    for (uint32_t i = 0; i < ray_count; ++i) {
        cn_status status = inquiry_set_ray(&inquiry, &rays[i], &error);
        if (status != CN_OK)
            error_nest(&error, "rays[%u]", i);
        CHECK(status);
    }
    Volley volley = {&inquiry, rays, hits};
    World *own = (World *)world;
    uint32_t size = uint_min(ray_count / RAYS_PER_WORKER, world->workers.count);
    if (size > 1 && !inquiry.query->accept && !inquiry.query->counts &&
        !atomic_flag_test_and_set_explicit(&own->workers_lock, memory_order_acquire)) {
        workers_for(&own->workers, size, ray_count, RAY_CHUNK, cast_some_rays, &volley);
        atomic_flag_clear_explicit(&own->workers_lock, memory_order_release);
    } else {
        cast_some_rays(&volley, 0, ray_count, 0);
    }
    return CN_OK;
}

cn_status CN(world_cast_shape)(const World *world, const Query *query, const ShapeDef *shape, Attitude rotation,
                               Ray ray, Hit *hits, uint32_t capacity, uint32_t *count) {
    BEGIN_INQUIRY(world, query);
    CHECK(inquiry_set_shape(&inquiry, shape, rotation, &error));
    CHECK(nested(inquiry_set_ray(&inquiry, &ray, &error), &error, "ray"));
    CHECK(inquiry_set_hits(&inquiry, hits, capacity, count, &error));
    return inquiry_answer(&inquiry, count);
}

cn_status CN(world_near_point)(const World *world, const Query *query, Pos point, float distance, Hit *hits,
                               uint32_t capacity, uint32_t *count) {
    BEGIN_INQUIRY(world, query);
    CHECK(inquiry_set_position(&inquiry, "point", point, &error));
    CHECK(inquiry_set_distance(&inquiry, distance, &error));
    CHECK(inquiry_set_hits(&inquiry, hits, capacity, count, &error));
    return inquiry_answer(&inquiry, count);
}

cn_status CN(world_near_shape)(const World *world, const Query *query, const ShapeDef *shape, Attitude rotation,
                               Pos position, float distance, Hit *hits, uint32_t capacity, uint32_t *count) {
    BEGIN_INQUIRY(world, query);
    CHECK(inquiry_set_shape(&inquiry, shape, rotation, &error));
    CHECK(inquiry_set_position(&inquiry, "position", position, &error));
    CHECK(inquiry_set_distance(&inquiry, distance, &error));
    CHECK(inquiry_set_hits(&inquiry, hits, capacity, count, &error));
    return inquiry_answer(&inquiry, count);
}

cn_status CN(world_overlap_point)(const World *world, const Query *query, Pos point, Hit *hits, uint32_t capacity,
                                  uint32_t *count) {
    return CN(world_near_point)(world, query, point, 0, hits, capacity, count);
}

cn_status CN(world_overlap_shape)(const World *world, const Query *query, const ShapeDef *shape, Attitude rotation,
                                  Pos position, Hit *hits, uint32_t capacity, uint32_t *count) {
    return CN(world_near_shape)(world, query, shape, rotation, position, 0, hits, capacity, count);
}

cn_status CN(world_overlap_bounds)(const World *world, const Query *query, Pos low, Pos high, Hit *hits,
                                   uint32_t capacity, uint32_t *count) {
    BEGIN_INQUIRY(world, query);
    CHECK(inquiry_set_bounds(&inquiry, low, high, &error));
    CHECK(inquiry_set_hits(&inquiry, hits, capacity, count, &error));
    return inquiry_answer(&inquiry, count);
}
