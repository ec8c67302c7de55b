// Reads bodies and their colliders.
#include "scene/loader/loader.h"

static cn_status read_collider(Loader *loader, const Place *place, const Value *object, ColliderDef *def) {
    static const char *const other_keys[] = {"shape", NULL};
    *def = CN(collider_defaults)();
    TRY(read_form(loader->source, place, object, &(Form){.table = &collider_fields, .other_keys = other_keys}, def,
                  NULL));
    const Value *shape;
    TRY(require_member(loader->source, place, object, "shape", &shape));
    return read_shape(loader, AT_KEY(place, "shape"), shape, &def->shape);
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

cn_status read_body(Loader *loader, Place *place, const Value *object, BodyDef *def) {
    static const char *const other_keys[] = {"id", "colliders", NULL};
    *def = CN(body_defaults)();
    TRY(read_id(loader, place, object, &loader->scene->bodies, "body"));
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
