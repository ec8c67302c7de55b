// Applies a scene's actions to its world.
#include "base/float_mode.h"
#include "scene/loader/articulation_edit.h"
#include "scene/loader/collider_edit.h"
#include "scene/loader/joint_edit.h"
#include "scene/loader/objects.h"
#include "scene/loader/plots.h"
#include "scene/report.h"

#include <inttypes.h>

static cn_status change_gravity(CN(world) * world, Vec gravity) {
    WorldDef def;
    TRY(CN(world_get)(world, &def));
    def.gravity = gravity;
    return CN(world_set)(world, &def, CN_WAKE);
}

static cn_status spawn(const Scene *scene, const Action *action) {
    BodyDef def = action->def.body;
    def.name = names_get(&scene->bodies.ids, action->subject);
    def.colliders = action_colliders(scene, action);
    def.collider_count = action->collider_count;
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
    case VERB_SET_GROUP:
    case VERB_REMOVE_GROUP:
        return CN(group_set)(world, id, action->group, action_colliders(scene, action), action->collider_count,
                             CN_WAKE);
    case VERB_DROP_THROUGH:
        return CN(body_drop_through)(world, id, action->seconds);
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

cn_status refuse_gone(const Source *source, const Place *place, const Roster *roster, uint32_t index) {
    report(source, CN_STALE_ID, place, "is \"%.80s\", which by then is removed or not yet spawned",
           names_get(&roster->ids, index));
    return CN_STALE_ID;
}

cn_status refuse_absent(const Source *source, const Place *place, uint64_t tick, const char *noun) {
    report(source, CN_STALE_ID, place, "is at tick %" PRIu64 ", when that %s is removed or not yet spawned", tick,
           noun);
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
        return refuse_absent(source, place, action->tick, noun_names[noun_of(action->verb)]);
    if (action->verb == VERB_REMOVE_JOINT)
        return relay(source, place, CN(joint_remove)(world, id, CN_WAKE), cause);
    TRY(relay(source, place, CN(joint_get)(world, id, &def), cause));
    TRY(apply_joint_edit(scene, source, place, joint_edit_of(scene, action), &def));
    return relay(source, place, CN(joint_set)(world, id, &def, CN_WAKE), cause);
}

static cn_status change_material(const Scene *scene, const Action *action) {
    const char *name = names_get(&scene->materials.ids, action->subject);
    MaterialDef def;
    TRY(CN(material_get)(scene->world, cn_material_named(name), &def));
    fields_copy(&material_fields, action->given, &action->def, &def);
    def.name = name;
    return CN(material_set)(scene->world, &def);
}

static cn_status apply_to_rule(const Scene *scene, const Source *source, const Place *place, const Action *action) {
    CN(world) *world = scene->world;
    uint64_t key = roster_id_key(&scene->rules, action->subject);
    RuleDef def;
    if (action->verb == VERB_SPAWN_RULE)
        def = action->def.rule;
    else if (CN(rule_get)(world, key, &def) != CN_OK)
        return refuse_absent(source, place, action->tick, noun_names[noun_of(action->verb)]);
    fields_copy(&rule_fields, action->given, &action->def, &def);
    def.key = key;
    cn_status status = action->verb == VERB_REMOVE_RULE ? CN(rule_remove)(world, key) : CN(rule_set)(world, &def, NULL);
    return relay(source, place, status, CN(world_last_error)(world));
}

static cn_status apply_to_articulation(const Scene *scene, const Source *source, const Place *place,
                                       const Action *action) {
    CN(articulation_id) id;
    if (action->verb == VERB_SPAWN_ARTICULATION)
        return spawn_articulation(scene, source, place, action, CN_WAKE, &id);
    if (CN(articulation_find)(scene->world, roster_id_key(&scene->articulations, action->subject), &id) != CN_OK)
        return refuse_absent(source, place, action->tick, noun_names[noun_of(action->verb)]);
    if (action->verb == VERB_REMOVE_ARTICULATION)
        return relay(source, place, CN(articulation_remove)(scene->world, id), CN(world_last_error)(scene->world));
    return (action->verb == VERB_REACH ? reach_for_goal : change_articulation)(scene, source, place, action, id);
}

static cn_status apply_to_body(const Scene *scene, const Source *source, const Place *place, const Action *action) {
    CN(body_id) id = {0};
    bool needs_body = action->subject != NONE && action->verb != VERB_SPAWN;
    if (needs_body && CN(body_find)(scene->world, roster_id_key(&scene->bodies, action->subject), &id) != CN_OK)
        return refuse_absent(source, place, action->tick, noun_names[noun_of(action->verb)]);
    if (edits_collider(action->verb))
        return apply_to_collider(scene, source, place, action, id);
    cn_status status = perform(scene, action, id);
    const cn_error *cause = CN(world_last_error)(scene->world);
    // Only a definition's fields are keys in the file; the others are the names of arguments.
    if (status == CN_OK || action->verb == VERB_SPAWN || action->verb == VERB_SET ||
        (action->verb == VERB_SET_GROUP && status != CN_WRONG_KIND))
        return relay(source, place, status, cause);
    report(source, status, place, "is refused: %s", cause->message);
    return status;
}

cn_status apply_action(const Scene *scene, const Source *source, const Action *action) {
    Place *entry = AT_INDEX(AT_KEY(NULL, "actions"), action->entry);
    if (action->verb == VERB_COMMAND) {
        CommandKey key = command_key(action->kind, action->command);
        const char *id = names_get(&scene->objects[action->kind->number].ids, action->subject);
        return apply_command(scene, source, &(Place){entry, key.text, .label = id}, action);
    }
    Place *place = AT_KEY(entry, verb_key(action->verb));
    if (action->subject != NONE)
        place->label = names_get(&roster_of(scene, action->verb)->ids, action->subject);
    switch (noun_of(action->verb)) {
    case NOUN_JOINT:
        return apply_to_joint(scene, source, place, action);
    case NOUN_MATERIAL:
        return relay(source, place, change_material(scene, action), CN(world_last_error)(scene->world));
    case NOUN_RULE:
        return apply_to_rule(scene, source, place, action);
    case NOUN_ARTICULATION:
        return apply_to_articulation(scene, source, place, action);
    default:
        return apply_to_body(scene, source, place, action);
    }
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
    EXACT_FLOATS;
    Source source = {.path = scene ? scene->path.data : "scene", .error = error};
    if (!scene)
        return REFUSE(&source, NULL, "scene is NULL");
    cn_world_info info;
    TRY(relay(&source, NULL, CN(world_get_info)(scene->world, &info), CN(world_last_error)(scene->world)));
    const Action *actions = scene->actions.buffer.data;
    uint64_t tick = info.tick + 1;
    cn_status first_fault = CN_OK;
    for (uint32_t i = first_action_at(scene, tick); i < scene->actions.count && actions[i].tick == tick; ++i) {
        cn_status status = apply_action(scene, &source, &actions[i]);
        if (status != CN_OK && first_fault == CN_OK)
            first_fault = status, source.error = NULL;
    }
    cn_status status = supply_streams(scene, &source, tick);
    return first_fault != CN_OK ? first_fault : status;
}
