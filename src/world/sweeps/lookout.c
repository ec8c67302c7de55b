// Sweeps a flight against its neighbours. Each gets the whole of it, since a limit from another would make the result
// depend on a tree's order.
#include "world/sweeps/lookout.h"

#include "world/bodies/scale.h"
#include "world/colliders/collider.h"
#include "world/contacts/burial.h"
#include "world/contacts/gate.h"
#include "world/events/blows.h"
#include "world/joints/links.h"
#include "world/pairs/proxy.h"

// A sweep is taken up again this many times after parts that let the mover by.
enum { MOST_PASSES = 32 };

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
static Gate gate_of(const World *world, const Meeting *meeting, bool is_passing) {
    const uint32_t *colliders = meeting->colliders;
    uint32_t pair = map_find(&world->pairs_by_colliders, pair_map_key(colliders[0], colliders[1]));
    Gate gate = gate_between(world, colliders[0], colliders[1], meeting->pose.rotation);
    is_passing |= pair != NONE && pair_read(world, pair)->passing;
    gate.depth = is_passing ? colliders_slop(world, colliders) : FLT_MAX;
    return gate;
}

uint32_t solid_patches(const World *world, const Meeting *meeting, Patch *patches, Blend *blends) {
    Gate gate = gate_of(world, meeting, false);
    uint32_t count = meeting_collide_in_flight(world, meeting, patches), kept = 0;
    for (uint32_t i = 0; i < count; ++i)
        if (patch_separation(&patches[i]) <= colliders_slop(world, meeting->colliders) &&
            gate_judge(world, &gate, &patches[i], &blends[kept]) == CN_RESPONDS)
            patches[kept++] = patches[i];
    return kept;
}

typedef struct Pass {
    cn_response response; // CN_RESPONDS if it is no pass.
    Sight sight;
    float travel; // The most that the two would move against each other in a step.
} Pass;

// Two colliders pass where a patch lets them by and no solid one is closing. With no patch the sweep has the last word.
static Pass pass_at(const Crossing *crossing, float time, float depth, bool is_passing) {
    const World *world = crossing->step->world;
    const Collider *a = collider_read(world, crossing->colliders[0]), *b = collider_read(world, crossing->colliders[1]);
    Pass pass = {.response = CN_RESPONDS};
    if (!a->has_one_way && !b->has_one_way && (world->rules.count == 0 || (a->is_plain && b->is_plain)))
        return pass;
    Velocity velocities[2];
    Meeting meeting = crossing_at(crossing, time, velocities);
    Gate gate = gate_of(world, &meeting, is_passing);
    Patch patches[MAX_PATCHES];
    float slop = colliders_slop(world, crossing->colliders), seconds = crossing->step->seconds;
    for (uint32_t i = meeting_collide_in_flight(world, &meeting, patches); i-- > 0;) {
        cn_response response = gate_judge(world, &gate, &patches[i], &(Blend){0});
        if (response != CN_RESPONDS)
            pass = (Pass){response,
                          meeting_sight(&meeting, patch_middle(&patches[i], slop), patches[i].normal, patches[i].parts,
                                        velocities),
                          0};
        else if (patch_separation(&patches[i]) <= slop &&
                 patch_closing_speed(&meeting, &patches[i], velocities) * seconds > 0.1f * depth)
            return (Pass){.response = CN_RESPONDS};
    }
    pass.travel =
        seconds * (vec_length(vec_sub(velocities[1].linear, velocities[0].linear)) +
                   spin_length(velocities[0].angular) * a->reach + spin_length(velocities[1].angular) * b->reach);
    return pass;
}

// The first touch may be with another part of the same surface, along which the body only slides.
static bool leads_deep(const Crossing *crossing, float time, float deep_time, float depth) {
    Velocity velocities[2];
    Meeting meeting = crossing_at(crossing, time, velocities);
    Patch patches[MAX_PATCHES];
    Blend blends[MAX_PATCHES];
    float fastest = 0;
    for (uint32_t i = solid_patches(crossing->step->world, &meeting, patches, blends); i-- > 0;)
        fastest = float_max(fastest, patch_closing_speed(&meeting, &patches[i], velocities));
    return fastest * (deep_time - time) * crossing->step->seconds > 0.1f * depth;
}

// An impact is taken back to the first touch if that is what leads to it.
static void propose(const Crossing *crossing, Flight *flight, Impact impact, float deep_time, float depth) {
    const World *world = crossing->step->world;
    if (impact.time < deep_time && impact_before(world, &impact, &flight->impact) &&
        !leads_deep(crossing, impact.time, deep_time, depth))
        impact.time = deep_time;
    if (impact_before(world, &impact, &flight->impact))
        flight->impact = impact;
}

// What is buried in a grid has to go through its boxes to get out.
static bool is_buried_at(const Crossing *crossing, float time) {
    const World *world = crossing->step->world;
    if (!may_be_buried(&collider_read(world, crossing->colliders[0])->shape,
                       &collider_read(world, crossing->colliders[1])->shape))
        return false;
    Velocity velocities[2];
    Meeting meeting = crossing_at(crossing, time, velocities);
    return meeting_is_buried(world, &meeting);
}

typedef struct Lookout {
    Step *step;
    Flight *flight;
    uint32_t collider;
    Bounds bounds;
    float from;
    bool ccd, notes_passes;
} Lookout;

// Other parts may be solid beyond one that lets the mover by. It is moved on by no more than it may sink, and swept
// again from there.
static void follow_crossing(const Lookout *lookout, const Crossing *crossing) {
    const World *world = lookout->step->world;
    const uint32_t *colliders = crossing->colliders;
    Flight *flight = lookout->flight;
    float depth = SWEEP_DEPTH * collider_read(world, colliders[crossing_mover(crossing)])->inner_radius;
    float from = lookout->from, touch_depth = 0.5f * float_min(depth, colliders_slop(world, colliders));
    for (int passes = 0; passes < MOST_PASSES && from < 1; ++passes) {
        float deep_time = crossing_time(crossing, from, depth);
        if (deep_time == NEVER || (passes == 0 && is_buried_at(crossing, from)))
            return;
        Impact impact = {float_min(crossing_time(crossing, from, touch_depth), deep_time),
                         {colliders[0], colliders[1]},
                         crossing->flights[1] ? crossing->flights[1]->version : 0};
        Pass pass = pass_at(crossing, impact.time, depth, passes > 0);
        if (pass.response == CN_RESPONDS) {
            if (!lookout->notes_passes)
                propose(crossing, flight, impact, deep_time, depth);
            return;
        }
        flight->may_pass = true;
        if (lookout->notes_passes && events_allow_touch(lookout->step))
            blow_note(lookout->step->world,
                      (Event[]){event_between(world, CN_CONTACT_BEGIN, pass.response, colliders, &pass.sight, NULL)});
        if (lookout->notes_passes || !(shape_has_parts(&collider_read(world, colliders[0])->shape) ||
                                       shape_has_parts(&collider_read(world, colliders[1])->shape)))
            return;
        from = impact.time + depth / float_max(pass.travel, depth);
    }
}

static void meet(void *context, uint32_t other) {
    const Lookout *lookout = context;
    const World *world = lookout->step->world;
    const Proxy *own = proxy_read(world, lookout->collider), *proxy = proxy_read(world, other);
    if (!proxies_may_meet(own, proxy) || joints_keep_apart(world, own->body, proxy->body))
        return;
    Crossing crossing = crossing_from(lookout->step, lookout->flight, (const uint32_t[]){lookout->collider, other});
    const Flight *payer = crossing.flights[crossing_payer(&crossing)];
    // Both sides may note a pass, and must then note the same.
    if (lookout->notes_passes && body_key(world, own->body) > body_key(world, proxy->body))
        crossing = crossing_of(lookout->step, (const uint32_t[]){other, lookout->collider});
    if (crossing_is_fast(&crossing) && (lookout->notes_passes || !(payer && payer->is_stopped)))
        follow_crossing(lookout, &crossing);
}

// A body with a flight may be far from its fat bounds, and is met by that.
static void meet_slow(void *context, uint32_t other) {
    const Lookout *lookout = context;
    const Motion *motion = motion_read(lookout->step->world, proxy_read(lookout->step->world, other)->body);
    if ((lookout->ccd || motion->size.ccd > 0) && !flight_of(lookout->step, motion))
        meet(context, other);
}

static void meet_flight(void *context, uint32_t row) {
    Lookout *lookout = context;
    const Flight *flight = flight_row(lookout->step, row);
    const World *world = lookout->step->world;
    if (flight == lookout->flight || !(lookout->ccd || motion_read(world, flight->body)->size.ccd > 0) ||
        !(flight->is_fast || lookout->flight->is_fast))
        return;
    FOR_EACH_COLLIDER(collider, world, flight->body) {
        if (bounds_overlap(lookout->bounds, course_bounds(lookout->step, flight, collider, lookout->from)))
            meet(lookout, collider);
    }
}

// Until something changes, every awake body with `ccd` has a flight and looks out for itself.
static void look_at_moving(Lookout *lookout, const Airspace *airspace) {
    const World *world = lookout->step->world;
    const TreeNode *nodes = forest_nodes(&world->forest);
    if (lookout->flight->is_fast)
        tree_query(nodes, world->state->trees[SLEEPING_TREE].root, lookout->bounds, meet_slow, lookout);
    if (!lookout->ccd && !airspace->has_changed)
        return;
    if (lookout->flight->is_fast)
        tree_query(nodes, world->state->trees[AWAKE_TREE].root, lookout->bounds, meet_slow, lookout);
    airspace_query(airspace, lookout->step, lookout->bounds, meet_flight, lookout);
}

void look_out(Step *step, Flight *flight, float from, uint32_t where, const Airspace *airspace) {
    const World *world = step->world;
    const Motion *motion = motion_read(world, flight->body);
    FOR_EACH_COLLIDER(collider, world, flight->body) {
        if (proxy_read(world, collider)->sensor)
            continue;
        Lookout lookout = {step,
                           flight,
                           collider,
                           course_bounds(step, flight, collider, from),
                           from,
                           motion->size.ccd > 0,
                           where & LOOK_FOR_PASSES};
        if ((where & LOOK_AT_STATIC) && motion->kind == CN_DYNAMIC)
            tree_query(forest_nodes(&world->forest), world->state->trees[STATIC_TREE].root, lookout.bounds, meet,
                       &lookout);
        if (where & LOOK_AT_MOVING)
            look_at_moving(&lookout, airspace);
    }
}
