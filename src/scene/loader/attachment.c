// Writes and reads a scene's attachment, which docs/file-formats.md describes. It holds values and never a path, so
// reading it opens nothing. Each value is checked here, and again by the engine when its action is applied.
#include "scene/loader/attachment.h"

#include "geometry/grid/brush.h"
#include "scene/loader/articulation_edit.h"
#include "scene/loader/joint_edit.h"
#include "scene/loader/objects.h"
#include "scene/loader/plots.h"
#include "scene/loader/samples.h"
#include "world/saves/library.h"

enum { ATTACHMENT_VERSION = 1, KEY_BYTES = 8 };
enum { RECORD_ACTION = 18, RECORD_PLOT = 27 };
// Of each roster's record of keys. Its ids have the next.
static const uint32_t roster_tags[NOUN_COUNT] = {16, 19, 21, 23, 25};
enum { FIRST_KIND_TAG = 32 }; // Each kind has two from here, by its number.

static const char mark[] = "cairn scene";

// A verb is written by its name, which later verbs cannot renumber.
typedef struct ActionHeading {
    uint64_t tick;
    uint32_t entry, subject, collider;
    const char *verb;
} ActionHeading;

static const Field heading_rows[] = {
    {FIELD(ActionHeading, tick, 1, FIELD_UINT64, 1)},           {WHOLE(ActionHeading, entry, 2, 0, 0, UINT32_MAX)},
    {FIELD(ActionHeading, verb, 3, FIELD_TEXT, 1), .high = 64}, {WHOLE(ActionHeading, subject, 4, NONE, 0, UINT32_MAX)},
    {WHOLE(ActionHeading, collider, 5, 0, 0, UINT32_MAX)},
};
static const FieldTable heading_fields = FIELD_TABLE("action", heading_rows, ActionHeading);

enum { ARGUMENT_VECTOR, ARGUMENT_POINT, ARGUMENT_SPIN, ARGUMENT_SCALE, ARGUMENT_SECONDS, ARGUMENT_GROUP };
static const Field argument_rows[] = {
    [ARGUMENT_VECTOR] = {FLOATS(Action, vector, 1)},
    [ARGUMENT_POINT] = {POSITION_FIELD(Action, point, 2), .switch_offset = offsetof(Action, has_point)},
    [ARGUMENT_SPIN] = {FLOATS(Action, spin, 3)},
    [ARGUMENT_SCALE] = {FLOATS(Action, scale, 4), .switch_offset = offsetof(Action, has_scale)},
    [ARGUMENT_SECONDS] = {FLOATS(Action, seconds, 5)},
    [ARGUMENT_GROUP] = {FIELD(Action, group, 6, FIELD_UINT64, 1)},
};
static const FieldTable argument_fields = FIELD_TABLE("action", argument_rows, Action);

// Which arguments a verb may have, and which fields of which definition.
static const struct {
    FieldSet arguments;
    const FieldTable *table;
    FieldSet fields;
} verb_fields[VERB_COUNT] = {
    [VERB_GRAVITY] = {.arguments = BIT(ARGUMENT_VECTOR)},
    [VERB_SPAWN] = {.table = &body_fields, .fields = ~BIT(BODY_NAME)},
    [VERB_SPAWN_RULE] = {.table = &rule_fields, .fields = ~BIT(RULE_KEY)},
    [VERB_SPAWN_ARTICULATION] = {.table = &articulation_fields, .fields = STATED_ARTICULATION_FIELDS},
    [VERB_SET] = {.table = &body_fields, .fields = ~(BIT(BODY_NAME) | BIT(BODY_KEY))},
    [VERB_SET_COLLIDER] = {.arguments = BIT(ARGUMENT_SCALE), .table = &collider_fields, .fields = ~BIT(COLLIDER_KEY)},
    [VERB_SET_MATERIAL] = {.table = &material_fields, .fields = ~BIT(MATERIAL_NAME)},
    [VERB_SET_RULE] = {.table = &rule_fields, .fields = ~BIT(RULE_KEY)},
    [VERB_SET_ARTICULATION] = {.table = &articulation_fields, .fields = BIT(ARTICULATION_USER_VALUE)},
    [VERB_REACH] = {.table = &reach_fields, .fields = ~BIT(REACH_LINK)},
    [VERB_EDIT_GRID] = {.table = &grid_edit_fields, .fields = ALL_FIELDS},
    [VERB_SET_GROUP] = {.arguments = BIT(ARGUMENT_GROUP)},
    [VERB_REMOVE_GROUP] = {.arguments = BIT(ARGUMENT_GROUP)},
    [VERB_DROP_THROUGH] = {.arguments = BIT(ARGUMENT_SECONDS)},
    [VERB_TARGET] = {.table = &body_fields, .fields = BIT(BODY_POSITION) | BIT(BODY_ROTATION)},
    [VERB_FORCE] = {.arguments = BIT(ARGUMENT_VECTOR) | BIT(ARGUMENT_POINT)},
    [VERB_TORQUE] = {.arguments = BIT(ARGUMENT_SPIN)},
    [VERB_IMPULSE] = {.arguments = BIT(ARGUMENT_VECTOR) | BIT(ARGUMENT_POINT)},
    [VERB_ANGULAR_IMPULSE] = {.arguments = BIT(ARGUMENT_SPIN)},
};

static void write_roster(const Roster *roster, uint32_t keys_tag, Writer *writer) {
    size_t record = record_begin(writer, keys_tag);
    for (uint32_t i = 0; i < roster->keys.count; ++i)
        write_fixed(writer, ITEMS(uint64_t, roster->keys)[i], KEY_BYTES);
    record_end(writer, record);
    for (uint32_t i = 0; i < roster->ids.count; ++i) {
        const char *id = names_get(&roster->ids, i);
        record = record_begin(writer, keys_tag + 1);
        write_fixed(writer, roster_id_key(roster, i), KEY_BYTES);
        write_bytes(writer, id, strlen(id) + 1);
        record_end(writer, record);
    }
}

static cn_status gather_geometry(const Scene *scene, uint32_t first, uint32_t count, Library *library) {
    for (uint32_t i = first; i < first + count; ++i) {
        const Geometry *geometry = ITEMS(ColliderDef, scene->colliders)[i].shape.geometry;
        if (geometry)
            TRY(library_add(library, geometry->asset.hash, geometry));
    }
    return CN_OK;
}

// The fields that were given are listed apart, since setting one to its default is not leaving it alone.
static void write_definition(const Action *action, Writer *writer) {
    const FieldTable *table = verb_fields[action->verb].table;
    Action named = *action; // Text must not be NULL, even where it is not written.
    if (table == &body_fields)
        named.def.body.name = "";
    if (table == &material_fields)
        named.def.material.name = "";
    write_fields(writer, table, &named.def, verb_fields[action->verb].fields, OMIT_DEFAULTS);
    write_selection(writer, table, &action->given);
}

static void write_action(const Scene *scene, const Action *action, Writer *writer) {
    size_t record = record_begin(writer, RECORD_ACTION);
    ActionHeading heading = {action->tick, action->entry, action->subject, action->collider, verb_names[action->verb]};
    write_fields(writer, &heading_fields, &heading, ALL_FIELDS, OMIT_DEFAULTS);
    if (verb_fields[action->verb].arguments)
        write_fields(writer, &argument_fields, action, verb_fields[action->verb].arguments, WRITE_DEFAULTS);
    if (verb_fields[action->verb].table)
        write_definition(action, writer);
    if (action->verb == VERB_EDIT_HEIGHT_FIELD)
        write_field_edit_bytes(field_edit_of(scene, action), writer);
    if (action->verb == VERB_COMMAND)
        write_scene_command(scene, action, writer);
    if (edits_joint(action->verb))
        write_joint_edit(scene, joint_edit_of(scene, action), writer);
    if (edits_articulation(action->verb))
        write_articulation_edit(articulation_edit_of(scene, action), writer);
    for (uint32_t i = 0; i < action->collider_count; ++i)
        write_collider_def(writer, &action_colliders(scene, action)[i]);
    record_end(writer, record);
}

static void write_plot(const Scene *scene, const Plot *plot, Writer *writer) {
    size_t record = record_begin(writer, RECORD_PLOT);
    write_fields(writer, &plot_fields, plot, ALL_FIELDS, OMIT_DEFAULTS);
    for (uint32_t i = 0; i < plot->collider_count; ++i)
        write_collider_def(writer, &ITEMS(ColliderDef, scene->colliders)[plot->first_collider + i]);
    record_end(writer, record);
}

cn_status write_attachment(const Scene *scene, Writer *writer) {
    const Action *actions = scene->actions.buffer.data;
    const Plot *plots = scene->plots.buffer.data;
    uint32_t first = first_action_at(scene, scene->world->state->tick + 1);
    write_bytes(writer, mark, sizeof mark);
    write_number(writer, ATTACHMENT_VERSION);
    for (Noun noun = 0; noun < NOUN_COUNT; ++noun)
        if (noun == NOUN_BODY || scene->rosters[noun].keys.count > 0 || scene->rosters[noun].ids.count > 0)
            write_roster(&scene->rosters[noun], roster_tags[noun], writer);
    for (uint32_t kind = 0; kind < KIND_COUNT; ++kind)
        if (scene->objects[kind].keys.count > 0)
            write_roster(&scene->objects[kind], FIRST_KIND_TAG + 2 * kind, writer);
    Library library = library_make(scene->world);
    cn_status status = CN_OK;
    for (uint32_t i = first; status == CN_OK && i < scene->actions.count; ++i)
        status = gather_geometry(scene, actions[i].first_collider, actions[i].collider_count, &library);
    for (uint32_t i = 0; status == CN_OK && i < scene->plots.count; ++i)
        status = gather_geometry(scene, plots[i].first_collider, plots[i].collider_count, &library);
    write_geometry_records(writer, &library);
    library_release(&library);
    for (uint32_t i = first; i < scene->actions.count; ++i)
        write_action(scene, &actions[i], writer);
    for (uint32_t i = 0; i < scene->plots.count; ++i)
        write_plot(scene, &plots[i], writer);
    return status;
}

bool is_scene_attachment(const void *bytes, size_t size) {
    return size >= sizeof mark && memcmp(bytes, mark, sizeof mark) == 0;
}

static cn_status read_id(Memory *memory, Roster *roster, Reader *reader, cn_error *error) {
    uint64_t key = read_fixed(reader, KEY_BYTES);
    const char *id = (const char *)reader->at;
    if (reader->left < 2 || memchr(id, 0, reader->left) != id + reader->left - 1 ||
        names_find(&roster->ids, id) != NONE)
        return FAIL_MALFORMED(error, "an id is empty, cut short or repeated");
    return roster_add_id(memory, roster, id, key) ? CN_OK : FAIL_MEMORY(error);
}

// Takes the record of keys, and reads those of ids that follow it.
static cn_status read_roster(Memory *memory, Roster *roster, Reader *keys, Reader *records, uint32_t id_tag,
                             cn_error *error) {
    if (keys->left % KEY_BYTES != 0)
        return FAIL_MALFORMED(error, "a list of keys is cut short");
    while (keys->left > 0)
        if (!roster_add_key(memory, roster, read_fixed(keys, KEY_BYTES)))
            return FAIL_MEMORY(error);
    for (Reader reader; read_record_if(records, id_tag, &reader);)
        TRY(read_id(memory, roster, &reader, error));
    return CN_OK;
}

static cn_status read_heading(const Scene *scene, Reader *reader, Action *action, cn_error *error) {
    ActionHeading heading = {.subject = NONE, .verb = ""};
    TRY(read_fields(reader, &heading_fields, &heading, ALL_FIELDS, error));
    uint32_t verb = find_word(verb_names, heading.verb), count = scene->actions.count;
    if (verb == NONE)
        return FAIL_MALFORMED(error, "an action is of an unknown kind");
    if (verb == VERB_GRAVITY ? heading.subject != NONE
                             : verb != VERB_COMMAND && heading.subject >= roster_of(scene, verb)->ids.count)
        return FAIL_MALFORMED(error, "an action names the wrong subject");
    if (count > 0 && heading.tick < ITEMS(Action, scene->actions)[count - 1].tick)
        return FAIL_MALFORMED(error, "actions are out of order");
    memset(action, 0, sizeof *action);
    action->tick = heading.tick;
    action->entry = heading.entry;
    action->verb = (Verb)verb;
    action->subject = heading.subject;
    action->collider = heading.collider;
    return CN_OK;
}

static cn_status read_definition(Scene *scene, Reader *reader, Action *action, cn_error *error) {
    const FieldTable *table = verb_fields[action->verb].table;
    FieldSet allowed = verb_fields[action->verb].fields;
    fields_set_defaults(table, &action->def);
    action->def.body.size = table->size; // Every definition begins with that.
    TRY(read_listed_fields(reader, table, &action->def, allowed, &scene->lists, error));
    if (!read_selection(reader, table, allowed, &action->given))
        return FAIL_MALFORMED(error, "an action sets a field that it cannot");
    return CN_OK;
}

static cn_status read_colliders(Scene *scene, Reader *reader, const Library *library, uint32_t most, uint32_t *first,
                                uint32_t *count) {
    while (reader->left > 0 && *count < most) {
        ColliderDef def;
        TRY(read_collider_def(reader, library, &def));
        if (!keep_collider_in(scene, &def, first, count))
            return FAIL_MEMORY(&scene->world->error);
    }
    return CN_OK;
}

static cn_status read_plot(Scene *scene, Reader *reader, const Library *library, cn_error *error) {
    Plot plot = {0};
    TRY(read_fields(reader, &plot_fields, &plot, ALL_FIELDS, error));
    TRY(read_colliders(scene, reader, library, NONE, &plot.first_collider, &plot.collider_count));
    return list_add(&scene->memory, &scene->plots, &plot, sizeof plot) ? CN_OK : FAIL_MEMORY(error);
}

static cn_status read_action(Scene *scene, Reader *reader, const Library *library, cn_error *error) {
    Action action;
    TRY(read_heading(scene, reader, &action, error));
    if (verb_fields[action.verb].arguments)
        TRY(read_fields(reader, &argument_fields, &action, verb_fields[action.verb].arguments, error));
    if (verb_fields[action.verb].table)
        TRY(read_definition(scene, reader, &action, error));
    if (action.verb == VERB_EDIT_HEIGHT_FIELD)
        TRY(read_field_edit_bytes(scene, reader, &action, error));
    uint32_t most =
        action.verb == VERB_SPAWN || action.verb == VERB_SET_GROUP ? NONE : action.verb == VERB_SET_COLLIDER;
    TRY(read_colliders(scene, reader, library, most, &action.first_collider, &action.collider_count));
    if (action.verb == VERB_COMMAND)
        TRY(read_scene_command(scene, reader, &action, error));
    if (edits_joint(action.verb))
        TRY(read_joint_edit(scene, reader, &action, error));
    if (edits_articulation(action.verb))
        TRY(read_articulation_edit(scene, reader, &action, error));
    if (!reader_is_spent(reader))
        return FAIL_MALFORMED(error, "an action has the wrong length");
    uint32_t count = scene->actions.count;
    scene->info.action_count += count == 0 || ITEMS(Action, scene->actions)[count - 1].entry != action.entry;
    return list_add(&scene->memory, &scene->actions, &action, sizeof action) ? CN_OK : FAIL_MEMORY(error);
}

static cn_status read_records(Scene *scene, Reader *records, Library *library, cn_error *error) {
    Reader reader;
    for (Noun noun = 0; noun < NOUN_COUNT; ++noun) {
        if (read_record_if(records, roster_tags[noun], &reader))
            TRY(read_roster(&scene->memory, &scene->rosters[noun], &reader, records, roster_tags[noun] + 1, error));
        else if (noun == NOUN_BODY)
            return FAIL_MALFORMED(error, "the list of bodies is missing or cut short");
    }
    for (uint32_t kind = 0, tag = FIRST_KIND_TAG; kind < KIND_COUNT; ++kind, tag += 2)
        if (read_record_if(records, tag, &reader))
            TRY(read_roster(&scene->memory, &scene->objects[kind], &reader, records, tag + 1, error));
    TRY(read_geometry_records(records, library));
    while (read_record_if(records, RECORD_ACTION, &reader))
        TRY(read_action(scene, &reader, library, error));
    while (read_record_if(records, RECORD_PLOT, &reader))
        TRY(read_plot(scene, &reader, library, error));
    return reader_is_spent(records) ? CN_OK : FAIL_MALFORMED(error, "a record is unknown, cut short or out of place");
}

cn_status read_attachment(Scene *scene, const void *bytes, size_t size) {
    cn_error *error = &scene->world->error;
    Reader records = {(const uint8_t *)bytes + sizeof mark, size - sizeof mark, false};
    uint64_t version = read_number(&records);
    if (version == 0)
        return FAIL_MALFORMED(error, "it has no version");
    if (version > ATTACHMENT_VERSION)
        return FAIL(error, CN_BAD_FILE, "", "it is from a newer Cairn: its format is %llu, and this one reads up to %d",
                    (unsigned long long)version, ATTACHMENT_VERSION);
    Library library = library_make(scene->world);
    cn_status status = read_records(scene, &records, &library, error);
    library_release(&library);
    return status;
}
