// Fat bounds. They cover the coming step's motion, and some more so that most steps leave them alone.
#include "world/pairs/proxy.h"

#include "world/bodies/notes.h"
#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/events/touch.h"
#include "world/pairs/pair.h"

// Beyond what it needs, a moving collider gets this part of its inner radius on all sides, and this many more steps.
#define SPARE_SIZE 0.2f
#define SPARE_STEPS 3.0f

typedef struct Fit {
    Bounds tight;  // With the margin, if it moves.
    Bounds needed; // Swept along the travel, which is as far as contacts look ahead.
    Bounds roomy;
    float spare;
    float slack_share; // Of the room that is left round `tight`.
} Fit;

typedef struct Refit {
    Bounds fat;
    uint32_t collider;
} Refit;

ALWAYS_INLINE Fit fit(const World *world, const Motion *motion, uint32_t id, Velocity travel) {
    const Collider *collider = collider_read(world, id);
    Shape room;
    const Shape *shape = collider_lend_shape(world, collider, &room);
    Bounds tight = bounds_in_world(shape_bounds(shape, collider_pose_in_world(collider, motion)), motion->position);
    if (motion->kind == CN_STATIC)
        return (Fit){tight, tight, tight, 0, 1};

    float margin = margin_at(world, motions_scale(motion, motion));
    float swing = float_min(spin_length(travel.angular), 0.25f) * collider->reach;
    // A turn spends slack by the body's reach, but tips a plane's bounds by their whole extent.
    Fit result = {.slack_share = shape->type == SHAPE_PLANE ? collider->reach / PLANE_EXTENT : 1,
                  .tight = bounds_widen(tight, margin),
                  .spare = float_max(SPARE_SIZE * collider->inner_radius, margin)};
    float distance = vec_length(travel.linear), most_ahead = 2 * (collider->inner_radius + margin);
    float steps_ahead = SPARE_STEPS * distance > most_ahead ? most_ahead / distance : SPARE_STEPS;
    result.needed = bounds_sweep(result.tight, travel.linear);
    result.roomy =
        bounds_widen(bounds_sweep(result.needed, vec_scale(travel.linear, steps_ahead)), result.spare + swing);
    return result;
}

// Bounds that were stretched for a speed which the body has lost would hold idle pairs for ever.
static bool suits(Bounds fat, const Fit *fit) {
    Vec surplus = vec_sub(vec_sub(fat.high, fat.low), vec_sub(fit->roomy.high, fit->roomy.low));
    return bounds_room(fat, fit->needed) >= 0 && vec_least(vec_negate(surplus)) >= -4 * fit->spare;
}

static Velocity travel_in(const World *world, const Motion *motion, float seconds) {
    float speed = vec_length(motion->velocity.linear), limit = world->state->settings.max_linear_speed;
    return (Velocity){vec_scale(motion->velocity.linear, speed > limit ? seconds * limit / speed : seconds),
                      spin_scale(motion->velocity.angular, seconds)};
}

void proxy_request_search(World *world, uint32_t collider) {
    if (proxy_read(world, collider)->search != NONE)
        return;
    proxy_write(world, collider)->search = world->searches.count;
    *(uint32_t *)table_push(&world->searches) = collider;
}

void proxy_cancel_search(World *world, uint32_t collider) {
    uint32_t row = proxy_read(world, collider)->search;
    if (row == NONE)
        return;
    uint32_t last = *(const uint32_t *)table_read(&world->searches, --world->searches.count);
    *(uint32_t *)table_write(&world->searches, row) = last;
    proxy_write(world, last)->search = row;
    proxy_write(world, collider)->search = NONE;
}

void proxy_change_tree(World *world, uint32_t collider, uint8_t tree) {
    Proxy *proxy = proxy_write(world, collider);
    if (proxy->tree != NO_TREE)
        forest_remove(&world->forest, &world->state->trees[proxy->tree], collider);
    if (tree != NO_TREE)
        forest_insert(&world->forest, &world->state->trees[tree], collider, proxy->fat);
    proxy->tree = tree;
}

void proxy_refit(World *world, uint32_t collider, Bounds fat) {
    Proxy *proxy = proxy_write(world, collider);
    proxy->fat = fat;
    if (proxy->tree != NO_TREE)
        forest_move(&world->forest, &world->state->trees[proxy->tree], collider, fat);
    proxy_request_search(world, collider);
}

void proxy_place(World *world, uint32_t collider, cn_wake wake) {
    uint32_t body = proxy_read(world, collider)->body;
    Motion *motion = motion_write(world, body);
    if (!motion->enabled)
        return;
    proxy_refit(world, collider,
                fit(world, motion, collider, travel_in(world, motion, world_tick_seconds(world))).roomy);
    motion->watch.slack = 0;
    Proxy *proxy = proxy_write(world, collider);
    proxy->dynamic = motion->kind == CN_DYNAMIC;
    proxy->disturbs |= wake == CN_WAKE;
    if (proxy->tree == NO_TREE)
        proxy_change_tree(world, collider,
                          proxy->sensor                ? SENSOR_TREE
                          : motion->kind == CN_STATIC  ? STATIC_TREE
                          : body_is_awake(world, body) ? AWAKE_TREE
                                                       : SLEEPING_TREE);
}

void proxies_place(World *world, uint32_t body, cn_wake wake) {
    FOR_EACH_COLLIDER(collider, world, body) { proxy_place(world, collider, wake); }
}

void proxy_withdraw(World *world, uint32_t collider) {
    while (proxy_read(world, collider)->first_end != NONE)
        pair_destroy(world, proxy_read(world, collider)->first_end / 2);
    while (proxy_read(world, collider)->first_touch != NONE)
        touch_end(world, proxy_read(world, collider)->first_touch / 2, false);
    proxy_cancel_search(world, collider);
    proxy_change_tree(world, collider, NO_TREE);
    proxy_write(world, collider)->disturbs = false;
}

void proxy_refilter(World *world, uint32_t collider) {
    for (uint32_t end = proxy_read(world, collider)->first_end, next; end != NONE; end = next) {
        const Pair *pair = pair_read(world, end / 2);
        next = pair_next_end(world, end);
        if (!proxies_may_meet(proxy_read(world, pair->collider_a), proxy_read(world, pair->collider_b)))
            pair_destroy(world, end / 2);
    }
    for (uint32_t end = proxy_read(world, collider)->first_touch, next; end != NONE; end = next) {
        const Touch *touch = touch_read(world, end / 2);
        next = touch->next[end % 2];
        if (!proxies_see_each_other(proxy_read(world, touch->colliders[0]), proxy_read(world, touch->colliders[1])))
            touch_end(world, end / 2, false);
    }
}

void proxies_cover(World *world, uint32_t body, Velocity travel) {
    Motion *motion = motion_write(world, body);
    if (motion->kind == CN_STATIC || !motion->enabled)
        return;
    motion->watch.slack = FLT_MAX;
    FOR_EACH_COLLIDER(collider, world, body) {
        Fit wanted = fit(world, motion, collider, travel);
        if (!suits(proxy_read(world, collider)->fat, &wanted))
            proxy_refit(world, collider, wanted.roomy);
        motion->watch.slack = float_min(
            motion->watch.slack, wanted.slack_share * bounds_room(proxy_read(world, collider)->fat, wanted.tight));
    }
}

void proxies_follow(World *world, uint32_t body, float seconds) {
    proxies_cover(world, body, travel_in(world, motion_read(world, body), seconds));
}

cn_status reserve_refits(Step *step) {
    return world_reserve_scratch(step->world, SCRATCH_REFITS, pool_size(&step->world->colliders), sizeof(Refit));
}

static void hand_in(Step *step, const Refit *refits, uint32_t count) {
    if (count > 0)
        memcpy((Refit *)step->world->scratch[SCRATCH_REFITS].data +
                   atomic_fetch_add_explicit(&step->refit_count, count, memory_order_relaxed),
               refits, count * sizeof *refits);
}

// Each body leads to a collider and that to a proxy, all far off in memory. Following every body's links a step at a
// time lets the waits overlap.
void proxies_plan(Step *step, Motion *const *motions, uint32_t count) {
    const World *world = step->world;
    Refit refits[32];
    uint32_t refit_count = 0;
    for (uint32_t i = 0; step->prefetches && i < count; ++i)
        collider_prefetch(world, body_read(world, motions[i]->id)->first_collider);
    for (uint32_t i = 0; i < count; ++i) {
        Velocity travel = travel_in(world, motions[i], world_tick_seconds(world));
        float slack = FLT_MAX;
        FOR_EACH_COLLIDER(collider, world, motions[i]->id) {
            Fit wanted = fit(world, motions[i], collider, travel);
            Bounds fat = proxy_read(world, collider)->fat;
            if (!suits(fat, &wanted))
                refits[refit_count++] = (Refit){fat = wanted.roomy, collider};
            slack = float_min(slack, wanted.slack_share * bounds_room(fat, wanted.tight));
            if (refit_count == COUNT_OF(refits)) {
                hand_in(step, refits, refit_count);
                refit_count = 0;
            }
        }
        motions[i]->watch.slack = slack;
    }
    hand_in(step, refits, refit_count);
}

// A body that has been put at its target since the plan was made needs a new one.
void follow_bodies(Step *step) {
    enum { AHEAD = 4 };
    World *world = step->world;
    const Refit *refit = world->scratch[SCRATCH_REFITS].data, *end = refit + step->refit_count;
    for (; refit < end; ++refit) {
        if (step->prefetches && end - refit > 2 * (ptrdiff_t)AHEAD) {
            __builtin_prefetch(proxy_read(world, refit[2 * (ptrdiff_t)AHEAD].collider));
            forest_prefetch(&world->forest, refit[AHEAD].collider);
        }
        uint32_t body = proxy_read(world, refit->collider)->body;
        if (world->notes.count > 0 && note_has(world, body, NOTE_ARRIVED))
            proxies_follow(world, body, world_tick_seconds(world));
        else
            proxy_refit(world, refit->collider, refit->fat);
    }
}
