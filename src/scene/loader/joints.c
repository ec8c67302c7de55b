// Reads joints, and changes to them.
#include "geometry/path.h"
#include "scene/loader/loader.h"

// The first of a motor's fields.
#define MOTOR_MODE BIT(0)

static bool lacks_motor_mode(const Group *group) {
    return strcmp(group->table->name, "motor") == 0 && !(*group->given & MOTOR_MODE);
}

// A motor that does not state its mode takes it from what it is told to do.
static cn_status infer_motor_mode(const Group *group) {
    bool has_target = value_member(group->object, "target") != NULL;
    if (lacks_motor_mode(group) && (has_target || value_member(group->object, "velocity"))) {
        ((cn_motor *)group->members)->mode = has_target ? CN_MOTOR_POSITION : CN_MOTOR_VELOCITY;
        *group->given |= MOTOR_MODE;
    }
    return CN_OK;
}

// A new motor has no mode to keep.
cn_status require_motor_mode(const Group *group) {
    TRY(infer_motor_mode(group));
    if (lacks_motor_mode(group))
        return REFUSE(group->source, group->place, "would be off; give it a \"velocity\", a \"target\" or a \"mode\"");
    return CN_OK;
}

static bool has_key(FieldSet fields, const char *key) {
    for (uint32_t i = 0; i < joint_fields.count; ++i)
        if ((fields & BIT(i)) && strcmp(joint_fields.fields[i].name, key) == 0)
            return true;
    return false;
}

static bool type_has_key(cn_joint_type type, const char *key) {
    return strcmp(key, "points") == 0 ? type == CN_JOINT_PATH : has_key(joint_fields_of(type), key);
}

// A key of another type, or of the other dimension, is no misspelling.
static cn_status refuse_foreign_key(const Source *source, const Place *place, cn_joint_type type) {
    const char *key = place->key;
    if (type_has_key(type, key) || !(has_key(ALL_FIELDS, key) || type_has_key(CN_JOINT_PATH, key)))
        return CN_OK;
    cn_status status = REFUSE(source, place, "has no use in a %dD %s joint", DIMENSION, joint_type_names[type]);
    uint32_t owners = 0;
    for (uint32_t other = 0; other < JOINT_TYPE_COUNT; ++other)
        if (type_has_key(other, key))
            report_more(source, "%s%s", owners++ ? ", " : "; it belongs to ", joint_type_names[other]);
    return status;
}

static cn_status read_end(const Loader *loader, const Place *place, const Value *name, uint32_t *end) {
    *end = !name ? END_KEPT : END_WORLD;
    if (!name || value_type(name) == VALUE_NULL)
        return CN_OK;
    uint32_t index;
    TRY(read_reference(loader->source, place, name, &loader->scene->bodies.ids, "the id of any body", &index));
    *end = END_FIRST_BODY + index;
    return CN_OK;
}

static cn_status read_points(Loader *loader, const Place *place, const Value *list, JointEdit *edit) {
    TRY(expect_type(loader->source, place, list, VALUE_LIST));
    edit->point_count = value_length(list);
    if (edit->point_count < 2 || edit->point_count > MAX_PATH_POINTS)
        return REFUSE(loader->source, place, "must hold 2 to %d points, not %u", MAX_PATH_POINTS, edit->point_count);
    for (uint32_t i = 0; i < edit->point_count; ++i) {
        float axes[DIMENSION];
        TRY(read_floats(loader->source, AT_INDEX(place, i), value_item(list, i), DIMENSION, axes));
        Vec point = vec_from_axes(axes);
        if (!list_add(loader->memory, &loader->scene->points, &point, sizeof point))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}

static cn_status read_edit(Loader *loader, const Place *place, const Value *object, cn_joint_type type, bool is_new,
                           JointEdit *edit) {
    const char *const keys[] = {"id", "body_a", "body_b", type == CN_JOINT_PATH ? "points" : NULL, NULL};
    Form form = {.table = &joint_fields,
                 .left_out = ~(joint_fields_of(type) & EDITED_JOINT_FIELDS),
                 .other_keys = is_new ? keys : keys + 1,
                 .finish_group = is_new ? require_motor_mode : infer_motor_mode};
    for (Member member = {0}; value_next_member(object, &member);)
        TRY(refuse_foreign_key(loader->source, AT_KEY(place, member.key), type));
    *edit = (JointEdit){.def = CN(joint_defaults)(type), .first_point = loader->scene->points.count};
    TRY(read_form(loader->source, place, object, &form, &edit->def, edit->given));
    for (int side = 0; side < 2; ++side)
        TRY(read_end(loader, AT_KEY(place, end_key(side)), value_member(object, end_key(side)), &edit->ends[side]));
    const Value *points = value_member(object, "points");
    if (is_new && type == CN_JOINT_PATH)
        TRY(require_member(loader->source, place, object, "points", &points));
    return points ? read_points(loader, AT_KEY(place, "points"), points, edit) : CN_OK;
}

cn_status read_joint(Loader *loader, Place *place, const Value *object, JointEdit *edit) {
    const Value *name;
    uint32_t type;
    TRY(read_id(loader, place, object, NOUN_JOINT));
    TRY(require_member(loader->source, place, object, "type", &name));
    TRY(read_choice(loader->source, AT_KEY(place, "type"), name, joint_type_names, &type));
    TRY(read_edit(loader, place, object, type, true, edit));
    if (!place->label)
        return CN_OK;

    edit->given[0] |= BIT(JOINT_KEY);
    if (!list_add(loader->memory, &loader->joint_types, &type, sizeof type))
        return REFUSE_MEMORY(loader->source);
    return claim_id(loader, &loader->scene->joints, place->label, &edit->def.key);
}

cn_status read_joint_change(Loader *loader, const Place *place, const Value *object, uint32_t id_index,
                            JointEdit *edit) {
    TRY(expect_type(loader->source, place, object, VALUE_OBJECT));
    TRY(read_edit(loader, place, object, ITEMS(uint32_t, loader->joint_types)[id_index], false, edit));
    cn_error cause;
    return relay(loader->source, place, fields_check_fixed(&joint_fields, edit->given[0], &cause), &cause);
}

static cn_status load_joint(Loader *loader, Place *place, const Value *object) {
    Scene *scene = loader->scene;
    JointEdit edit;
    TRY(read_joint(loader, place, object, &edit));
    JointDef def = CN(joint_defaults)(edit.def.type);
    def.name = place->label;
    TRY(apply_joint_edit(scene, loader->source, place, &edit, &def));
    CN(joint_id) id;
    cn_status status = CN(joint_create)(scene->world, &def, CN_LET_SLEEP, &id);
    if (status == CN_OK && def.key == CN_AUTOMATIC_KEY)
        status = CN(joint_get)(scene->world, id, &def);
    TRY(relay(loader->source, place, status, CN(world_last_error)(scene->world)));
    scene->points.count = edit.first_point; // The world has its own copy.
    return roster_add_key(loader->memory, &scene->joints, def.key) ? CN_OK : REFUSE_MEMORY(loader->source);
}

cn_status load_joints(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i)
        TRY(load_joint(loader, AT_INDEX(place, i), value_item(section, i)));
    return CN_OK;
}
