// Creating and destroying pairs, and the lists that tie them to their colliders.
#include "world/pairs/pair.h"

#include "world/contacts/contact.h"
#include "world/events/touch.h"
#include "world/pairs/proxy.h"

static PairLinks *links_write(World *world, uint32_t end) { return table_write(&world->pair_links, end / 2); }

// Either end may be NONE, for the start or the end of the collider's list.
static void join(World *world, uint32_t collider, uint32_t first, uint32_t second) {
    *(first == NONE ? &proxy_write(world, collider)->first_end : &links_write(world, first)->next[first % 2]) = second;
    if (second != NONE)
        links_write(world, second)->previous[second % 2] = first;
}

uint32_t pair_create(World *world, const Pair *model) {
    Pair *pair = shelf_add(&world->pairs, true);
    uint32_t id = pair->id;
    *pair = *model;
    pair->id = id;
    pair->first_contact = NONE;
    world->pair_links.count = world->pairs.places.count;
    for (uint32_t side = 0; side < 2; ++side) {
        uint32_t collider = side ? pair->collider_b : pair->collider_a, end = 2 * id + side;
        join(world, collider, end, proxy_read(world, collider)->first_end);
        join(world, collider, NONE, end);
    }
    map_insert(&world->pairs_by_colliders, pair_map_key(pair->collider_a, pair->collider_b), id);
    world->state->concave_pair_count += pair->concave;
    ++world->state->stray_pair_count;
    return id;
}

void pair_destroy(World *world, uint32_t id) {
    const Pair *pair = pair_read(world, id);
    if (pair->touching)
        pair_end_touch(world, id, false);
    for (uint32_t contact = pair->first_contact; contact != NONE;)
        contact = contact_destroy(world, contact);
    PairLinks links = *(const PairLinks *)table_read(&world->pair_links, id);
    join(world, pair->collider_a, links.previous[0], links.next[0]);
    join(world, pair->collider_b, links.previous[1], links.next[1]);
    map_remove(&world->pairs_by_colliders, pair_map_key(pair->collider_a, pair->collider_b));
    world->state->concave_pair_count -= pair->concave;
    ++world->state->stray_pair_count;
    shelf_remove(&world->pairs, id);
}

void pairs_expire(World *world, uint32_t collider) {
    FOR_EACH_END(end, world, collider) {
        pair_write(world, end / 2)->reuse.tolerance = 0;
        proxy_request_search(world, collider);
    }
}

void pairs_reshelve(World *world, uint32_t collider) {
    FOR_EACH_END(end, world, collider) {
        const Pair *pair = pair_read(world, end / 2);
        bool b_is_awake = body_is_awake(world, pair->body_b);
        for (uint32_t contact = pair->first_contact; contact != NONE; contact = contact_read(world, contact)->next) {
            if (!b_is_awake && shelf_slot(&world->contacts, contact) != NONE)
                contact_write(world, contact)->borne = (Borne){0};
            shelf_move(&world->contacts, contact, b_is_awake);
        }
        shelf_move(&world->pairs, end / 2, b_is_awake || body_is_awake(world, pair->body_a));
    }
}

PairKey pair_key(const World *world, const Pair *pair) {
    return (PairKey){{body_key(world, pair->body_b), body_key(world, pair->body_a),
                      collider_read(world, pair->collider_b)->settings.key,
                      collider_read(world, pair->collider_a)->settings.key}};
}
