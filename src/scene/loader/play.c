// Applies a scene's actions to its world.
#include "scene/loader/joint_edit.h"
#include "scene/report.h"

#include <inttypes.h>

static cn_status change_gravity(CN(world) * world, Vec gravity) {
    WorldDef def;
    TRY(CN(world_get)(world, &def));
    def.gravity = gravity;
    return CN(world_set)(world, &def, CN_WAKE);
}

static cn_status spawn(const Scene *scene, const Action *action) {
    BodyDef def = action->def;
    def.name = names_get(&scene->bodies.ids, action->subject);
    def.colliders = def.collider_count ? ITEMS(ColliderDef, scene->colliders) + action->first_collider : NULL;
    return CN(body_create)(scene->world, &def, NULL);
}

// What a `set` or a `target` leaves out stays as it is.
static cn_status change_body(CN(world) * world, CN(body_id) id, const Action *action) {
    BodyDef def;
    TRY(CN(body_get)(world, id, &def));
    fields_copy(&body_fields, action->given, &action->def, &def);
    if (action->verb == VERB_TARGET)
        return CN(body_set_target)(world, id, def.position, def.rotation);
    bool wants_sleep = (action->given & BIT(BODY_SLEEPING)) && def.sleeping;
    return CN(body_set)(world, id, &def, wants_sleep ? CN_LET_SLEEP : CN_WAKE);
}

static cn_status perform(const Scene *scene, const Action *action, CN(body_id) id) {
    CN(world) *world = scene->world;
    switch (action->verb) {
    case VERB_GRAVITY:
        return change_gravity(world, action->vector);
    case VERB_SPAWN:
        return spawn(scene, action);
    case VERB_SET:
    case VERB_TARGET:
        return change_body(world, id, action);
    case VERB_FORCE:
        return action->has_point ? CN(body_add_force_at)(world, id, action->vector, action->point, CN_WAKE)
                                 : CN(body_add_force)(world, id, action->vector, CN_WAKE);
    case VERB_TORQUE:
        return CN(body_add_torque)(world, id, action->spin, CN_WAKE);
    case VERB_IMPULSE:
        return action->has_point ? CN(body_add_impulse_at)(world, id, action->vector, action->point, CN_WAKE)
                                 : CN(body_add_impulse)(world, id, action->vector, CN_WAKE);
    case VERB_ANGULAR_IMPULSE:
        return CN(body_add_angular_impulse)(world, id, action->spin, CN_WAKE);
    default:
        return CN(body_remove)(world, id, CN_WAKE);
    }
}

static cn_status refuse_absent(const Source *source, const Place *place, const Action *action) {
    report(source, CN_STALE_ID, place, "is at tick %" PRIu64 ", when that %s is removed or not yet spawned",
           action->tick, acts_on_joint(action->verb) ? "joint" : "body");
    return CN_STALE_ID;
}

static cn_status apply_to_joint(const Scene *scene, const Source *source, const Place *place, const Action *action) {
    CN(world) *world = scene->world;
    const cn_error *cause = CN(world_last_error)(world);
    JointDef def;
    if (action->verb == VERB_SPAWN_JOINT) {
        const JointEdit *edit = joint_edit_of(scene, action);
        def = CN(joint_defaults)(edit->def.type);
        def.name = place->label;
        TRY(apply_joint_edit(scene, source, place, edit, &def));
        return relay(source, place, CN(joint_create)(world, &def, CN_WAKE, NULL), cause);
    }
    CN(joint_id) id;
    if (CN(joint_find)(world, roster_id_key(&scene->joints, action->subject), &id) != CN_OK)
        return refuse_absent(source, place, action);
    if (action->verb == VERB_REMOVE_JOINT)
        return relay(source, place, CN(joint_remove)(world, id, CN_WAKE), cause);
    TRY(relay(source, place, CN(joint_get)(world, id, &def), cause));
    TRY(apply_joint_edit(scene, source, place, joint_edit_of(scene, action), &def));
    return relay(source, place, CN(joint_set)(world, id, &def, CN_WAKE), cause);
}

cn_status apply_action(const Scene *scene, const Source *source, const Action *action) {
    Place *entry = AT_INDEX(AT_KEY(NULL, "actions"), action->entry);
    Place *place = AT_KEY(entry, verb_key(action->verb));
    if (action->subject != NONE)
        place->label = names_get(&roster_of(scene, action->verb)->ids, action->subject);
    if (acts_on_joint(action->verb))
        return apply_to_joint(scene, source, place, action);
    CN(body_id) id = {0};
    bool needs_body = action->subject != NONE && action->verb != VERB_SPAWN;
    if (needs_body && CN(body_find)(scene->world, roster_id_key(&scene->bodies, action->subject), &id) != CN_OK)
        return refuse_absent(source, place, action);
    cn_status status = perform(scene, action, id);
    const cn_error *cause = CN(world_last_error)(scene->world);
    // Only a definition's fields are keys in the file; the others are the names of arguments.
    if (status == CN_OK || action->verb == VERB_SPAWN || action->verb == VERB_SET)
        return relay(source, place, status, cause);
    report(source, status, place, "is refused: %s", cause->message);
    return status;
}

uint32_t first_action_at(const Scene *scene, uint64_t tick) {
    uint32_t low = 0, high = scene->actions.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (ITEMS(Action, scene->actions)[middle].tick < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

cn_status CN(scene_apply_actions)(const Scene *scene, cn_scene_error *error) {
    Source source = {.path = scene ? scene->path.data : "scene", .error = error};
    if (!scene)
        return REFUSE(&source, NULL, "scene is NULL");
    cn_world_info info;
    TRY(relay(&source, NULL, CN(world_get_info)(scene->world, &info), CN(world_last_error)(scene->world)));
    const Action *actions = scene->actions.buffer.data;
    uint64_t tick = info.tick + 1;
    for (uint32_t i = first_action_at(scene, tick); i < scene->actions.count && actions[i].tick == tick; ++i)
        TRY(apply_action(scene, &source, &actions[i]));
    return CN_OK;
}
