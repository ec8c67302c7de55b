// One-way colliders, and dropping through them.
#include "world/contacts/gate.h"

#include "world/bodies/body.h"
#include "world/bodies/notes.h"
#include "world/colliders/collider.h"
#include "world/edits/call.h"
#include "world/islands/sleep.h"

Gate gate_between(const World *world, uint32_t collider_a, uint32_t collider_b, Rot rotation) {
    Gate gate = {{collider_read(world, collider_a), collider_read(world, collider_b)}, rotation, false, 0};
    for (int side = 0; side < 2; ++side)
        gate.is_dropping |= gate.colliders[side]->has_one_way &&
                            note_has(world, proxy_read(world, side ? collider_a : collider_b)->body, NOTE_DROPS);
    return gate;
}

// The normal may be of any length that a float has.
static Vec one_way_axis(const ColliderDef *collider) {
    Vec axis = collider->one_way_normal;
    return vec_direction(vec_scale(axis, 1 / float_max(-vec_least(vec_negate(vec_abs(axis))), FLT_MIN)));
}

// The allowance lets a cone of no width hold what lies square on it.
bool is_in_cone(const ColliderDef *collider, Vec outward) {
    return vec_dot(outward, one_way_axis(collider)) >= cn_cos(collider->one_way_angle) - 1e-5f;
}

Vec gate_up(const Gate *gate) {
    const Collider *a = gate->colliders[0], *b = gate->colliders[1];
    return a->has_one_way ? one_way_axis(&a->settings)
                          : vec_negate(rot_apply(gate->rotation, one_way_axis(&b->settings)));
}

bool gate_is_one_way_at(const World *world, const Gate *gate, const uint32_t parts[2]) {
    return collider_is_one_way_at(world, gate->colliders[0], parts[0]) ||
           collider_is_one_way_at(world, gate->colliders[1], parts[1]);
}

cn_response gate_judge(const World *world, const Gate *gate, const Patch *patch, Blend *blend) {
    *blend = blend_parts(world, gate->colliders[0], gate->colliders[1], patch->parts);
    if (!blend->responds)
        return CN_OFF_BY_RULE;
    for (int side = 0; side < 2; ++side) {
        const ColliderDef *collider = &gate->colliders[side]->settings;
        if (!collider_is_one_way_at(world, gate->colliders[side], patch->parts[side]))
            continue;
        Vec outward = side ? rot_unapply(gate->rotation, vec_negate(patch->normal)) : patch->normal;
        if (gate->is_dropping || patch_separation(patch) < -gate->depth || !is_in_cone(collider, outward))
            return CN_OFF_ONE_WAY;
    }
    return CN_RESPONDS;
}

cn_status edit_drop_through(World *world, const Call *call) {
    static const Field field = {.name = "seconds", .type = FIELD_FLOAT, .count = 1, .low = 0, .high = MAX_DROP_TIME};
    float seconds = call->seconds;
    uint32_t body;
    TRY(body_resolve(world, (BodyId){call->id}, &body));
    TRY(field_check(&field, &seconds, &world->error));
    if (motion_read(world, body)->kind == CN_STATIC)
        return REFUSE(world, CN_WRONG_KIND, "id", "names a static body, which cannot drop");
    if (seconds > 0)
        wake_body(world, body);
    if (seconds > 0 || note_has(world, body, NOTE_DROPS))
        note_set_drop_time(world, body, seconds);
    return CN_OK;
}

cn_status CN(body_get_drop_time)(const World *world, BodyId id, float *seconds) {
    ENTER(world);
    REQUIRE(world, seconds);
    uint32_t body;
    TRY(body_resolve(world, id, &body));
    *seconds = note_has(world, body, NOTE_DROPS) ? note_find(world, body)->drop_time : 0;
    return CN_OK;
}
