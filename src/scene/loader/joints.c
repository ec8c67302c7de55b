// Reads joints.
#include "scene/loader/loader.h"
#include "scene/suggest.h"
#include "world/joints/definition.h"

static cn_status read_end(const Loader *loader, const Place *place, const Value *object, const char *key,
                          CN(body_id) * id) {
    const Value *name = value_member(object, key);
    uint32_t index;
    if (!name || value_type(name) == VALUE_NULL)
        return CN_OK;
    TRY(read_reference(loader, AT_KEY(place, key), name, &loader->scene->ids, "the id of any body", &index));
    return CN(body_find)(loader->scene->world, ITEMS(uint64_t, loader->scene->id_keys)[index], id);
}

static cn_status load_joint(Loader *loader, const Place *place, const Value *object) {
    static const char *const other_keys[] = {"id", "body_a", "body_b", NULL};
    const Value *type;
    uint32_t index;
    TRY(expect_type(loader->source, place, object, VALUE_OBJECT));
    TRY(require_member(loader->source, place, object, "type", &type));
    TRY(read_choice(loader->source, AT_KEY(place, "type"), type, joint_type_names, &index));
    JointDef def = CN(joint_defaults)(index);
    FieldSet left_out = ~joint_fields_of(index) | JOINT_BODY_FIELDS | BIT(JOINT_NAME);
    TRY(read_form(loader->source, place, object, &(Form){&joint_fields, left_out, other_keys}, &def, NULL));
    if (value_member(object, "motor"))
        def.motor.mode = CN_MOTOR_VELOCITY;
    TRY(read_end(loader, place, object, "body_a", &def.body_a));
    TRY(read_end(loader, place, object, "body_b", &def.body_b));
    CN(world) *world = loader->scene->world;
    return relay(loader->source, place, CN(joint_create)(world, &def, CN_LET_SLEEP, NULL), CN(world_last_error)(world));
}

cn_status load_joints(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i)
        TRY(load_joint(loader, AT_INDEX(place, i), value_item(section, i)));
    return CN_OK;
}
