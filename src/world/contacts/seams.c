// Shows each patch the neighbours that the other collider would meet, first on a's side and then on b's.
#include "world/contacts/seams.h"

#include "geometry/seam.h"
#include "world/colliders/adjoiners.h"
#include "world/contacts/gate.h"
#include "world/joints/links.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"

// One side of a mending. Its collider is the a of the seam's approach.
typedef struct Side {
    const Mending *mending;
    uint32_t own, other;
    Seam seam;
    const Adjoiner *adjoiner;
} Side;

static bool is_met(void *context, uint32_t collider) {
    const Side *side = context;
    const World *world = side->mending->world;
    const Proxy *proxy = proxy_read(world, collider), *other = proxy_read(world, side->other);
    return proxies_may_meet(proxy, other) && !joints_keep_apart(world, proxy->body, other->body);
}

// A one-way collider is a neighbour only to what it is holding up.
static Cover cover_of(void *context, const Patch *patch, float tolerance) {
    const Side *side = context;
    const World *world = side->mending->world;
    const Adjoiner *adjoiner = side->adjoiner;
    const Collider *collider = collider_read(world, adjoiner->collider), *other = collider_read(world, side->other);
    if (collider->is_plain && other->is_plain)
        return COVER_SOLID;
    Rot rotation = rot_mul(rot_invert(adjoiner->pose.rotation), side->seam.approach->pose.rotation);
    Gate gate = gate_between(world, adjoiner->collider, side->other, rotation);
    uint32_t id = map_find(&world->pairs_by_colliders, pair_map_key(adjoiner->collider, side->other));
    const Pair *pair = id != NONE ? pair_read(world, id) : NULL;
    gate.depth = pair && pair->passing ? tolerance : FLT_MAX;
    Patch local = *patch;
    local.normal = rot_unapply(adjoiner->pose.rotation, patch->normal);
    if (gate_judge(world, &gate, &local, &(Blend){0}) != CN_RESPONDS)
        return COVER_NONE;
    return gate_is_one_way_at(world, &gate, patch->parts) ? COVER_FRAIL : COVER_SOLID;
}

static void meet_adjoiner(void *context, const Adjoiner *adjoiner) {
    Side *side = context;
    side->adjoiner = adjoiner;
    const Shape *shape = adjoiner->collider == side->own ? side->seam.approach->a : &adjoiner->shape;
    seam_meet(&side->seam, shape, adjoiner->pose, vec_scale(adjoiner->drift, side->mending->seconds), cover_of, side);
}

static bool mend_once(const Mending *mending, int index, const Approach *approach, bool was_turned, Patch *patch) {
    Side side;
    if (!seam_open(&side.seam, approach, patch))
        return false;
    side.mending = mending;
    side.own = mending->colliders[index];
    side.other = mending->colliders[!index];
    if (shape_has_parts(approach->a))
        meet_adjoiner(&side, &(Adjoiner){.collider = side.own, .pose.rotation = ROT_IDENTITY});
    visit_adjoiners(mending->world, side.own, side.seam.bounds,
                    &(Adjoiners){is_met, meet_adjoiner, &side, mending->is_in_flight});
    if (index == 1)
        seam_defer(&side.seam, was_turned);
    return seam_close(&side.seam, !mending->is_in_flight, patch);
}

static bool mend_side(const Mending *mending, int index, const Approach *approach, bool was_turned, Patch *patch) {
    int rounds = 0;
    while (rounds < SEAM_ROUNDS && patch->point_count > 0 && mend_once(mending, index, approach, was_turned, patch))
        ++rounds;
    return rounds > 0;
}

static bool mend_side_b(const Mending *mending, bool was_turned, Patch *patch) {
    Approach exchanged = approach_exchanged(mending->approach);
    Patch seen = *patch;
    patch_exchange(&seen, exchanged.pose);
    if (!mend_side(mending, 1, &exchanged, was_turned, &seen))
        return false;
    patch_exchange(&seen, mending->approach->pose);
    *patch = seen;
    return true;
}

static bool has_seams(const Mending *mending, int side) {
    uint32_t collider = mending->colliders[side];
    return may_have_seams(collider_read(mending->world, collider), proxy_read(mending->world, collider)->dynamic);
}

static bool mend(void *context, Patch *patch) {
    Mending *mending = context;
    bool has_mended = has_seams(mending, 0) && mend_side(mending, 0, mending->approach, false, patch);
    has_mended |= patch->point_count > 0 && has_seams(mending, 1) && mend_side_b(mending, has_mended, patch);
    mending->has_mended |= has_mended;
    return has_mended;
}

uint32_t collide_with_seams(Mending *mending, TouchCache *cache, Patch *patches, float *clearance) {
    return collide_mended(mending->approach, &(Mender){mend, mending, false}, cache, patches, clearance);
}

bool mend_patch(Mending *mending, Patch *patch) { return mend(mending, patch); }
