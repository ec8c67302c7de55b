// Reads bodies and their colliders.
#include "geometry/shape_types.h"
#include "scene/loader/collider_edit.h"
#include "scene/loader/loader.h"

static cn_status read_collider_fields(const Loader *loader, const Place *place, const Value *object, ColliderDef *def,
                                      FieldSet *given) {
    Form form = {.table = &collider_fields, .other_keys = held_shape_keys, .materials = material_names(loader)};
    *def = CN(collider_defaults)();
    TRY(read_form(loader->source, place, object, &form, def, given));
    return refuse_replaced_fields(loader->source, place, def, *given);
}

static cn_status read_collider(Loader *loader, const Place *place, const Value *object, ColliderDef *def) {
    TRY(read_collider_fields(loader, place, object, def, &(FieldSet){0}));
    return read_held_shape(loader, place, object, &def->shape);
}

cn_status read_collider_change(Loader *loader, const Place *place, const Value *object, Action *action) {
    const Source *source = loader->source;
    cn_error cause;
    TRY(read_collider_fields(loader, place, object, &action->def.collider, &action->given));
    TRY(relay(source, place, fields_check_fixed(&collider_fields, action->given, &cause), &cause));
    if (!value_member(object, "shape")) {
        action->has_scale = value_member(object, "scale") != NULL;
        return read_member_as(source, place, object, "scale", scale_fields, &action->scale);
    }
    ColliderDef holder = CN(collider_defaults)();
    TRY(read_held_shape(loader, place, object, &holder.shape));
    return keep_collider(loader->scene, &holder, action) ? CN_OK : REFUSE_MEMORY(source);
}

static cn_status read_colliders(Loader *loader, const Place *place, const Value *list, BodyDef *body) {
    TRY(expect_type(loader->source, place, list, VALUE_LIST));
    loader->colliders.count = 0;
    for (uint32_t i = 0; i < value_length(list); ++i) {
        ColliderDef def;
        TRY(read_collider(loader, AT_INDEX(place, i), value_item(list, i), &def));
        if (!list_add(loader->memory, &loader->colliders, &def, sizeof def))
            return REFUSE_MEMORY(loader->source);
    }
    body->colliders = loader->colliders.buffer.data;
    body->collider_count = loader->colliders.count;
    return CN_OK;
}

cn_status read_kept_colliders(Loader *loader, const Place *place, const Value *object, uint32_t *first,
                              uint32_t *count) {
    const Value *list = value_member(object, "colliders");
    BodyDef holder = {0};
    if (list)
        TRY(read_colliders(loader, AT_KEY(place, "colliders"), list, &holder));
    for (uint32_t i = 0; i < holder.collider_count; ++i)
        if (!keep_collider_in(loader->scene, &holder.colliders[i], first, count))
            return REFUSE_MEMORY(loader->source);
    return CN_OK;
}

cn_status read_body(Loader *loader, Place *place, const Value *object, BodyDef *def) {
    static const char *const other_keys[] = {"id", "colliders", NULL};
    *def = CN(body_defaults)();
    TRY(read_id(loader, place, object, NOUN_BODY));
    TRY(read_form(loader->source, place, object,
                  &(Form){.table = &body_fields, .left_out = BIT(BODY_NAME), .other_keys = other_keys}, def, NULL));
    const Value *colliders = value_member(object, "colliders");
    if (colliders)
        TRY(read_colliders(loader, AT_KEY(place, "colliders"), colliders, def));
    if (!place->label)
        return CN_OK;

    def->name = place->label;
    return claim_id(loader, &loader->scene->bodies, def->name, &def->key);
}

cn_status load_bodies(Loader *loader, const Place *place, const Value *section) {
    CN(world) *world = loader->scene->world;
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i) {
        Place *body_place = AT_INDEX(place, i);
        BodyDef def;
        CN(body_id) id;
        TRY(read_body(loader, body_place, value_item(section, i), &def));
        cn_status status = CN(body_create)(world, &def, &id);
        if (status == CN_OK && def.key == CN_AUTOMATIC_KEY)
            status = CN(body_get)(world, id, &def);
        TRY(relay(loader->source, body_place, status, CN(world_last_error)(world)));
        if (!roster_add_key(loader->memory, &loader->scene->bodies, def.key))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}
