// Sweeps a flight against its neighbours. Each gets the whole of it, since a limit from another would make the result
// depend on a tree's order.
#include "world/sweeps/lookout.h"

#include "world/colliders/collider.h"
#include "world/contacts/gate.h"
#include "world/joints/links.h"
#include "world/pairs/proxy.h"

static size_t lay_out(uint8_t *base, uint32_t count, TreeItem **items, TreeNode **nodes) {
    Carver carver = {base, 0};
    *items = carve(&carver, count, sizeof(TreeItem));
    *nodes = carve(&carver, tree_node_count(count), sizeof(TreeNode));
    return carver_size(&carver);
}

cn_status lookouts_reserve(World *world) {
    return world_reserve_scratch(world, SCRATCH_FLIGHT_TREE,
                                 lay_out(NULL, world->bodies.count, &(TreeItem *){0}, &(TreeNode *){0}), 1);
}

Airspace airspace_build(Step *step) {
    const World *world = step->world;
    TreeItem *items;
    TreeNode *nodes;
    uint32_t count = 0;
    lay_out(world->scratch[SCRATCH_FLIGHT_TREE].data, step->flight_count, &items, &nodes);
    for (uint32_t row = 0; row < step->flight_count; ++row) {
        Bounds bounds = bounds_empty();
        FOR_EACH_COLLIDER(collider, world, flight_row(step, row)->body) {
            bounds = bounds_merge(bounds, course_bounds(step, flight_row(step, row), collider, 0));
        }
        if (bounds_overlap(bounds, bounds))
            items[count++] = (TreeItem){bounds, row};
    }
    return (Airspace){nodes, count > 0 ? tree_build(items, count, nodes, NULL) : NONE, NONE};
}

static PairKey key_of(const World *world, const Impact *impact) {
    const uint32_t *colliders = impact->colliders;
    return (PairKey){
        {body_key(world, proxy_read(world, colliders[0])->body), body_key(world, proxy_read(world, colliders[1])->body),
         collider_read(world, colliders[0])->settings.key, collider_read(world, colliders[1])->settings.key}};
}

bool impact_before(const World *world, const Impact *first, const Impact *second) {
    if (first->time != second->time || first->time == NEVER)
        return first->time < second->time;
    PairKey a = key_of(world, first), b = key_of(world, second);
    return pair_key_compare(&a, &b) < 0;
}

// An impact comes from outside, so no depth bars a one-way collider but that of a body that was passing it already.
uint32_t solid_patches(const World *world, const Meeting *meeting, Patch *patches, Blend *blends) {
    const uint32_t *colliders = meeting->colliders;
    uint32_t pair = map_find(&world->pairs_by_colliders, pair_map_key(colliders[0], colliders[1]));
    Gate gate = gate_between(world, colliders[0], colliders[1], meeting->pose.rotation);
    gate.depth = pair != NONE && pair_read(world, pair)->passing ? world->state->settings.slop : FLT_MAX;
    uint32_t count = meeting_collide(world, meeting, vec_splat(0), patches), kept = 0;
    for (uint32_t i = 0; i < count; ++i)
        if (patch_separation(&patches[i]) <= world->state->settings.slop &&
            gate_judge(world, &gate, &patches[i], &blends[kept]) == CN_RESPONDS)
            patches[kept++] = patches[i];
    return kept;
}

// Where no patch is found the sweep has the last word, unless a collider lets some things by.
static bool lets_by(const Crossing *crossing, const Impact *impact) {
    const World *world = crossing->step->world;
    const Collider *a = collider_read(world, crossing->colliders[0]), *b = collider_read(world, crossing->colliders[1]);
    if (!a->settings.one_way && !b->settings.one_way && (world->rules.count == 0 || (a->is_plain && b->is_plain)))
        return false;
    Meeting meeting = crossing_at(crossing, impact->time, NULL);
    Patch patches[MAX_PATCHES];
    Blend blends[MAX_PATCHES];
    return solid_patches(world, &meeting, patches, blends) == 0;
}

typedef struct Lookout {
    const Step *step;
    Flight *flight;
    uint32_t collider;
    Bounds bounds;
    float from;
    bool ccd;
} Lookout;

static void meet(void *context, uint32_t other) {
    const Lookout *lookout = context;
    const World *world = lookout->step->world;
    const Proxy *own = proxy_read(world, lookout->collider), *proxy = proxy_read(world, other);
    if (!proxies_may_meet(own, proxy) || joints_keep_apart(world, own->body, proxy->body))
        return;
    Crossing crossing = crossing_from(lookout->step, lookout->flight, (const uint32_t[]){lookout->collider, other});
    const Flight *payer = crossing.flights[crossing_payer(&crossing)];
    if (!crossing_is_fast(&crossing) || (payer && payer->is_stopped))
        return;
    float depth = SWEEP_DEPTH * collider_read(world, crossing.colliders[crossing_mover(&crossing)])->inner_radius;
    float deep_time = crossing_time(&crossing, lookout->from, depth);
    if (deep_time == NEVER)
        return;
    float time = crossing_time(&crossing, lookout->from, 0.5f * float_min(depth, world->state->settings.slop));
    Impact impact = {float_min(time, deep_time),
                     deep_time,
                     {lookout->collider, other},
                     crossing.flights[1] ? crossing.flights[1]->version : 0};
    if (impact_before(world, &impact, &lookout->flight->impact) && !lets_by(&crossing, &impact))
        lookout->flight->impact = impact;
}

// A body with a flight may be far from its fat bounds, and is met by that.
static void meet_slow(void *context, uint32_t other) {
    const Lookout *lookout = context;
    const Motion *motion = motion_read(lookout->step->world, proxy_read(lookout->step->world, other)->body);
    if ((lookout->ccd || motion->size.ccd > 0) && !flight_of(lookout->step, motion))
        meet(context, other);
}

static void meet_flight(Lookout *lookout, const Flight *flight) {
    const World *world = lookout->step->world;
    if (flight == lookout->flight || !(lookout->ccd || motion_read(world, flight->body)->size.ccd > 0) ||
        !(flight->is_fast || lookout->flight->is_fast))
        return;
    FOR_EACH_COLLIDER(collider, world, flight->body) {
        if (bounds_overlap(lookout->bounds, course_bounds(lookout->step, flight, collider, lookout->from)))
            meet(lookout, collider);
    }
}

static void meet_unchanged_flight(void *context, uint32_t row) {
    const Flight *flight = flight_row(((const Lookout *)context)->step, row);
    if (flight->version == 0)
        meet_flight(context, flight);
}

// Until something changes, every awake body with `ccd` has a flight and looks out for itself.
static void look_at_moving(Lookout *lookout, const Airspace *airspace) {
    const World *world = lookout->step->world;
    const TreeNode *nodes = forest_nodes(&world->forest);
    if (lookout->flight->is_fast)
        tree_query(nodes, world->state->trees[SLEEPING_TREE].root, lookout->bounds, meet_slow, lookout);
    if (!lookout->ccd && airspace->first_listed == NONE)
        return;
    if (lookout->flight->is_fast)
        tree_query(nodes, world->state->trees[AWAKE_TREE].root, lookout->bounds, meet_slow, lookout);
    tree_query(airspace->nodes, airspace->root, lookout->bounds, meet_unchanged_flight, lookout);
    for (uint32_t row = airspace->first_listed; row != NONE; row = flight_row(lookout->step, row)->next_listed)
        if (flight_row(lookout->step, row)->version > 0)
            meet_flight(lookout, flight_row(lookout->step, row));
}

void look_out(const Step *step, Flight *flight, float from, uint32_t where, const Airspace *airspace) {
    const World *world = step->world;
    const Motion *motion = motion_read(world, flight->body);
    FOR_EACH_COLLIDER(collider, world, flight->body) {
        if (proxy_read(world, collider)->sensor)
            continue;
        Lookout lookout = {
            step, flight, collider, course_bounds(step, flight, collider, from), from, motion->size.ccd > 0};
        if ((where & LOOK_AT_STATIC) && motion->kind == CN_DYNAMIC)
            tree_query(forest_nodes(&world->forest), world->state->trees[STATIC_TREE].root, lookout.bounds, meet,
                       &lookout);
        if (where & LOOK_AT_MOVING)
            look_at_moving(&lookout, airspace);
    }
}
