// Rules for pairs of materials. A map keeps the first for each pair, so their number does not slow a contact.
#include "base/sort.h"
#include "world/checkpoints/digest.h"
#include "world/edits/call.h"
#include "world/materials/material.h"

static uint64_t key_of_pair(uint64_t first, uint64_t second) {
    return first < second ? hash_word(hash_finish(second), first) : hash_word(hash_finish(first), second);
}

static uint64_t pair_of(const RuleDef *rule) { return key_of_pair(rule->material_a.value, rule->material_b.value); }

// Either may be NONE.
static uint32_t first_of(const World *world, uint32_t row, uint32_t other) {
    if (row == NONE || other == NONE)
        return uint_min(row, other);
    const RuleDef *a = &rule_read(world, row)->settings, *b = &rule_read(world, other)->settings;
    return (a->priority != b->priority ? a->priority > b->priority : a->key < b->key) ? row : other;
}

const RuleDef *rule_between(const World *world, uint64_t first, uint64_t second) {
    const Table *map = &world->rules_by_pair;
    uint32_t for_any = first_of(world, map_find(map, key_of_pair(first, 0)), map_find(map, key_of_pair(second, 0)));
    uint32_t row = first_of(world, map_find(map, key_of_pair(first, second)), for_any);
    return row == NONE ? NULL : &rule_read(world, row)->settings;
}

static void enter(World *world, uint32_t row) {
    uint64_t pair = pair_of(&rule_read(world, row)->settings);
    uint32_t holder = map_find(&world->rules_by_pair, pair);
    if (holder != NONE)
        map_remove(&world->rules_by_pair, pair);
    map_insert(&world->rules_by_pair, pair, first_of(world, row, holder));
}

static void discard(World *world, uint32_t row) {
    Rule *rule = table_write(&world->rules, row);
    uint64_t pair = pair_of(&rule->settings);
    materials_disturb(world, rule->settings.material_a.value, rule->settings.material_b.value);
    map_remove(&world->rules_by_key, rule->settings.key);
    world->state->digest -= rule->digest;
    rule->is_live = false;
    pool_return(&world->rules, row);
    if (map_find(&world->rules_by_pair, pair) != row)
        return;
    map_remove(&world->rules_by_pair, pair);
    for (uint32_t other = 0; other < world->rules.count; ++other)
        if (rule_read(world, other)->is_live && pair_of(&rule_read(world, other)->settings) == pair)
            enter(world, other);
}

static cn_status reserve_rules(World *world, uint32_t total) {
    Memory *memory = &world->memory;
    if (total > MAX_MATERIALS)
        return FAIL(&world->error, CN_CAPACITY_EXCEEDED, "key", "is new, and a world holds %d rules at most",
                    MAX_MATERIALS);
    bool reserved = table_reserve(memory, &world->rules, total) && map_reserve(memory, &world->rules_by_key, total) &&
                    map_reserve(memory, &world->rules_by_pair, total);
    return reserved ? CN_OK : FAIL_MEMORY(&world->error);
}

cn_status rule_put(World *world, const RuleDef *given, uint64_t *key) {
    RuleDef def;
    TRY(definition_import(&rule_fields, given, &def, &world->error));
    if (def.material_a.value == 0)
        return REFUSE(world, CN_INVALID_ARGUMENT, "material_a", "is none; only material_b may stand for any surface");
    TRY(material_check(world, "material_a", def.material_a.value));
    TRY(material_check(world, "material_b", def.material_b.value));
    uint32_t old = map_find(&world->rules_by_key, def.key);
    TRY(reserve_rules(world, pool_size(&world->rules) + (old == NONE)));

    if (def.key == CN_AUTOMATIC_KEY)
        def.key = world_take_automatic_key(world, &world->rules_by_key);
    if (key)
        *key = def.key;
    if (old != NONE && !fields_compare(&rule_fields, &def, &rule_read(world, old)->settings))
        return CN_OK;
    if (old != NONE)
        discard(world, old);
    uint32_t row = pool_take(&world->rules);
    *(Rule *)table_write(&world->rules, row) = (Rule){.is_live = true, .settings = def};
    map_insert(&world->rules_by_key, def.key, row);
    enter(world, row);
    digest_rule(world, row);
    materials_disturb(world, def.material_a.value, def.material_b.value);
    return CN_OK;
}

cn_status edit_rule_set(World *world, const Call *call) { return rule_put(world, call->rule, call->created); }

static cn_status resolve(const World *world, uint64_t key, uint32_t *row) {
    *row = map_find(&world->rules_by_key, key);
    return *row != NONE ? CN_OK : REFUSE(world, CN_STALE_ID, "key", "belongs to no rule");
}

cn_status edit_rule_remove(World *world, const Call *call) {
    uint32_t row;
    TRY(resolve(world, call->id, &row));
    discard(world, row);
    return CN_OK;
}

cn_status CN(rule_get_sized)(const World *world, uint64_t key, RuleDef *def, size_t size) {
    ENTER(world);
    REQUIRE(world, def);
    uint32_t row;
    TRY(resolve(world, key, &row));
    definition_export(&rule_fields, &rule_read(world, row)->settings, def, size);
    return CN_OK;
}

cn_status rules_list(World *world) {
    TRY(world_reserve_scratch(world, SCRATCH_SORT, 2 * (size_t)world->rules.count, sizeof(uint64_t)));
    uint64_t *keys = world->scratch[SCRATCH_SORT].data;
    uint32_t count = 0;
    for (uint32_t row = 0; row < world->rules.count; ++row)
        if (rule_read(world, row)->is_live)
            keys[count++] = rule_read(world, row)->settings.key;
    if (count > 0)
        sort_words(keys, count);
    return CN_OK;
}

cn_status CN(world_get_rules)(World *world, uint64_t *keys, uint32_t capacity, uint32_t *count) {
    ENTER(world);
    REQUIRE(world, count);
    if (capacity > 0)
        REQUIRE(world, keys);
    TRY(rules_list(world));
    *count = pool_size(&world->rules);
    for (uint32_t i = 0; i < uint_min(*count, capacity); ++i)
        keys[i] = ((const uint64_t *)world->scratch[SCRATCH_SORT].data)[i];
    return CN_OK;
}
