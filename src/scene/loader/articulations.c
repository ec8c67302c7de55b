// Reads articulations, changes to them, and goals for them to reach.
#include "scene/loader/loader.h"
#include "world/articulations/values.h"

static cn_status read_body_id(const Loader *loader, const Place *place, const Value *name, ArticulationEdit *edit) {
    return read_reference(loader->source, place, name, &loader->scene->bodies.ids, "the id of any body", &edit->body);
}

static cn_status read_joint_ids(Loader *loader, const Place *place, const Value *list, ArticulationEdit *edit) {
    TRY(expect_type(loader->source, place, list, VALUE_LIST));
    if (value_length(list) > MAX_MEMBERS)
        return REFUSE(loader->source, place, "has %u items; the most is %d", value_length(list), MAX_MEMBERS);
    for (uint32_t i = 0; i < value_length(list); ++i) {
        uint32_t index;
        TRY(read_reference(loader->source, AT_INDEX(place, i), value_item(list, i), &loader->scene->joints.ids,
                           "the id of any joint", &index));
        if (!list_add(loader->memory, &edit->joints, &index, sizeof index))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

// Which coordinates are lines is not known yet, so a motor's cap may go by either of its names.
static cn_status read_drive_part(const Source *source, const Place *place, const Value *item, uint32_t array,
                                 void *parts) {
    bool is_linear = value_type(item) == VALUE_OBJECT && value_member(item, "max_force");
    int field = array == ARRAY_SPRINGS ? JOINT_SPRING : is_linear ? JOINT_LINEAR_MOTOR : JOINT_TURNING_MOTOR;
    const FieldTable *table = joint_fields.fields[field].group;
    void *part = (char *)parts + (size_t)place->index * table->size;
    FieldSet given;
    fields_set_defaults(table, part);
    if (value_type(item) == VALUE_NULL)
        return CN_OK;
    TRY(read_form(source, place, item, &(Form){.table = table}, part, &given));
    return require_motor_mode(&(Group){source, place, item, table, part, &given});
}

static cn_status read_array(const Source *source, const Place *place, const Value *list, uint32_t array,
                            void *entries) {
    for (uint32_t i = 0; i < value_length(list); ++i) {
        if (array == ARRAY_MOTORS || array == ARRAY_SPRINGS)
            TRY(read_drive_part(source, AT_INDEX(place, i), value_item(list, i), array, entries));
        else
            TRY(read_doubles(source, AT_INDEX(place, i), value_item(list, i), 1, (double *)entries + i));
    }
    return CN_OK;
}

static cn_status read_arrays(Loader *loader, const Place *place, const Value *object, ArticulationEdit *edit) {
    void *arrays[ARRAY_COUNT] = {0};
    const char *first = NULL;
    uint32_t count = 0;
    for (uint32_t array = 0; array < ARRAY_COUNT; ++array) {
        const Place *list_place = AT_KEY(place, array_keys[array]);
        const Value *list = value_member(object, array_keys[array]);
        if (!list)
            continue;
        TRY(expect_type(loader->source, list_place, list, VALUE_LIST));
        if (!first) {
            first = array_keys[array];
            count = value_length(list);
        }
        if (value_length(list) != count)
            return REFUSE(loader->source, list_place, "is not as long as \"%s\"; each has an item for each coordinate",
                          first);
        if (!coordinates_reserve(loader->memory, &edit->room, count))
            return REFUSE_MEMORY(loader->source);
        arrays[array] = coordinates_array(&edit->room, count, array);
        TRY(read_array(loader->source, list_place, list, array, arrays[array]));
    }
    edit->values = coordinates_gather(count, arrays);
    return CN_OK;
}

static cn_status read_fields_and_arrays(Loader *loader, const Place *place, const Value *object, Action *action,
                                        ArticulationEdit *edit) {
    enum { KEYS_OF_CREATION = 3 };
    const char *keys[KEYS_OF_CREATION + ARRAY_COUNT + 1] = {"id", "base", "joints"};
    memcpy(keys + KEYS_OF_CREATION, array_keys, ARRAY_COUNT * sizeof *keys);
    Form form = {.table = &articulation_fields,
                 .left_out = ~STATED_ARTICULATION_FIELDS,
                 .other_keys = action->verb == VERB_SPAWN_ARTICULATION ? keys : array_keys};
    action->def.articulation = CN(articulation_defaults)();
    TRY(read_form(loader->source, place, object, &form, &action->def, &action->given));
    return read_arrays(loader, place, object, edit);
}

static cn_status read_new(Loader *loader, Place *place, const Value *object, Action *action, ArticulationEdit *edit) {
    const Value *joints;
    TRY(read_id(loader, place, object, NOUN_ARTICULATION));
    TRY(read_fields_and_arrays(loader, place, object, action, edit));
    TRY(require_member(loader->source, place, object, "joints", &joints));
    TRY(expect_items(loader->source, AT_KEY(place, "joints"), joints));
    TRY(read_joint_ids(loader, AT_KEY(place, "joints"), joints, edit));
    const Value *base = value_member(object, "base");
    if (base && value_type(base) != VALUE_NULL)
        TRY(read_body_id(loader, AT_KEY(place, "base"), base, edit));
    return place->label ? claim_id(loader, &loader->scene->articulations, place->label, &action->def.articulation.key)
                        : CN_OK;
}

static cn_status read_goal(Loader *loader, const Place *place, const Value *object, Action *action,
                           ArticulationEdit *edit) {
    static const char *const keys[] = {"link", "held", "sets", NULL};
    static const char *const choices[] = {"targets", "positions", NULL};
    Form form = {.table = &reach_fields, .left_out = BIT(REACH_LINK), .other_keys = keys};
    const Value *link;
    action->def.goal = CN(reach_defaults)();
    TRY(read_form(loader->source, place, object, &form, &action->def, NULL));
    TRY(require_member(loader->source, place, object, "link", &link));
    TRY(read_body_id(loader, AT_KEY(place, "link"), link, edit));
    const Value *held = value_member(object, "held"), *sets = value_member(object, "sets");
    uint32_t choice = 0;
    if (sets)
        TRY(read_choice(loader->source, AT_KEY(place, "sets"), sets, choices, &choice));
    edit->places = choice == 1;
    return held ? read_joint_ids(loader, AT_KEY(place, "held"), held, edit) : CN_OK;
}

cn_status read_articulation_verb(Loader *loader, Place *place, const Value *object, Action *action) {
    ArticulationEdit *edit = add_articulation_edit(loader->scene, action);
    cn_error cause;
    if (!edit)
        return REFUSE_MEMORY(loader->source);
    if (action->verb == VERB_SPAWN_ARTICULATION)
        return read_new(loader, place, object, action, edit);
    if (action->verb == VERB_REACH)
        return read_goal(loader, place, object, action, edit);
    TRY(read_fields_and_arrays(loader, place, object, action, edit));
    return relay(loader->source, place, fields_check_fixed(&articulation_fields, action->given, &cause), &cause);
}

static cn_status load_articulation(Loader *loader, Place *place, const Value *object) {
    Scene *scene = loader->scene;
    Action action = {.verb = VERB_SPAWN_ARTICULATION};
    CN(articulation_id) id;
    ArticulationDef def;
    TRY(read_articulation_verb(loader, place, object, &action));
    TRY(spawn_articulation(scene, loader->source, place, &action, CN_LET_SLEEP, &id));
    articulation_edit_release(loader->memory,
                              &ITEMS(ArticulationEdit, scene->articulation_edits)[--scene->articulation_edits.count]);
    TRY(relay(loader->source, place, CN(articulation_get)(scene->world, id, &def), CN(world_last_error)(scene->world)));
    return roster_add_key(loader->memory, &scene->articulations, def.key) ? CN_OK : REFUSE_MEMORY(loader->source);
}

cn_status load_articulations(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i)
        TRY(load_articulation(loader, AT_INDEX(place, i), value_item(section, i)));
    return CN_OK;
}
