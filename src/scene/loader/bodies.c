// Reads bodies and their colliders.
#include "base/hash.h"
#include "scene/loader/loader.h"

// A key that follows from the id makes the order of a file's bodies irrelevant. Automatic keys have the top bit set.
static uint64_t key_from_id(const char *id) { return hash_finish(hash_text(0, id)) >> 1; }

static cn_status read_collider(Loader *loader, const Place *place, const Value *object, ColliderDef *def) {
    static const char *const other_keys[] = {"shape", NULL};
    *def = CN(collider_defaults)();
    TRY(read_form(loader->source, place, object, &(Form){&collider_fields, 0, other_keys}, def, NULL));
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

static cn_status read_id(Loader *loader, Place *place, const Value *object, BodyDef *def) {
    const Source *source = loader->source;
    if (value_member(object, "name"))
        return REFUSE(source, AT_KEY(place, "name"), "is an unknown key; did you mean \"id\"?");
    if (!value_member(object, "id"))
        return CN_OK;
    TRY(read_member_as(source, place, object, "id", &body_fields.fields[BODY_NAME], &def->name));
    if (!def->name[0])
        return REFUSE(source, AT_KEY(place, "id"), "is empty; leave it out for a body without one");
    if (names_find(&loader->scene->ids, def->name) != NONE)
        return REFUSE(source, AT_KEY(place, "id"), "is \"%.80s\", as an earlier body's is; ids must be unique",
                      def->name);
    place->label = def->name;
    return CN_OK;
}

cn_status read_body(Loader *loader, Place *place, const Value *object, BodyDef *def) {
    static const char *const other_keys[] = {"id", "colliders", NULL};
    *def = CN(body_defaults)();
    TRY(expect_type(loader->source, place, object, VALUE_OBJECT));
    TRY(read_id(loader, place, object, def));
    TRY(read_form(loader->source, place, object, &(Form){&body_fields, BIT(BODY_NAME), other_keys}, def, NULL));
    const Value *colliders = value_member(object, "colliders");
    if (colliders)
        TRY(read_colliders(loader, AT_KEY(place, "colliders"), colliders, def));
    if (!place->label)
        return CN_OK;

    if (def->key == CN_AUTOMATIC_KEY)
        def->key = key_from_id(def->name);
    return add_id(loader->scene, def->name, def->key) ? CN_OK : REFUSE_MEMORY(loader->source);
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
        if (!list_add(loader->memory, &loader->scene->keys, &def.key, sizeof def.key))
            return REFUSE_MEMORY(loader->source);
    }
    return CN_OK;
}
