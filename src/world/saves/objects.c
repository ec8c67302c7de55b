// Writes and compares objects, by their kinds' field tables.
#include "world/saves/objects.h"

#include "world/saves/save.h"
#include "world/saves/slots.h"
#include "world/systems/prop.h"

static void write_text(Writer *writer, const char *text) { write_bytes(writer, text, strlen(text) + 1); }

static void write_row(Writer *writer, const Layout *layout, const void *row) {
    static const FieldTable empty = {0};
    write_fields(writer, layout->report ? layout->report : &empty, row, ALL_FIELDS, OMIT_DEFAULTS);
    write_fields(writer, layout->memory ? layout->memory : &empty, row, ALL_FIELDS, OMIT_DEFAULTS);
}

// The collider that an item leans on, or NONE.
static uint32_t support_of(const World *world, uint32_t object, uint32_t row) {
    uint32_t prop = item_head(world, object, row)->prop;
    return prop == NONE ? NONE : prop_read(world, prop)->collider;
}

// An index that may be NONE is written plus one.
static void write_object(const World *world, uint32_t id, Writer *writer) {
    const Kind *kind = object_kind(world, id);
    size_t record = record_begin(writer, RECORD_OBJECT);
    write_number(writer, object_id(world, id));
    write_text(writer, kind->name);
    write_number(writer, (uint32_t)(object_body(world, id) + 1));
    write_fields(writer, kind->settings, object_def(world, id), ALL_FIELDS, OMIT_DEFAULTS);
    write_row(writer, &kind->state, object_state(world, id));
    if (kind->items_vary)
        write_number(writer, object_item_count(world, id));
    FOR_EACH_ITEM(number, row, world, id) {
        write_row(writer, &kind->item, item_read(world, id, row));
        write_number(writer, (uint32_t)(support_of(world, id, row) + 1));
    }
    record_end(writer, record);
}

// A world that has never had any writes nothing.
void write_objects(World *world, Writer *writer) {
    for (uint32_t id = 0; id < world->objects.count; ++id)
        if (object_read(world, id)->generation != 0)
            write_object(world, id, writer);
    if (world->objects.count > 0)
        write_free_list(world, OBJECT_SLOTS, writer);
}

cn_status write_command(World *world, Writer *writer, const Call *call) {
    const FieldTable *table = command_arguments(call->kind, call->command);
    Arguments arguments;
    if (table)
        TRY(command_import(world, table, call->arguments, &arguments));
    size_t record = record_begin(writer, RECORD_COMMAND);
    write_text(writer, call->kind->name);
    write_text(writer, command_name(call->kind, call->command));
    if (table)
        write_fields(writer, table, &arguments, ALL_FIELDS, OMIT_DEFAULTS);
    record_end(writer, record);
    return CN_OK;
}

static uint32_t list_objects(const World *world, Item *items) {
    uint32_t count = 0;
    for (uint32_t id = 0; id < world->objects.count; ++id)
        if (object_read(world, id)->generation != 0)
            items[count++] = (Item){{{object_read(world, id)->kind, object_read(world, id)->key}}, id};
    return count;
}

static void describe(const World *world, uint32_t id, char *text, size_t size) {
    const ObjectDef *def = object_def(world, id);
    describe_object(object_kind(world, id)->name, def->name, def->key, text, size);
}

static bool compare_rows(const Comparison *comparison, const Layout *layout, const void *first, const void *second) {
    return (layout->report && compare_fields(comparison, layout->report, first, second)) ||
           (layout->memory && compare_fields(comparison, layout->memory, first, second));
}

static uint32_t body_leaned_on(const World *world, uint32_t object, uint32_t row) {
    uint32_t collider = support_of(world, object, row);
    return collider == NONE ? NONE : proxy_read(world, collider)->body;
}

// Equal definitions have as many items; and where those vary, so do equal states.
static bool compare_object(const Comparison *comparison, const uint32_t ids[2]) {
    const World *a = comparison->worlds[0], *b = comparison->worlds[1];
    const Kind *kind = object_kind(a, ids[0]);
    if (compare_fields(comparison, kind->settings, object_def(a, ids[0]), object_def(b, ids[1])) ||
        compare_bodies_by_key(comparison, "body", (uint32_t[]){object_body(a, ids[0]), object_body(b, ids[1])}) ||
        compare_rows(comparison, &kind->state, object_state(a, ids[0]), object_state(b, ids[1])))
        return true;
    uint32_t other = object_read(b, ids[1])->first_item;
    FOR_EACH_ITEM(number, row, a, ids[0]) {
        if (other == NONE)
            break;
        if (compare_rows(comparison, &kind->item, item_read(a, ids[0], row), item_read(b, ids[1], other)) ||
            compare_bodies_by_key(comparison, "support",
                                  (uint32_t[]){body_leaned_on(a, ids[0], row), body_leaned_on(b, ids[1], other)}))
            return name_field_within(comparison, kind->item_list ? kind->item_list->name : "items", number);
        other = item_head(b, ids[1], other)->next;
    }
    return false;
}

bool compare_systems(const Comparison *comparison) {
    return compare_all(comparison, (Sort){list_objects, describe}, compare_object);
}

uint64_t hash_props(const World *world) {
    uint64_t sum = 0;
    for (uint32_t body = 0; world->props.count > 0 && body < world->bodies.count; ++body) {
        if (body_read(world, body)->generation == 0)
            continue;
        FOR_EACH_PROP_END(end, world, body) {
            uint64_t hash =
                hash_word(hash_finish(body_key(world, body) + end % 2), body_key(world, prop_partner(world, end)));
            sum +=
                hash_finish(hash_word(hash, collider_read(world, prop_read(world, end / 2)->collider)->settings.key));
        }
    }
    return sum;
}
