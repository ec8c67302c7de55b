// The random calls that make, change and remove joints.
#include "support/caller.h"
#include "support/random_joints.h"
#include "world/joints/joint.h"

// The choice goes by key, and allocates nothing.
JointId pick_joint(Caller *caller) {
    JointId ids[64] = {0};
    uint32_t count = 0;
    if (!one_in(caller->draw, 4) ||
        CN(body_get_joints)(caller->world, pick_body(caller), ids, COUNT_OF(ids), &count) != CN_OK || count == 0)
        (void)CN(world_get_joints)(caller->world, ids, COUNT_OF(ids), &count);
    JointId chosen = ids[random_below(&caller->draw->random, uint_min(count, COUNT_OF(ids)))];
    chosen.value += one_in(caller->draw, 50) ? id_make(1, 0) : 0;
    return chosen;
}

// An end that is the world is put near the other.
static void pick_end(Caller *caller, JointDef *def, bool is_b) {
    BodyId other = is_b ? def->body_a : def->body_b;
    BodyId body = other.value && one_in(caller->draw, 3) ? (BodyId){0} : pick_body(caller);
    *(is_b ? &def->body_b : &def->body_a) = body;
    if (def->type != CN_JOINT_FILTER)
        *(is_b ? &def->anchor_b : &def->anchor_a) =
            draw_place_near(caller->draw, body.value ? at(0, 0) : described(caller, other).position, 0.3f);
}

cn_status call_joint_create(Caller *caller) {
    Draw *draw = caller->draw;
    JointDef def = draw_joint(draw, (cn_joint_type)random_below(&draw->random, JOINT_TYPE_COUNT)), model = def;
    bool b_is_first = one_in(draw, 2);
    pick_end(caller, &def, b_is_first);
    pick_end(caller, &def, !b_is_first);
    // Two joints between the same bodies share the work of keeping them apart.
    if (one_in(draw, 6) && CN(joint_get)(caller->world, pick_joint(caller), &model) == CN_OK)
        def.body_a = model.body_b, def.body_b = model.body_a;
    if (one_in(draw, 2))
        def.key = random_below(&draw->random, 200);
    JointId id;
    TRY(CN(joint_create)(caller->world, &def, draw_wake(draw), &id));
    caller->result = id.value;
    return CN_OK;
}

cn_status call_joint_set(Caller *caller) {
    Draw *draw = caller->draw;
    JointId id = pick_joint(caller);
    JointDef def = CN(joint_defaults)(CN_JOINT_FIXED);
    (void)CN(joint_get)(caller->world, id, &def);
    def.enabled |= one_in(draw, 2);
    if (one_in(draw, 8))
        pick_end(caller, &def, one_in(draw, 2));
    while (!one_in(draw, 3))
        vary_joint(draw, &def);
    return CN(joint_set)(caller->world, id, &def, draw_wake(draw));
}

cn_status call_joint_remove(Caller *caller) {
    JointId id = pick_joint(caller);
    return CN(joint_remove)(caller->world, id, draw_wake(caller->draw));
}
