// Changes a collider's fields or its shape, or a part of its height field or its grid.
#include "scene/loader/collider_edit.h"

#include "scene/loader/samples.h"
#include "scene/report.h"

cn_status refuse_replaced_fields(const Source *source, const Place *place, const ColliderDef *def, FieldSet given) {
    given &= BIT(COLLIDER_FRICTION) | BIT(COLLIDER_RESTITUTION) | BIT(COLLIDER_ROLLING_RESISTANCE) |
             BIT(COLLIDER_FRICTION_COMBINE) | BIT(COLLIDER_RESTITUTION_COMBINE) |
             BIT(COLLIDER_ROLLING_RESISTANCE_COMBINE);
    if (def->material.value == 0 || !given)
        return CN_OK;
    return REFUSE(source, AT_KEY(place, collider_fields.fields[__builtin_ctzll(given)].name),
                  "has no use in a collider that has a \"material\", whose own value replaces it");
}

static cn_status find_collider(const Scene *scene, const Source *source, const Place *place, CN(body_id) body,
                               uint32_t number, CN(collider_id) * id) {
    uint32_t count = 0;
    (void)CN(body_get_colliders)(scene->world, body, NULL, 0, &count);
    if (number >= count)
        return REFUSE(source, place, "is for collider %u; that body has %u, numbered from 0", number, count);
    Memory memory = scene->memory;
    Buffer ids = {0};
    if (!buffer_reserve(&memory, &ids, number + 1, sizeof *id))
        return REFUSE_MEMORY(source);
    (void)CN(body_get_colliders)(scene->world, body, ids.data, number + 1, &count);
    *id = ((const CN(collider_id) *)ids.data)[number];
    buffer_release(&memory, &ids);
    return CN_OK;
}

static cn_status lay_change(const Scene *scene, const Source *source, const Place *place, const Action *action,
                            ColliderDef *def) {
    fields_copy(&collider_fields, action->given, &action->def, def);
    TRY(refuse_replaced_fields(source, place, def, action->given));
    if (action->collider_count > 0)
        def->shape = action_colliders(scene, action)->shape;
    if (action->has_scale)
        def->shape.scale = action->scale;
    cn_error cause;
    return relay(source, place, shape_check(&def->shape, &cause), &cause);
}

static cn_status edit_field(const Scene *scene, const Source *source, const Place *place, const Action *action,
                            const ShapeDef *shape, Geometry **edited) {
    const Samples *samples = field_edit_of(scene, action);
    for (uint32_t axis = 0; axis < FIELD_AXES; ++axis) {
        uint32_t last = samples->first[axis] + samples->counts[axis] - 1,
                 count = count_field_samples(shape->geometry, axis);
        if (last >= count)
            return REFUSE(source, place, "reaches sample %u along %c; the field has %u, numbered from 0", last,
                          field_axis_name(axis), count);
    }
    cn_error cause;
    return relay(source, place, samples_edit_field(samples, shape->geometry, &scene->memory.allocator, edited, &cause),
                 &cause);
}

cn_status apply_to_collider(const Scene *scene, const Source *source, const Place *place, const Action *action,
                            CN(body_id) body) {
    CN(world) *world = scene->world;
    const cn_error *cause = CN(world_last_error)(world);
    CN(collider_id) id;
    ColliderDef def;
    Geometry *edited = NULL;
    TRY(find_collider(scene, source, place, body, action->collider, &id));
    TRY(relay(source, place, CN(collider_get)(world, id, &def), cause));
    bool edits_grid = action->verb == VERB_EDIT_GRID;
    if (action->verb != VERB_SET_COLLIDER && (int)def.shape.type != (edits_grid ? DEF_GRID : DEF_HEIGHT_FIELD))
        return REFUSE(source, place, "is for collider %u, which is a %s", action->collider,
                      shape_type_names[def.shape.type]);
    if (edits_grid)
        return relay(source, place, CN(collider_edit_grid)(world, id, &action->def.grid_edit, CN_WAKE, NULL, NULL, 0),
                     cause);
    if (action->verb == VERB_SET_COLLIDER) {
        TRY(lay_change(scene, source, place, action, &def));
    } else {
        TRY(edit_field(scene, source, place, action, &def.shape, &edited));
        def.shape.geometry = edited;
    }
    cn_status status = relay(source, place, CN(collider_set)(world, id, &def, CN_WAKE), cause);
    CN(geometry_release)(edited);
    return status;
}
