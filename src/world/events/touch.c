// Adding and ending touches, and the lists that tie them to their colliders.
#include "world/events/touch.h"

#include "world/contacts/gate.h"
#include "world/events/event.h"
#include "world/pairs/pair.h"

static Touch *touch_write(World *world, uint32_t id) { return table_write(&world->touches, id); }

// Either end may be NONE, for the start or the end of the collider's list.
static void join(World *world, uint32_t collider, uint32_t first, uint32_t second) {
    *(first == NONE ? &proxy_write(world, collider)->first_touch : &touch_write(world, first / 2)->next[first % 2]) =
        second;
    if (second != NONE)
        touch_write(world, second / 2)->previous[second % 2] = first;
}

uint32_t touch_add(World *world, const uint32_t colliders[2], cn_response response) {
    uint32_t id = pool_take(&world->touches);
    *touch_write(world, id) = (Touch){.colliders = {colliders[0], colliders[1]}, .response = response};
    for (uint32_t side = 0; side < 2; ++side) {
        join(world, colliders[side], 2 * id + side, proxy_read(world, colliders[side])->first_touch);
        join(world, colliders[side], NONE, 2 * id + side);
    }
    world->state->stray_touch_count += response != CN_OFF_SENSOR;
    return id;
}

void touch_remove(World *world, uint32_t id) {
    Touch touch = *touch_read(world, id);
    for (int side = 0; side < 2; ++side)
        join(world, touch.colliders[side], touch.previous[side], touch.next[side]);
    world->state->stray_touch_count -= touch.response != CN_OFF_SENSOR;
    touch_write(world, id)->colliders[0] = NONE;
    pool_return(&world->touches, id);
}

static void raise_end(World *world, const uint32_t colliders[2], cn_response response, bool is_late) {
    Event event = event_between(world, response == CN_OFF_SENSOR ? CN_SENSOR_END : CN_CONTACT_END, response, colliders,
                                NULL, NULL);
    event.is_late = is_late;
    event_raise(world, &event);
}

void touch_end(World *world, uint32_t id, bool is_late) {
    raise_end(world, touch_read(world, id)->colliders, touch_read(world, id)->response, is_late);
    touch_remove(world, id);
}

void pair_end_touch(World *world, uint32_t id, bool is_late) {
    Pair *pair = pair_write(world, id);
    raise_end(world, (const uint32_t[]){pair->collider_a, pair->collider_b},
              pair_response(pair, pair->first_contact != NONE), is_late);
    pair->touching = false;
}

bool touch_pass_to_pair(World *world, uint32_t id) {
    const Touch *touch = touch_read(world, id);
    uint32_t pair_id = map_find(&world->pairs_by_colliders, pair_map_key(touch->colliders[0], touch->colliders[1]));
    if (pair_id == NONE)
        return false;
    const Pair *pair = pair_read(world, pair_id);
    bool has_contacts = pair->first_contact != NONE;
    if (!(has_contacts || pair->passing || pair->ruled_out) || pair_response(pair, has_contacts) != touch->response)
        return false;
    pair_write(world, pair_id)->touching = true;
    touch_remove(world, id);
    return true;
}
