// Reads groups of colliders: a file's section of them, and those of its actions.
#include "scene/loader/loader.h"

static cn_status read_group(Loader *loader, const Place *place, const Value *object, Action *action) {
    const Value *key, *colliders;
    TRY(require_member(loader->source, place, object, "key", &key));
    TRY(require_member(loader->source, place, object, "colliders", &colliders));
    TRY(read_whole(loader->source, AT_KEY(place, "key"), key, 0, CN_LAST_GROUP, &action->group));
    return read_kept_colliders(loader, place, object, &action->first_collider, &action->collider_count);
}

cn_status read_group_verb(Loader *loader, const Place *place, const Value *value, Action *action) {
    if (action->verb == VERB_REMOVE_GROUP)
        return read_whole(loader->source, place, value, 0, CN_LAST_GROUP, &action->group);
    TRY(expect_keys(loader->source, place, value, (const char *const[]){"key", "colliders", NULL}));
    return read_group(loader, place, value, action);
}

static cn_status load_group(Loader *loader, const Place *place, const Value *object) {
    const Source *source = loader->source;
    const Scene *scene = loader->scene;
    const cn_error *cause = CN(world_last_error)(scene->world);
    const Value *name;
    Action action = {0};
    CN(body_id) body;
    uint32_t count;
    TRY(expect_keys(source, place, object, (const char *const[]){"body", "key", "colliders", NULL}));
    TRY(require_member(source, place, object, "body", &name));
    TRY(read_reference(source, AT_KEY(place, "body"), name, &scene->bodies.ids, "the id of any body", &action.subject));
    TRY(read_group(loader, place, object, &action));
    TRY(relay(source, place, CN(body_find)(scene->world, roster_id_key(&scene->bodies, action.subject), &body), cause));
    TRY(relay(source, place, CN(group_get_colliders)(scene->world, body, action.group, NULL, 0, &count), cause));
    if (count > 0)
        return REFUSE(source, AT_KEY(place, "key"), "names a group in which that body has colliders already");
    return relay(source, place,
                 CN(group_set)(scene->world, body, action.group, action_colliders(scene, &action),
                               action.collider_count, CN_WAKE),
                 cause);
}

cn_status load_groups(Loader *loader, const Place *place, const Value *section) {
    TRY(expect_type(loader->source, place, section, VALUE_LIST));
    for (uint32_t i = 0; i < value_length(section); ++i)
        TRY(load_group(loader, AT_INDEX(place, i), value_item(section, i)));
    return CN_OK;
}
