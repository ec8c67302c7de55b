// Reads a scene's actions, puts them in order and tries them out.
#include "base/sort.h"
#include "scene/loader/loader.h"

const char *const verb_names[VERB_COUNT + 1] = {
    [VERB_GRAVITY] = "gravity",
    [VERB_SPAWN] = "spawn",
    [VERB_SPAWN_JOINT] = "spawn_joint",
    [VERB_SPAWN_RULE] = "spawn_rule",
    [VERB_SPAWN_ARTICULATION] = "spawn_articulation",
    [VERB_SET] = "set",
    [VERB_SET_COLLIDER] = "set_collider",
    [VERB_SET_JOINT] = "set_joint",
    [VERB_SET_MATERIAL] = "set_material",
    [VERB_SET_RULE] = "set_rule",
    [VERB_SET_ARTICULATION] = "set_articulation",
    [VERB_REACH] = "reach",
    [VERB_EDIT_HEIGHT_FIELD] = "edit_height_field",
    [VERB_EDIT_GRID] = "edit_grid",
    [VERB_SET_GROUP] = "set_group",
    [VERB_REMOVE_GROUP] = "remove_group",
    [VERB_DROP_THROUGH] = "drop_through",
    [VERB_TARGET] = "target",
    [VERB_FORCE] = "force",
    [VERB_TORQUE] = "torque",
    [VERB_IMPULSE] = "impulse",
    [VERB_ANGULAR_IMPULSE] = "angular_impulse",
    [VERB_REMOVE_ARTICULATION] = "remove_articulation",
    [VERB_REMOVE_RULE] = "remove_rule",
    [VERB_REMOVE_JOINT] = "remove_joint",
    [VERB_REMOVE] = "remove",
    [VERB_COMMAND] = "command",
};

const char *const noun_names[NOUN_COUNT] = {"body", "joint", "material", "rule", "articulation"};

cn_status add_action(Loader *loader, const Action *action) {
    if (!list_add(loader->memory, &loader->scene->actions, action, sizeof *action))
        return REFUSE_MEMORY(loader->source);
    return CN_OK;
}

static cn_status expect_one_noun(const Source *source, const Place *place, const Value *entry) {
    const char *first = NULL;
    for (Noun noun = 0; noun < NOUN_COUNT; ++noun) {
        if (!value_member(entry, noun_names[noun]))
            continue;
        if (first)
            return REFUSE(source, place, "has both \"%s\" and \"%s\"; give each an entry of its own", first,
                          noun_names[noun]);
        first = noun_names[noun];
    }
    return CN_OK;
}

cn_status read_tick(const Source *source, const Place *place, const Value *entry, uint64_t *tick) {
    const Value *value;
    TRY(require_member(source, place, entry, "tick", &value));
    return read_whole(source, AT_KEY(place, "tick"), value, 1, (uint64_t)1 << 52, tick);
}

// Checks an entry's keys, and reads what its verbs share.
static cn_status read_head(const Source *source, const Place *place, const Value *entry, Action *action) {
    enum { OTHER_KEYS = 8 };
    const char *keys[OTHER_KEYS + VERB_COUNT + 1] = {"tick",     "body", "collider",     "joint",
                                                     "material", "rule", "articulation", "point"};
    uint32_t count = OTHER_KEYS;
    for (Verb verb = 0; verb < VERB_COMMAND; ++verb)
        if (verb == VERB_SET || !is_set(verb))
            keys[count++] = verb_key(verb);
    TRY(expect_keys(source, place, entry, keys));
    TRY(expect_one_noun(source, place, entry));
    *action = (Action){.entry = place->index, .subject = NONE};
    return read_tick(source, place, entry, &action->tick);
}

// Gives an object that has just been read its place in the roster, and makes it the action's subject.
static cn_status enrol(Loader *loader, const Place *place, Roster *roster, Action *action) {
    if (!place->label)
        return REFUSE(loader->source, place, "needs an \"id\"");
    action->subject = roster->ids.count - 1;
    return roster_add_key(loader->memory, roster, roster_id_key(roster, action->subject))
               ? CN_OK
               : REFUSE_MEMORY(loader->source);
}

static cn_status read_spawn(Loader *loader, Place *place, const Value *body, Action *action) {
    Scene *scene = loader->scene;
    BodyDef *def = &action->def.body;
    TRY(read_body(loader, place, body, def));
    for (uint32_t i = 0; i < def->collider_count; ++i)
        if (!keep_collider(scene, &def->colliders[i], action))
            return REFUSE_MEMORY(loader->source);
    def->name = NULL;
    def->colliders = NULL;
    return enrol(loader, place, &scene->bodies, action);
}

static cn_status read_joint_verb(Loader *loader, Place *place, const Value *object, Action *action) {
    Scene *scene = loader->scene;
    JointEdit edit;
    if (action->verb == VERB_SPAWN_JOINT) {
        TRY(read_joint(loader, place, object, &edit));
        TRY(enrol(loader, place, &scene->joints, action));
    } else {
        place->label = names_get(&scene->joints.ids, action->subject);
        TRY(read_joint_change(loader, place, object, action->subject, &edit));
    }
    return keep_joint_edit(scene, &edit, action) ? CN_OK : REFUSE_MEMORY(loader->source);
}

// Whether the entry names the verb's subject under its noun, and not in the verb's own value.
static bool takes_noun(Verb verb) { return verb >= VERB_SET && verb <= VERB_ANGULAR_IMPULSE; }
static bool takes_point(Verb verb) { return verb >= VERB_FORCE && verb <= VERB_IMPULSE; }

static cn_status read_subject(const Loader *loader, const Place *place, const Value *entry, const char *key,
                              Action *action) {
    static const char *const kinds[NOUN_COUNT] = {"the id of any body", "the id of any joint",
                                                  "a name in \"materials\"", "the id of any rule",
                                                  "the id of any articulation"};
    const Value *id;
    TRY(require_member(loader->source, place, entry, key, &id));
    return read_reference(loader->source, AT_KEY(place, key), id, &roster_of(loader->scene, action->verb)->ids,
                          kinds[noun_of(action->verb)], &action->subject);
}

static cn_status read_body_fields(const Source *source, const Place *place, const Value *object, FieldSet left_out,
                                  Action *action) {
    action->def.body = CN(body_defaults)();
    TRY(read_form(source, place, object, &(Form){.table = &body_fields, .left_out = left_out}, &action->def,
                  &action->given));
    cn_error cause;
    return relay(source, place, fields_check_fixed(&body_fields, action->given, &cause), &cause);
}

static bool table_has(const FieldTable *table, const char *key) {
    for (uint32_t i = 0; i < table->count; ++i)
        if (strcmp(table->fields[i].name, key) == 0)
            return true;
    return false;
}

// In a body's `set`, a key of a collider is no misspelling.
static cn_status refuse_collider_keys(const Source *source, const Place *place, const Value *object) {
    TRY(expect_type(source, place, object, VALUE_OBJECT));
    for (Member member = {0}; value_next_member(object, &member);) {
        bool fits = table_has(&collider_fields, member.key) || find_word(held_shape_keys, member.key) != NONE;
        if (fits && !table_has(&body_fields, member.key))
            return REFUSE(source, AT_KEY(place, member.key),
                          "is a collider's field; add \"collider\": 0 to the action for the body's first");
    }
    return CN_OK;
}

static const Field collider_number = {.type = FIELD_UINT32, .count = 1, .high = UINT32_MAX};
static const Field drop_time = {.type = FIELD_FLOAT, .count = 1, .high = MAX_DROP_TIME};

// A push has the form and the range of the lasting force or torque.
static cn_status read_verb(Loader *loader, const Place *place, const Value *entry, Action *action) {
    const Source *source = loader->source;
    const Field *fields = body_fields.fields;
    const char *key = verb_key(action->verb);
    Place *verb_place = AT_KEY(place, key);
    const Value *value = value_member(entry, key);
    if (takes_noun(action->verb))
        TRY(read_subject(loader, place, entry, noun_names[noun_of(action->verb)], action));
    if (edits_collider(action->verb))
        TRY(read_member_as(source, place, entry, "collider", &collider_number, &action->collider));
    switch (action->verb) {
    case VERB_GRAVITY:
        return read_member_as(source, place, entry, key, &world_fields.fields[WORLD_GRAVITY], &action->vector);
    case VERB_SPAWN:
        return read_spawn(loader, verb_place, value, action);
    case VERB_SPAWN_JOINT:
    case VERB_SET_JOINT:
        return read_joint_verb(loader, verb_place, value, action);
    case VERB_SPAWN_RULE:
        TRY(read_rule(loader, verb_place, value, &action->def.rule));
        return enrol(loader, verb_place, &loader->scene->rules, action);
    case VERB_SPAWN_ARTICULATION:
        TRY(read_articulation_verb(loader, verb_place, value, action));
        return enrol(loader, verb_place, &loader->scene->articulations, action);
    case VERB_SET_ARTICULATION:
    case VERB_REACH:
        verb_place->label = names_get(&loader->scene->articulations.ids, action->subject);
        return read_articulation_verb(loader, verb_place, value, action);
    case VERB_SET:
        TRY(refuse_collider_keys(source, verb_place, value));
        return read_body_fields(source, verb_place, value, BIT(BODY_NAME), action);
    case VERB_SET_COLLIDER:
        return read_collider_change(loader, verb_place, value, action);
    case VERB_SET_MATERIAL:
        return read_material_change(loader, verb_place, value, action);
    case VERB_SET_RULE:
        return read_rule_change(loader, verb_place, value, action);
    case VERB_EDIT_HEIGHT_FIELD:
        return read_field_edit(loader->scene, source, verb_place, value, action);
    case VERB_EDIT_GRID:
        return read_grid_action(loader, verb_place, value, action);
    case VERB_SET_GROUP:
    case VERB_REMOVE_GROUP:
        return read_group_verb(loader, verb_place, value, action);
    case VERB_DROP_THROUGH:
        return read_member_as(source, place, entry, key, &drop_time, &action->seconds);
    case VERB_TARGET:
        return read_body_fields(source, verb_place, value, ~(BIT(BODY_POSITION) | BIT(BODY_ROTATION)), action);
    case VERB_FORCE:
    case VERB_IMPULSE:
        action->has_point = value_member(entry, "point") != NULL;
        TRY(read_member_as(source, place, entry, "point", &fields[BODY_POSITION], &action->point));
        return read_member_as(source, place, entry, key, &fields[BODY_LASTING_FORCE], &action->vector);
    case VERB_TORQUE:
    case VERB_ANGULAR_IMPULSE:
        // A torque is the same about every point, so the point is only checked.
        TRY(read_member_as(source, place, entry, "point", &fields[BODY_POSITION], &(Pos){0}));
        return read_member_as(source, place, entry, key, &fields[BODY_LASTING_TORQUE], &action->spin);
    default:
        return read_subject(loader, place, entry, key, action);
    }
}

// What `set` means in this entry.
static Verb set_verb(const Value *entry) {
    for (Verb verb = VERB_SET_JOINT; verb <= VERB_SET_ARTICULATION; ++verb)
        if (value_member(entry, noun_names[noun_of(verb)]))
            return verb;
    return value_member(entry, "collider") ? VERB_SET_COLLIDER : VERB_SET;
}

static bool has_verb(const Value *entry, Verb verb) {
    return value_member(entry, verb_key(verb)) && (!is_set(verb) || verb == set_verb(entry));
}

static cn_status load_verbs(Loader *loader, const Place *place, const Value *entry, Verb first, Verb end) {
    Action head;
    if (kind_of_entry(entry))
        return end == VERB_COMMAND ? load_commands(loader, place, entry, false) : CN_OK;
    TRY(read_head(loader->source, place, entry, &head));
    for (Verb verb = first; verb < end; ++verb) {
        if (!has_verb(entry, verb))
            continue;
        Action action = head;
        action.verb = verb;
        TRY(read_verb(loader, place, entry, &action));
        TRY(add_action(loader, &action));
    }
    return CN_OK;
}

static cn_status expect_every_key_used(const Source *source, const Place *place, const Value *entry) {
    bool acts = false, uses_noun[NOUN_COUNT] = {0}, uses_collider = false, uses_point = false;
    for (Verb verb = 0; verb < VERB_COMMAND; ++verb) {
        bool present = has_verb(entry, verb);
        acts |= present;
        uses_noun[noun_of(verb)] |= present && takes_noun(verb);
        uses_collider |= present && edits_collider(verb);
        uses_point |= present && takes_point(verb);
    }
    if (!acts)
        return REFUSE(source, place, "does nothing; give it a key such as \"remove\" or \"impulse\"");
    for (Noun noun = 0; noun < NOUN_COUNT; ++noun)
        if (!uses_noun[noun] && value_member(entry, noun_names[noun]))
            return REFUSE(source, AT_KEY(place, noun_names[noun]), "has no use without %s\"set\"",
                          noun == NOUN_BODY           ? "a push, \"target\" or "
                          : noun == NOUN_ARTICULATION ? "\"reach\" or "
                                                      : "");
    if (!uses_collider && value_member(entry, "collider"))
        return REFUSE(source, AT_KEY(place, "collider"),
                      "has no use without a body's \"set\", \"edit_grid\" or \"edit_height_field\"");
    if (!uses_point && value_member(entry, "point"))
        return REFUSE(source, AT_KEY(place, "point"), "has no use without \"force\" or \"impulse\"");
    return CN_OK;
}

static bool action_before(const void *first, const void *second) {
    const Action *a = first, *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick;
    return a->entry != b->entry ? a->entry < b->entry : a->verb < b->verb;
}

static cn_status sort_actions(Loader *loader) {
    List *actions = &loader->scene->actions;
    Buffer spare = {0};
    if (!buffer_reserve(loader->memory, &spare, actions->count, sizeof(Action)))
        return REFUSE_MEMORY(loader->source);
    sort_items(actions->buffer.data, spare.data, actions->count, sizeof(Action), action_before);
    buffer_release(loader->memory, &spare);
    return CN_OK;
}

// Whether the engine takes an action depends on the actions before it, and not on the steps between them. So applying
// them all and rewinding finds, by the engine's own rules, a push on a static body or a body that is gone by then.
static cn_status rehearse_actions(const Loader *loader) {
    const Scene *scene = loader->scene;
    const cn_error *cause = CN(world_last_error)(scene->world);
    cn_checkpoint_id start;
    TRY(relay(loader->source, NULL, CN(checkpoint_capture)(scene->world, CN_REFUSE, &start), cause));
    for (uint32_t i = 0; i < scene->actions.count; ++i) {
        const Action *action = &ITEMS(Action, scene->actions)[i];
        TRY(apply_action(scene, loader->source, action));
        if (action->verb == VERB_COMMAND && action->kind->number == KIND_STREAM && action->command == COMMAND_CREATE)
            TRY(try_plots(scene, loader->source,
                          AT_KEY(AT_INDEX(AT_KEY(NULL, "actions"), action->entry), "spawn_stream"),
                          roster_id_key(&scene->objects[KIND_STREAM], action->subject)));
    }
    TRY(relay(loader->source, NULL, CN(checkpoint_restore)(scene->world, start), cause));
    return relay(loader->source, NULL, CN(checkpoint_release)(scene->world, start), cause);
}

static cn_status load_spawned_objects(Loader *loader, const Place *place, const Value *section) {
    FOR_EACH_KIND(kind) {
        for (uint32_t i = 0; i < value_length(section); ++i)
            if (kind_of_entry(value_item(section, i)) == *kind)
                TRY(load_commands(loader, AT_INDEX(place, i), value_item(section, i), true));
    }
    return CN_OK;
}

cn_status load_actions(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    uint32_t count = loader->scene->info.action_count = value_length(section);
    if (count == 0)
        return CN_OK;
    // The list may be in any order, so the spawns of each kind are read before what refers to them.
    static const Verb passes[] = {VERB_GRAVITY, VERB_SPAWN_JOINT, VERB_SPAWN_ARTICULATION, VERB_SET, VERB_COMMAND};
    for (uint32_t pass = 0; pass + 1 < COUNT_OF(passes); ++pass) {
        if (passes[pass] == VERB_SPAWN_JOINT)
            TRY(load_spawned_objects(loader, place, section));
        for (uint32_t i = 0; i < count; ++i)
            TRY(load_verbs(loader, AT_INDEX(place, i), value_item(section, i), passes[pass], passes[pass + 1]));
    }
    for (uint32_t i = 0; i < count; ++i)
        if (!kind_of_entry(value_item(section, i)))
            TRY(expect_every_key_used(loader->source, AT_INDEX(place, i), value_item(section, i)));
    TRY(sort_actions(loader));
    return rehearse_actions(loader);
}
