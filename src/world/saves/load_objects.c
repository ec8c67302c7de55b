// Reads objects and commands of any kind, and makes them by the door that a caller's come through.
#include "world/saves/objects.h"
#include "world/saves/save.h"
#include "world/saves/slots.h"
#include "world/systems/prop.h"

const Kind *kind_named(const char *name) {
    for (int number = 0; number < KIND_COUNT; ++number)
        if (every_kind[number] && strcmp(every_kind[number]->name, name) == 0)
            return every_kind[number];
    return NULL;
}

// "" if it is cut short.
static const char *read_text(Reader *reader) {
    const uint8_t *end = reader->left > 0 ? memchr(reader->at, 0, reader->left) : NULL;
    return end ? (const char *)read_bytes(reader, (uint64_t)(end - reader->at) + 1) : "";
}

static cn_status read_kind(World *world, Reader *reader, const Kind **kind) {
    *kind = kind_named(read_text(reader));
    return *kind ? CN_OK : FAIL_MALFORMED(&world->error, "an object is of an unknown kind");
}

static cn_status read_arguments(World *world, Reader *reader, const FieldTable *table, Arena *arena,
                                Arguments *arguments) {
    fields_set_defaults(table, arguments);
    arguments->def.size = table->size;
    return read_listed_fields(reader, table, arguments, ALL_FIELDS, arena, &world->error);
}

cn_status read_command(World *world, Reader *reader, Arena *arena, Arguments *arguments, Call *call) {
    TRY(read_kind(world, reader, &call->kind));
    call->command = command_named(call->kind, read_text(reader));
    if (call->command == NONE)
        return FAIL_MALFORMED(&world->error, "a command is unknown");
    const FieldTable *table = command_arguments(call->kind, call->command);
    if (table)
        TRY(read_arguments(world, reader, table, arena, arguments));
    call->arguments = arguments;
    return check_spent(world, reader);
}

static cn_status read_row(World *world, Reader *reader, const Layout *layout, void *row) {
    static const FieldTable empty = {0};
    TRY(read_fields(reader, layout->report ? layout->report : &empty, row, ALL_FIELDS, &world->error));
    return read_fields(reader, layout->memory ? layout->memory : &empty, row, ALL_FIELDS, &world->error);
}

// It must be what a step could have left: a dynamic body on another's solid collider, and one island if both are
// dynamic.
static cn_status read_support(World *world, Reader *reader, uint32_t leaner, uint32_t prop) {
    uint64_t collider = read_number(reader);
    if (collider-- == 0)
        return CN_OK;
    if (prop == NONE || leaner == NONE || collider >= world->colliders.count ||
        proxy_read(world, (uint32_t)collider)->tree == NO_TREE)
        return FAIL_MALFORMED(&world->error, "an object leans on what is not there");
    const Proxy *support = proxy_read(world, (uint32_t)collider);
    const Motion *motion = motion_read(world, leaner);
    if (support->body == leaner || motion->kind != CN_DYNAMIC || !motion->enabled ||
        (support->dynamic && body_is_awake(world, support->body) != body_is_awake(world, leaner)))
        return FAIL_MALFORMED(&world->error, "an object cannot lean on what it does");
    prop_attach(world, prop, leaner, (uint32_t)collider);
    return CN_OK;
}

// Each takes at least three bytes.
static cn_status read_item_count(World *world, Reader *reader, uint32_t object) {
    uint64_t count = read_number(reader);
    if (count > reader->left / 3 || count > MAX_OBJECTS)
        return FAIL_MALFORMED(&world->error, "an object counts more items than it holds");
    return object_count_items(world, object, (uint32_t)count);
}

static cn_status read_object(World *world, Reader *reader, Arena *arena) {
    const Kind *kind;
    Arguments def;
    uint32_t index;
    uint64_t id = read_number(reader);
    TRY(read_kind(world, reader, &kind));
    uint64_t home = read_number(reader);
    uint32_t body = (uint32_t)home - 1;
    if ((home != 0) != kind->has_body || home > world->bodies.count || (home && !body_read(world, body)->generation))
        return FAIL_MALFORMED(&world->error, "an object's body is missing or out of place");
    TRY(read_arguments(world, reader, kind->settings, arena, &def));
    if (def.def.key == CN_AUTOMATIC_KEY)
        return FAIL_MALFORMED(&world->error, "an object's key is missing");
    TRY(steer_id(world, OBJECT_SLOTS, id));
    TRY(object_add(world, kind, &def, &index));
    if (home)
        object_settle_in(world, index, body);
    object_digest_settings(world, index);
    TRY(read_row(world, reader, &kind->state, object_write(world, index)));
    if (kind->items_vary)
        TRY(read_item_count(world, reader, index));
    FOR_EACH_ITEM(number, row, world, index) {
        TRY(read_row(world, reader, &kind->item, item_write(world, index, row)));
        TRY(read_support(world, reader, body, item_head(world, index, row)->prop));
    }
    return check_spent(world, reader);
}

cn_status read_objects(World *world, Reader *records) {
    for (Reader reader; read_record_if(records, RECORD_OBJECT, &reader);) {
        Arena arena = {.memory = &world->memory};
        cn_status status = read_object(world, &reader, &arena);
        arena_release(&arena);
        TRY(status);
    }
    objects_settle_digest(world);
    return world->objects.count > 0 ? read_free_list(world, OBJECT_SLOTS, records) : CN_OK;
}
