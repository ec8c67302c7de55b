// Writes and reads a scene's attachment, which docs/file-formats.md describes. It holds values and never a path, so
// reading it opens nothing. Each value is checked here, and again by the engine when its action is applied.
#include "scene/loader/attachment.h"

#include "scene/loader/joint_edit.h"
#include "world/saves/library.h"

enum { ATTACHMENT_VERSION = 1, KEY_BYTES = 8 };
enum { RECORD_BODY_KEYS = 16, RECORD_BODY_ID, RECORD_ACTION, RECORD_JOINT_KEYS, RECORD_JOINT_ID };
static const char mark[] = "cairn scene";

// A verb is written by its name, which later verbs cannot renumber.
typedef struct ActionHeading {
    uint64_t tick;
    uint32_t entry, subject;
    const char *verb;
} ActionHeading;

static const Field heading_rows[] = {
    {FIELD(ActionHeading, tick, 1, FIELD_UINT64, 1)},
    {WHOLE(ActionHeading, entry, 2, 0, 0, UINT32_MAX)},
    {FIELD(ActionHeading, verb, 3, FIELD_TEXT, 1), .high = 64},
    {WHOLE(ActionHeading, subject, 4, NONE, 0, UINT32_MAX)},
};
static const FieldTable heading_fields = FIELD_TABLE("action", heading_rows, ActionHeading);

enum { ARGUMENT_VECTOR, ARGUMENT_POINT, ARGUMENT_SPIN };
static const Field argument_rows[] = {
    [ARGUMENT_VECTOR] = {FLOATS(Action, vector, 1)},
    [ARGUMENT_POINT] = {POSITION_FIELD(Action, point, 2), .switch_offset = offsetof(Action, has_point)},
    [ARGUMENT_SPIN] = {FLOATS(Action, spin, 3)},
};
static const FieldTable argument_fields = FIELD_TABLE("action", argument_rows, Action);

// Which fields of each table a verb may have.
static const struct {
    FieldSet arguments, body;
} verb_fields[VERB_COUNT] = {
    [VERB_GRAVITY] = {.arguments = BIT(ARGUMENT_VECTOR)},
    [VERB_SPAWN] = {.body = ~BIT(BODY_NAME)},
    [VERB_SET] = {.body = ~(BIT(BODY_NAME) | BIT(BODY_KEY))},
    [VERB_TARGET] = {.body = BIT(BODY_POSITION) | BIT(BODY_ROTATION)},
    [VERB_FORCE] = {.arguments = BIT(ARGUMENT_VECTOR) | BIT(ARGUMENT_POINT)},
    [VERB_TORQUE] = {.arguments = BIT(ARGUMENT_SPIN)},
    [VERB_IMPULSE] = {.arguments = BIT(ARGUMENT_VECTOR) | BIT(ARGUMENT_POINT)},
    [VERB_ANGULAR_IMPULSE] = {.arguments = BIT(ARGUMENT_SPIN)},
};

static uint32_t count_colliders(const Action *action) {
    return action->verb == VERB_SPAWN ? action->def.collider_count : 0;
}

static const ColliderDef *action_collider(const Scene *scene, const Action *action, uint32_t index) {
    return &ITEMS(ColliderDef, scene->colliders)[action->first_collider + index];
}

static void write_roster(const Roster *roster, uint32_t keys_tag, uint32_t id_tag, Writer *writer) {
    size_t record = record_begin(writer, keys_tag);
    for (uint32_t i = 0; i < roster->keys.count; ++i)
        write_fixed(writer, ITEMS(uint64_t, roster->keys)[i], KEY_BYTES);
    record_end(writer, record);
    for (uint32_t i = 0; i < roster->ids.count; ++i) {
        const char *id = names_get(&roster->ids, i);
        record = record_begin(writer, id_tag);
        write_fixed(writer, roster_id_key(roster, i), KEY_BYTES);
        write_bytes(writer, id, strlen(id) + 1);
        record_end(writer, record);
    }
}

static cn_status gather_geometry(const Scene *scene, const Action *action, Library *library) {
    for (uint32_t i = 0; i < count_colliders(action); ++i) {
        const Geometry *geometry = action_collider(scene, action, i)->shape.geometry;
        if (geometry)
            TRY(library_add(library, geometry->asset.hash, geometry));
    }
    return CN_OK;
}

// The fields that were given are listed apart, since setting one to its default is not leaving it alone.
static void write_body_fields(const Action *action, Writer *writer) {
    BodyDef def = action->def;
    def.name = "";
    write_fields(writer, &body_fields, &def, verb_fields[action->verb].body, OMIT_DEFAULTS);
    write_selection(writer, &body_fields, action->verb == VERB_SPAWN ? &(FieldSet){0} : &action->given);
}

static void write_action(const Scene *scene, const Action *action, Writer *writer) {
    size_t record = record_begin(writer, RECORD_ACTION);
    ActionHeading heading = {action->tick, action->entry, action->subject, verb_names[action->verb]};
    write_fields(writer, &heading_fields, &heading, ALL_FIELDS, OMIT_DEFAULTS);
    if (verb_fields[action->verb].arguments)
        write_fields(writer, &argument_fields, action, verb_fields[action->verb].arguments, WRITE_DEFAULTS);
    if (verb_fields[action->verb].body)
        write_body_fields(action, writer);
    if (edits_joint(action->verb))
        write_joint_edit(scene, joint_edit_of(scene, action), writer);
    for (uint32_t i = 0; i < count_colliders(action); ++i)
        write_collider_def(writer, action_collider(scene, action, i));
    record_end(writer, record);
}

cn_status write_attachment(const Scene *scene, Writer *writer) {
    const Action *actions = scene->actions.buffer.data;
    uint32_t first = first_action_at(scene, scene->world->state->tick + 1);
    write_bytes(writer, mark, sizeof mark);
    write_number(writer, ATTACHMENT_VERSION);
    write_roster(&scene->bodies, RECORD_BODY_KEYS, RECORD_BODY_ID, writer);
    if (scene->joints.keys.count > 0)
        write_roster(&scene->joints, RECORD_JOINT_KEYS, RECORD_JOINT_ID, writer);
    Library library = library_make(scene->world);
    cn_status status = CN_OK;
    for (uint32_t i = first; status == CN_OK && i < scene->actions.count; ++i)
        status = gather_geometry(scene, &actions[i], &library);
    write_geometry_records(writer, &library);
    library_release(&library);
    for (uint32_t i = first; i < scene->actions.count; ++i)
        write_action(scene, &actions[i], writer);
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
    if (verb == VERB_GRAVITY ? heading.subject != NONE : heading.subject >= roster_of(scene, verb)->ids.count)
        return FAIL_MALFORMED(error, "an action names the wrong body or joint");
    if (count > 0 && heading.tick < ITEMS(Action, scene->actions)[count - 1].tick)
        return FAIL_MALFORMED(error, "actions are out of order");
    memset(action, 0, sizeof *action);
    action->tick = heading.tick;
    action->entry = heading.entry;
    action->verb = (Verb)verb;
    action->subject = heading.subject;
    return CN_OK;
}

static cn_status read_body_fields(Reader *reader, Action *action, cn_error *error) {
    FieldSet allowed = verb_fields[action->verb].body;
    action->def = CN(body_defaults)();
    TRY(read_fields(reader, &body_fields, &action->def, allowed, error));
    if (!read_selection(reader, &body_fields, allowed, &action->given))
        return FAIL_MALFORMED(error, "an action sets a field that it cannot");
    return CN_OK;
}

static cn_status read_colliders(Scene *scene, Reader *reader, const Library *library, Action *action) {
    action->first_collider = scene->colliders.count;
    for (; reader->left > 0; ++action->def.collider_count) {
        ColliderDef def;
        TRY(read_collider_def(reader, library, &def));
        if (!keep_collider(scene, &def))
            return FAIL_MEMORY(&scene->world->error);
    }
    return CN_OK;
}

static cn_status read_action(Scene *scene, Reader *reader, const Library *library, cn_error *error) {
    Action action;
    TRY(read_heading(scene, reader, &action, error));
    if (verb_fields[action.verb].arguments)
        TRY(read_fields(reader, &argument_fields, &action, verb_fields[action.verb].arguments, error));
    if (verb_fields[action.verb].body)
        TRY(read_body_fields(reader, &action, error));
    if (action.verb == VERB_SPAWN)
        TRY(read_colliders(scene, reader, library, &action));
    if (edits_joint(action.verb))
        TRY(read_joint_edit(scene, reader, &action, error));
    if (!reader_is_spent(reader))
        return FAIL_MALFORMED(error, "an action has the wrong length");
    uint32_t count = scene->actions.count;
    scene->info.action_count += count == 0 || ITEMS(Action, scene->actions)[count - 1].entry != action.entry;
    return list_add(&scene->memory, &scene->actions, &action, sizeof action) ? CN_OK : FAIL_MEMORY(error);
}

static cn_status read_records(Scene *scene, Reader *records, Library *library, cn_error *error) {
    Reader reader;
    if (!read_record_if(records, RECORD_BODY_KEYS, &reader))
        return FAIL_MALFORMED(error, "the list of bodies is missing or cut short");
    TRY(read_roster(&scene->memory, &scene->bodies, &reader, records, RECORD_BODY_ID, error));
    if (read_record_if(records, RECORD_JOINT_KEYS, &reader))
        TRY(read_roster(&scene->memory, &scene->joints, &reader, records, RECORD_JOINT_ID, error));
    TRY(read_geometry_records(records, library));
    while (read_record_if(records, RECORD_ACTION, &reader))
        TRY(read_action(scene, &reader, library, error));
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
