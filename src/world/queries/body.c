// The queries whose probe is a body or a collider of the world.
#include "world/bodies/scale.h"
#include "world/edits/transaction.h"
#include "world/queries/input.h"

// A direction's own rounding would sink an endless sweep into any slope, so sliding is judged over this much of it.
#define LONGEST_SLIDE 1000.0f

static cn_status set_sweep(Inquiry *inquiry, BodyId id, Vec direction, float distance, cn_error *error) {
    TRY(find_body(inquiry->world, "id", id, &inquiry->own_body, error));
    TRY(inquiry_set_path(inquiry, direction, distance, error));
    inquiry->skin = float_max(
        2 * slop_at(inquiry->world, bodies_scale(inquiry->world, inquiry->own_body, inquiry->own_body)), FLT_MIN);
    inquiry->way = float_min(distance, LONGEST_SLIDE);
    return CN_OK;
}

cn_status CN(body_sweep)(const World *world, const Query *query, BodyId id, Vec direction, float distance, Hit *hits,
                         uint32_t capacity, uint32_t *count) {
    BEGIN_INQUIRY(world, query);
    CHECK(set_sweep(&inquiry, id, direction, distance, &error));
    CHECK(inquiry_set_hits(&inquiry, hits, capacity, count, &error));
    return inquiry_answer(&inquiry, count);
}

// Gives the closest hit or a miss, and where that leaves the body.
static cn_status plan_move(const World *world, const Query *query, BodyId id, Vec direction, float distance, Hit *hit,
                           Pos *position) {
    BEGIN_INQUIRY(world, query);
    uint32_t count = 0;
    CHECK(require_closest(&inquiry, &error));
    CHECK(set_sweep(&inquiry, id, direction, distance, &error));
    TRY(inquiry_set_hits(&inquiry, hit, 1, &count, NULL));
    memset(hit, 0, sizeof *hit);
    TRY(inquiry_answer(&inquiry, &count));
    *position = pos_along(motion_read(world, inquiry.own_body)->position, inquiry.direction, inquiry.limit);
    return CN_OK;
}

cn_status CN(body_move_and_collide)(World *world, const Query *query, BodyId id, Vec direction, float distance,
                                    cn_wake wake, Hit *hit) {
    ENTER(world);
    Hit found;
    Pos position;
    cn_status status = plan_move(world, query, id, direction, distance, &found, &position);
    if (status != CN_OK) {
        transaction_fail(world);
        return status;
    }
    TRY(CN(body_teleport)(world, id, position, pose_attitude(&motion_read(world, id_index(id.value))->pose), wake));
    if (hit)
        memcpy(hit, &found, sizeof found);
    return CN_OK;
}

// Tests one collider, or without it all the body's but its sensors, within a range that grows until it reaches one.
static void find_closest(Inquiry *inquiry, uint32_t body, uint32_t collider, Hit *hit) {
    memset(hit, 0, sizeof *hit);
    inquiry->hits = hit;
    inquiry->capacity = 1;
    for (float range = 0; inquiry->count == 0 && range < MAX_QUERY_DISTANCE;) {
        inquiry->limit = range = float_max(next_range(range, MAX_QUERY_DISTANCE), FIRST_RANGE);
        FOR_EACH_COLLIDER(other, inquiry->world, body) {
            if (collider == NONE ? !proxy_read(inquiry->world, other)->sensor : other == collider)
                inquiry_test(inquiry, other);
        }
    }
}

static const Query closest = {.size = sizeof(Query), .find = CN_FIND_CLOSEST};

cn_status CN(body_closest)(const World *world, BodyId id, BodyId other, Hit *hit) {
    BEGIN_INQUIRY(world, &closest);
    uint32_t target;
    CHECK(find_body(world, "id", id, &inquiry.own_body, &error));
    CHECK(find_body(world, "other", other, &target, &error));
    REQUIRE(world, hit);
    find_closest(&inquiry, target, NONE, hit);
    return CN_OK;
}

cn_status CN(collider_closest)(const World *world, ColliderId id, ColliderId other, Hit *hit) {
    BEGIN_INQUIRY(world, &closest);
    if (!CN(collider_exists)(world, id) || !CN(collider_exists)(world, other))
        return REFUSE(world, CN_STALE_ID, CN(collider_exists)(world, id) ? "other" : "id",
                      "names no collider; it may have been removed");
    REQUIRE(world, hit);
    inquiry.own_collider = id_index(id.value);
    inquiry.own_body = proxy_read(world, inquiry.own_collider)->body;
    find_closest(&inquiry, proxy_read(world, id_index(other.value))->body, id_index(other.value), hit);
    return CN_OK;
}
