// Keeps each collider's fat bounds round it, and in the tree that suits its body.
#pragma once

#include "world/step.h"

// After an edit has put a collider, or all of a body's, somewhere new: fits new bounds, and has the next step look at
// what is there. A disabled body's are left out of the trees.
void proxy_place(World *world, uint32_t collider, cn_wake wake) PER_DIMENSION(proxy_place);
void proxies_place(World *world, uint32_t body, cn_wake wake) PER_DIMENSION(proxies_place);

// Takes a collider out of its tree, and removes its pairs and touches.
void proxy_withdraw(World *world, uint32_t collider) PER_DIMENSION(proxy_withdraw);

// Removes those that its layer and mask no longer allow.
void proxy_refilter(World *world, uint32_t collider) PER_DIMENSION(proxy_refilter);

// Has the next step search round a collider and test its pairs, awake or not.
void proxy_request_search(World *world, uint32_t collider) PER_DIMENSION(proxy_request_search);
void proxy_cancel_search(World *world, uint32_t collider) PER_DIMENSION(proxy_cancel_search);

// Gives a collider new fat bounds, and requests a search.
void proxy_refit(World *world, uint32_t collider, Bounds fat) PER_DIMENSION(proxy_refit);
void proxy_change_tree(World *world, uint32_t collider, uint8_t tree) PER_DIMENSION(proxy_change_tree);

// Refits whichever of a body's bounds do not cover a travel, or that much time at the body's velocity.
void proxies_cover(World *world, uint32_t body, Velocity travel) PER_DIMENSION(proxies_cover);
void proxies_follow(World *world, uint32_t body, float seconds) PER_DIMENSION(proxies_follow);

// The part of proxies_follow that threads may share: renews the slack of awake bodies, and leaves any new bounds for
// follow_bodies to put in the trees.
void proxies_plan(Step *step, Motion *const *motions, uint32_t count) PER_DIMENSION(proxies_plan);

// Starts to fetch what fitting or colliding a collider reads, which may be NONE.
ALWAYS_INLINE void collider_prefetch(const World *world, uint32_t id) {
    if (id == NONE)
        return;
    prefetch(collider_read(world, id), offsetof(Collider, settings.one_way));
    __builtin_prefetch(proxy_read(world, id));
}

// Bounds about a position, as floats that hold them however far out it is.
static inline Bounds bounds_in_world(Bounds local, Pos position) {
    Vec at = pos_sub(position, (Pos){0}), rounding = vec_scale(vec_abs(at), 2 * FLT_EPSILON);
    return (Bounds){vec_add(at, vec_sub(local.low, rounding)), vec_add(at, vec_add(local.high, rounding))};
}

static inline bool proxies_see_each_other(const Proxy *a, const Proxy *b) {
    return a->body != b->body && (a->layer & b->mask) && (b->layer & a->mask);
}

static inline bool proxies_may_meet(const Proxy *a, const Proxy *b) {
    return (a->dynamic | b->dynamic) && !(a->sensor | b->sensor) && proxies_see_each_other(a, b);
}
