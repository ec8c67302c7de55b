// Reads the objects of systems, and the actions that command them.
#include "base/field_bytes.h"
#include "scene/loader/loader.h"

#include <stdio.h>

static cn_status find_id(const void *context, const Place *place, const Value *name, const char *noun,
                         uint32_t *index) {
    const Loader *loader = context;
    char what[64];
    (void)snprintf(what, sizeof what, "the id of any %s", noun);
    return read_reference(loader->source, place, name, &roster_of_noun(loader->scene, noun)->ids, what, index);
}

static cn_status claim_body(Loader *loader, const Place *place, const char *suffix, uint64_t key) {
    Roster *bodies = &loader->scene->bodies;
    if (!roster_add_key(loader->memory, bodies, key))
        return REFUSE_MEMORY(loader->source);
    if (!place->label)
        return CN_OK;
    size_t size = strlen(place->label) + strlen(suffix) + 2;
    char *id = arena_take(&loader->arena, size, 1);
    if (!id)
        return REFUSE_MEMORY(loader->source);
    (void)snprintf(id, size, "%s%s%s", place->label, suffix[0] ? "." : "", suffix);
    if (names_find(&bodies->ids, id) != NONE)
        return REFUSE(loader->source, place, "would make a body \"%.80s\", and there is one; ids must be unique", id);
    return claim_id(loader, bodies, id, &key);
}

// Enters a new object in its roster, and the bodies that it will make in theirs. So that those can be found, it has a
// key even without an id.
static cn_status enrol_object(Loader *loader, const Place *place, Action *action, ObjectDef *def) {
    const Kind *kind = action->kind;
    Roster *roster = &loader->scene->objects[kind->number];
    if (place->label) {
        action->subject = roster->ids.count;
        TRY(claim_id(loader, roster, place->label, &def->key));
    } else if (def->key == CN_AUTOMATIC_KEY) {
        def->key = hash_finish(hash_word(key_of_id(kind->name), roster->keys.count)) >> 1;
    }
    if (!roster_add_key(loader->memory, roster, def->key))
        return REFUSE_MEMORY(loader->source);
    const char *suffix;
    for (uint32_t i = 0; kind->makes_body && kind->makes_body(def, i, &suffix); ++i)
        TRY(claim_body(loader, place, suffix, object_part_key(kind->number, def->key, i)));
    return CN_OK;
}

// Reads the value of the action's command, and keeps it as bytes.
static cn_status read_arguments(Loader *loader, Place *place, const Value *value, Action *action) {
    static const char *const id_key[] = {"id", NULL}, *const stream_keys[] = {"id", "sections", NULL};
    const FieldTable *table = command_arguments(action->kind, action->command);
    bool creates = action->command == COMMAND_CREATE, sets = action->command == COMMAND_SET;
    if (!table)
        return expect_keys(loader->source, place, value, id_key + 1);
    if (creates)
        TRY(read_id_in(loader, place, value, &loader->scene->objects[action->kind->number], action->kind->name));
    Form form = {table,
                 creates || sets ? BIT(OBJECT_NAME) : 0,
                 !creates                              ? NULL
                 : action->kind->number == KIND_STREAM ? stream_keys
                                                       : id_key,
                 .materials = material_names(loader),
                 .is_change = sets,
                 &loader->arena,
                 find_id,
                 loader};
    Arguments arguments;
    FieldSet given[MAX_SELECTION];
    cn_error cause;
    fields_set_defaults(table, &arguments);
    TRY(read_form(loader->source, place, value, &form, &arguments, given));
    if (sets)
        TRY(relay(loader->source, place, fields_check_fixed(table, given[0], &cause), &cause));
    if (creates)
        TRY(enrol_object(loader, place, action, &arguments.def));
    if (creates && action->kind->number == KIND_STREAM)
        TRY(read_plots(loader, place, value, arguments.def.key));
    Writer *writer = &loader->scene->commands;
    action->first_byte = writer->size;
    write_fields(writer, table, &arguments, ALL_FIELDS, OMIT_DEFAULTS);
    write_selection(writer, table, given);
    action->byte_count = writer->size - action->first_byte;
    arena_release(&loader->arena);
    return writer->failed ? REFUSE_MEMORY(loader->source) : CN_OK;
}

cn_status load_objects(Loader *loader, const Kind *kind) {
    const Value *section = value_member(loader->file->root, kind->plural);
    const Place *place = AT_KEY(NULL, kind->plural);
    if (!section)
        return CN_OK;
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i) {
        Action action = {.verb = VERB_COMMAND, .kind = kind, .command = COMMAND_CREATE};
        Place *item = AT_INDEX(place, i);
        TRY(read_arguments(loader, item, value_item(section, i), &action));
        TRY(apply_command(loader->scene, loader->source, item, &action));
        if (kind->number == KIND_STREAM)
            TRY(try_plots(loader->scene, loader->source, item,
                          ITEMS(uint64_t, loader->scene->objects[KIND_STREAM].keys)[i]));
        loader->scene->commands.size = action.first_byte;
    }
    return CN_OK;
}

const Kind *kind_of_entry(const Value *entry) {
    FOR_EACH_KIND(kind) {
        if (value_type(entry) == VALUE_OBJECT &&
            (value_member(entry, (*kind)->name) || value_member(entry, command_key(*kind, COMMAND_CREATE).text) ||
             value_member(entry, command_key(*kind, COMMAND_REMOVE).text)))
            return *kind;
    }
    return NULL;
}

// The order in which one entry's commands apply. Returns how many.
static uint32_t list_commands(const Kind *kind, uint32_t *commands) {
    uint32_t count = 0;
    commands[count++] = COMMAND_CREATE;
    commands[count++] = COMMAND_SET;
    for (uint32_t command = 0; command < kind->command_count; ++command)
        commands[count++] = command;
    commands[count++] = COMMAND_REMOVE;
    return count;
}

enum { MOST_COMMANDS = COMMAND_REMOVE + 1 };

static cn_status check_entry(const Source *source, const Place *place, const Value *entry, const Kind *kind) {
    uint32_t commands[MOST_COMMANDS], count = list_commands(kind, commands);
    CommandKey texts[MOST_COMMANDS];
    const char *keys[MOST_COMMANDS + 3] = {"tick", kind->name};
    bool is_commanded = false;
    for (uint32_t i = 0; i < count; ++i) {
        texts[i] = command_key(kind, commands[i]);
        keys[i + 2] = texts[i].text;
        is_commanded |= i > 0 && i + 1 < count && value_member(entry, texts[i].text);
    }
    TRY(expect_keys(source, place, entry, keys));
    if (value_member(entry, kind->name) && !is_commanded)
        return REFUSE(source, AT_KEY(place, kind->name), "has no use without a key such as \"%s\"",
                      texts[kind->command_count ? 2 : 1].text);
    return CN_OK;
}

static cn_status read_command_in(Loader *loader, const Place *place, const Value *entry, const char *key,
                                 Action *action) {
    const char *noun = action->kind->name, *naming = action->command == COMMAND_REMOVE ? key : noun;
    Place *own = AT_KEY(place, key);
    if (action->command != COMMAND_CREATE) {
        const Value *name;
        TRY(require_member(loader->source, place, entry, naming, &name));
        TRY(find_id(loader, AT_KEY(place, naming), name, noun, &action->subject));
        own->label = value_text(name);
    }
    if (action->command != COMMAND_REMOVE)
        TRY(read_arguments(loader, own, value_member(entry, key), action));
    return own->label ? add_action(loader, action) : REFUSE(loader->source, own, "needs an \"id\"");
}

cn_status load_commands(Loader *loader, const Place *place, const Value *entry, bool spawns) {
    Action head = {.entry = place->index, .verb = VERB_COMMAND, .kind = kind_of_entry(entry)};
    uint32_t commands[MOST_COMMANDS], count = list_commands(head.kind, commands);
    TRY(check_entry(loader->source, place, entry, head.kind));
    TRY(read_tick(loader->source, place, entry, &head.tick));
    for (uint32_t i = !spawns; i < (spawns ? 1 : count); ++i) {
        CommandKey key = command_key(head.kind, commands[i]);
        Action action = head;
        action.command = commands[i];
        if (value_member(entry, key.text))
            TRY(read_command_in(loader, place, entry, key.text, &action));
    }
    return CN_OK;
}
