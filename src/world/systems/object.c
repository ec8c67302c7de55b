// Adding, redefining and removing objects, and keeping them awake with their bodies.
#include "world/systems/object.h"

#include "base/field_copies.h"
#include "base/sort.h"
#include "world/islands/sleep.h"
#include "world/systems/prop.h"

static Object *head_write(World *world, uint32_t id) { return table_write(&world->objects, id); }

uint32_t object_index(const World *world, uint32_t kind, uint64_t id) {
    uint32_t index = id_index(id);
    bool exists = index < world->objects.count && object_read(world, index)->generation != 0 &&
                  object_id(world, index) == id && object_read(world, index)->kind == kind;
    return exists ? index : NONE;
}

cn_status object_resolve(const World *world, const Kind *kind, const char *field, uint64_t id, uint32_t *index) {
    *index = object_index(world, kind->number, id);
    if (*index != NONE)
        return CN_OK;
    cn_error error;
    error_write(&error, CN_STALE_ID, field, "names no %s; it or its body may have been removed", kind->name);
    world_record_error(world, &error);
    return CN_STALE_ID;
}

// Any kind will do if it is NONE, and then the earliest in the step comes first.
static uint32_t first_in_body(const World *world, uint32_t kind, uint32_t body) {
    uint32_t first = NONE;
    for (uint32_t id = body_read(world, body)->first_object; id != NONE; id = object_read(world, id)->next) {
        const Object *object = object_read(world, id), *best = first == NONE ? NULL : object_read(world, first);
        if ((kind == NONE || object->kind == kind) &&
            (!best || (object->kind != best->kind ? object->kind < best->kind : object->key < best->key)))
            first = id;
    }
    return first;
}

uint32_t object_in_body(const World *world, uint32_t kind, uint32_t body) { return first_in_body(world, kind, body); }

static bool key_before(const void *a, const void *b) {
    return ((const KeyedObject *)a)->key < ((const KeyedObject *)b)->key;
}

void objects_sort(KeyedObject *list, uint32_t count) {
    sort_items(list, list + count, count, sizeof *list, key_before);
}

static void set_awake(World *world, uint32_t id, bool awake) {
    const Object *object = object_read(world, id);
    Table *list = &world->populations[object->kind].awake;
    uint32_t place = object->place;
    if (awake && place == NONE) {
        head_write(world, id)->place = list->count;
        *(uint32_t *)table_push(list) = id;
    } else if (!awake && place != NONE) {
        uint32_t last = *(const uint32_t *)table_read(list, --list->count);
        *(uint32_t *)table_write(list, place) = last;
        head_write(world, last)->place = place;
        head_write(world, id)->place = NONE;
    }
}

void objects_follow_body(World *world, uint32_t body) {
    for (uint32_t id = body_read(world, body)->first_object; id != NONE; id = object_read(world, id)->next)
        set_awake(world, id, body_is_awake(world, body));
}

void object_settle_in(World *world, uint32_t id, uint32_t body) {
    Object *object = head_write(world, id);
    object->body = body;
    object->next = body_read(world, body)->first_object;
    body_write(world, body)->first_object = id;
    set_awake(world, id, body_is_awake(world, body));
}

static void leave_body(World *world, uint32_t id) {
    const Object *object = object_read(world, id);
    uint32_t *link = &body_write(world, object->body)->first_object;
    while (*link != id)
        link = &head_write(world, *link)->next;
    *link = object->next;
}

static Population *population_for(World *world, const Kind *kind) {
    Population *population = &world->populations[kind->number];
    if (!population->kind) {
        population->kind = kind;
        store_add(&world->store, &population->states, sizeof(ItemHead) + copy_size(kind->state.size));
        store_add(&world->store, &population->items, sizeof(ItemHead) + copy_size(kind->item.size));
        store_add(&world->store, &population->by_key, sizeof(MapEntry));
        store_add(&world->store, &population->awake, sizeof(uint32_t));
    }
    return population;
}

static uint32_t item_count(const Kind *kind, const void *def) {
    if (kind->count_items)
        return kind->count_items(def);
    return kind->item_list ? ((const FieldList *)((const char *)def + kind->item_list->offset))->count
                           : kind->item_count;
}

cn_status objects_reserve(World *world, uint64_t total) {
    if (total > MAX_OBJECTS)
        return FAIL(&world->error, CN_CAPACITY_EXCEEDED, "", "a world holds at most %d objects of systems",
                    MAX_OBJECTS);
    // An id may be written, removed and taken again within one call, and is then listed twice.
    bool reserved = table_reserve(&world->memory, &world->objects, total) &&
                    table_reserve(&world->memory, &world->written_objects, 2 * total);
    return reserved ? CN_OK : FAIL_MEMORY(&world->error);
}

static cn_status reserve_one(World *world, Population *population, uint64_t items) {
    Memory *memory = &world->memory;
    uint32_t count = pool_size(&population->states) + 1;
    TRY(objects_reserve(world, world->objects.count + (world->objects.free_count == 0)));
    bool reserved =
        table_reserve(memory, &population->states, count) && table_reserve(memory, &population->awake, count) &&
        map_reserve(memory, &population->by_key, count) &&
        table_reserve(memory, &population->items, pool_size(&population->items) + items) &&
        table_reserve(memory, &world->props, pool_size(&world->props) + items * population->kind->items_lean);
    return reserved ? CN_OK : FAIL_MEMORY(&world->error);
}

// A checked copy of a caller's definition, with one reference.
static cn_status draw_up(World *world, const Kind *kind, const void *given, Blueprint **result) {
    const FieldTable *table = kind->settings;
    Arguments whole;
    size_t start = copy_size(table->size), size = start;
    TRY(definition_widen(table, given, &whole, &world->error));
    TRY(fields_measure(table, &whole, &size, &world->error));
    TRY(assets_reserve(world, 1));
    Blueprint *blueprint = (Blueprint *)asset_create(&world->memory, sizeof(Blueprint) + size);
    if (!blueprint)
        return FAIL_MEMORY(&world->error);
    fields_adopt(table, memcpy(blueprint->def, &whole, table->size), (char *)blueprint->def + start);
    cn_status status = fields_check(table, blueprint->def, &world->error);
    if (status != CN_OK)
        asset_release(&blueprint->asset);
    *result = blueprint;
    return status;
}

static uint32_t take_row(Table *pool, const Layout *layout, ItemHead head) {
    uint32_t row = pool_take(pool);
    ItemHead *start = memset(table_write(pool, row), 0, pool->row_size);
    *start = head;
    const FieldTable *const tables[] = {layout->report, layout->memory};
    for (size_t t = 0; t < COUNT_OF(tables); ++t)
        for (uint32_t i = 0; tables[t] && i < tables[t]->count; ++i)
            field_set_default(&tables[t]->fields[i], (char *)(start + 1) + tables[t]->fields[i].offset);
    return row;
}

cn_status object_count_items(World *world, uint32_t id, uint32_t count) {
    Population *population = &world->populations[object_read(world, id)->kind];
    Table *items = &population->items;
    uint32_t had = object_item_count(world, id);
    if (!table_reserve(&world->memory, items, (uint64_t)pool_size(items) - had + count))
        return FAIL_MEMORY(&world->error);
    object_write(world, id);
    Object *object = head_write(world, id);
    for (; had < count; ++had)
        object->first_item = take_row(items, &population->kind->item, (ItemHead){object->first_item, NONE});
    for (; had > count; --had) {
        uint32_t row = object->first_item;
        object->first_item = item_head(world, id, row)->next;
        pool_return(items, row);
    }
    return CN_OK;
}

static uint32_t admit(World *world, Population *population, Blueprint *blueprint) {
    const Kind *kind = population->kind;
    ObjectDef *def = (ObjectDef *)blueprint->def;
    if (def->key == CN_AUTOMATIC_KEY)
        def->key = world_take_automatic_key(world, &population->by_key);
    uint32_t id = pool_take(&world->objects), first_item = NONE;
    for (uint32_t left = item_count(kind, def); left > 0; --left)
        first_item = take_row(&population->items, &kind->item,
                              (ItemHead){first_item, kind->items_lean ? prop_add(world) : NONE});
    uint32_t state = take_row(&population->states, &kind->state, (ItemHead){NONE, NONE});
    uint32_t generation = world_next_generation(world), slot = assets_use_blueprint(world, &blueprint->asset);
    *head_write(world, id) =
        (Object){NONE, generation, kind->number, slot, NONE, state, first_item, NONE, .key = def->key};
    map_insert(&population->by_key, def->key, id);
    set_awake(world, id, true);
    return id;
}

static cn_status check_new(World *world, Population *population, const ObjectDef *def) {
    const Kind *kind = population->kind;
    if (map_find(&population->by_key, def->key) != NONE)
        return FAIL(&world->error, CN_DUPLICATE_KEY, "key", "is %llu, which another %s has",
                    (unsigned long long)def->key, kind->name);
    if (kind->check)
        TRY(kind->check(world, NONE, def));
    return reserve_one(world, population, item_count(kind, def));
}

cn_status object_add(World *world, const Kind *kind, const void *given, uint32_t *id) {
    Blueprint *blueprint;
    TRY(draw_up(world, kind, given, &blueprint));
    Population *population = population_for(world, kind);
    cn_status status = check_new(world, population, (const ObjectDef *)blueprint->def);
    if (status == CN_OK)
        *id = admit(world, population, blueprint);
    else
        asset_release(&blueprint->asset);
    return status;
}

static cn_status check_change(World *world, uint32_t id, ObjectDef *def, FieldSet *changed) {
    const Kind *kind = object_kind(world, id);
    const ObjectDef *old = object_def(world, id);
    if (def->key == CN_AUTOMATIC_KEY)
        def->key = old->key;
    *changed = fields_compare(kind->settings, def, old);
    TRY(fields_check_fixed(kind->settings, *changed, &world->error));
    if (kind->item_list && item_count(kind, def) != item_count(kind, old))
        return FAIL(&world->error, CN_INVALID_ARGUMENT, kind->item_list->name,
                    "cannot change in number after creation");
    return kind->check ? kind->check(world, id, def) : CN_OK;
}

// It is in a transaction, so the old blueprint outlasts its last use.
static cn_status redefine(World *world, uint32_t id, const void *given, bool tells_kind) {
    const Kind *kind = object_kind(world, id);
    const void *old = object_def(world, id);
    Blueprint *blueprint;
    FieldSet changed;
    TRY(draw_up(world, kind, given, &blueprint));
    cn_status status = check_change(world, id, (ObjectDef *)blueprint->def, &changed);
    if (status != CN_OK || !changed) {
        asset_release(&blueprint->asset);
        return status;
    }
    Object *object = head_write(world, id);
    assets_drop(world, object->blueprint);
    object->blueprint = assets_use_blueprint(world, &blueprint->asset);
    object_digest_settings(world, id);
    if (!(changed & ~(BIT(OBJECT_USER_VALUE) | BIT(OBJECT_NAME))))
        return CN_OK;
    if (object->body != NONE)
        wake_body(world, object->body);
    return tells_kind && kind->change ? kind->change(world, id, old, changed) : CN_OK;
}

cn_status object_redefine(World *world, uint32_t id, const void *given) { return redefine(world, id, given, true); }
cn_status object_amend(World *world, uint32_t id, const void *given) { return redefine(world, id, given, false); }

// It leaves its body first, so that its kind can remove that.
void object_remove(World *world, uint32_t id, bool with_body) {
    Population *population = &world->populations[object_read(world, id)->kind];
    uint32_t body = object_body(world, id);
    if (body != NONE)
        leave_body(world, id);
    if (body != NONE && !with_body)
        wake_body(world, body);
    if (population->kind->remove)
        population->kind->remove(world, id, with_body);
    set_awake(world, id, false);
    Object *object = head_write(world, id);
    for (uint32_t row = object->first_item; row != NONE;) {
        ItemHead head = *item_head(world, id, row);
        if (head.prop != NONE)
            prop_remove(world, head.prop);
        pool_return(&population->items, row);
        row = head.next;
    }
    pool_return(&population->states, object->state);
    map_remove(&population->by_key, object->key);
    assets_drop(world, object->blueprint);
    world->state->digest -= object->digest;
    uint64_t gone = object_id(world, id);
    *object = (Object){0};
    pool_return(&world->objects, id);
    for (const Population *other = world->populations; other < world->populations + KIND_COUNT; ++other)
        if (other != population && other->kind && other->kind->lose)
            other->kind->lose(world, population->kind->number, gone);
}

void objects_remove_from_body(World *world, uint32_t body) {
    for (uint32_t id; (id = first_in_body(world, NONE, body)) != NONE;)
        object_remove(world, id, true);
}
