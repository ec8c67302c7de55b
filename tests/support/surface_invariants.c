// Materials, rules, touches and events, recounted from the rows that refer to them.
#include "support/census.h"
#include "world/colliders/collider.h"
#include "world/events/touch.h"
#include "world/materials/material.h"
#include "world/pairs/pair.h"
#include "world/pairs/proxy.h"

static bool is_known(const World *world, uint64_t id) {
    return id == 0 || CN(material_exists)(world, (cn_material_id){id});
}

static const char *check_rule(const World *world, uint32_t row) {
    const RuleDef *rule = &rule_read(world, row)->settings,
                  *first = rule_between(world, rule->material_b.value, rule->material_a.value);
    HOLDS(map_find(&world->rules_by_key, rule->key) == row && rule->material_a.value != 0);
    HOLDS(is_known(world, rule->material_a.value) && is_known(world, rule->material_b.value));
    HOLDS(first &&
          (first->priority > rule->priority || (first->priority == rule->priority && first->key <= rule->key)));
    HOLDS(map_find(&world->rules_by_key, first->key) != NONE);
    return NULL;
}

const char *check_materials(Census *census) {
    const World *world = census->world;
    for (uint32_t row = 0; row < world->materials.count; ++row) {
        const Material *material = material_read(world, row);
        if (material->id == 0)
            continue;
        HOLDS(map_find(&world->materials_by_id, material->id) == row);
        HOLDS(cn_material_named(name_at(world, material->name)).value == material->id);
        ALSO(count_asset(census, material->name));
    }
    for (uint32_t row = 0; row < world->rules.count; ++row)
        if (rule_read(world, row)->is_live)
            ALSO(check_rule(world, row));
    HOLDS(map_size(&world->materials_by_id) == pool_size(&world->materials));
    HOLDS(map_size(&world->rules_by_key) == pool_size(&world->rules) &&
          map_size(&world->rules_by_pair) <= pool_size(&world->rules));
    return NULL;
}

typedef struct Touches {
    uint32_t in_pairs, ends, stray_ends, stayers;
} Touches;

static const char *check_touches(const World *world, uint32_t collider, Touches *touches) {
    uint32_t previous = NONE;
    FOR_EACH_TOUCH_END(end, world, collider) {
        const Touch *touch = touch_read(world, end / 2);
        const Proxy *a = proxy_read(world, touch->colliders[0]), *b = proxy_read(world, touch->colliders[1]);
        uint32_t pair = map_find(&world->pairs_by_colliders, pair_map_key(touch->colliders[0], touch->colliders[1]));
        HOLDS(touch->colliders[end % 2] == collider && touch->previous[end % 2] == previous);
        HOLDS(a->tree != NO_TREE && b->tree != NO_TREE && proxies_see_each_other(a, b));
        HOLDS(a->sensor == (touch->response == CN_OFF_SENSOR) && !b->sensor);
        HOLDS(pair == NONE || !pair_read(world, pair)->touching);
        ++touches->ends;
        touches->stray_ends += !a->sensor;
        previous = end;
    }
    FOR_EACH_END(end, world, collider) {
        const Pair *pair = pair_read(world, end / 2);
        HOLDS(!pair->touching || pair->first_contact != NONE || pair->passing || pair->ruled_out);
        touches->in_pairs += end % 2 && pair->touching;
    }
    return NULL;
}

const char *check_events(Census *census) {
    const World *world = census->world;
    const State *state = world->state;
    Touches touches = {0};
    for (uint32_t id = 0; id < world->colliders.count; ++id) {
        const Collider *collider = collider_read(world, id);
        if (collider->generation == 0)
            continue;
        HOLDS(is_known(world, collider->settings.material.value));
        HOLDS(collider->settings.stay_events ? *(const uint32_t *)table_read(&world->stayers, collider->stay_row) == id
                                             : collider->stay_row == NONE);
        touches.stayers += collider->settings.stay_events;
        ALSO(check_touches(world, id, &touches));
    }
    HOLDS(touches.ends == 2 * pool_size(&world->touches) && touches.stray_ends == 2 * state->stray_touch_count);
    HOLDS(state->open_touch_count == touches.in_pairs + pool_size(&world->touches));
    HOLDS(state->told_event_count <= world->events.count &&
          world->events.count + state->open_touch_count <= world->events.capacity);
    HOLDS(touches.stayers == world->stayers.count);
    uint32_t ccd_count = 0;
    for (uint32_t body = 0; body < world->bodies.count; ++body)
        ccd_count += body_read(world, body)->generation != 0 && body_read(world, body)->settings.ccd;
    HOLDS(ccd_count == state->ccd_body_count);
    return NULL;
}
