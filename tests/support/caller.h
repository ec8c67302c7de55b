// What the random calls share: who makes them, and how it picks a body.
#pragma once

#include "support/random_fields.h"

#define PEN_KEY 1000

typedef struct Caller {
    World *world;
    Draw *draw;
    uint64_t result;
} Caller;

// Now and then the id is stale.
BodyId pick_body(Caller *caller);
CN(joint_id) pick_joint(Caller *caller);

// The defaults, if the id is stale.
BodyDef described(const Caller *caller, BodyId body);

cn_status call_joint_create(Caller *caller);
cn_status call_joint_set(Caller *caller);
cn_status call_joint_remove(Caller *caller);

cn_status call_articulation_create(Caller *caller);
cn_status call_articulation_set(Caller *caller);
cn_status call_articulation_remove(Caller *caller);
cn_status call_articulation_write(Caller *caller);
cn_status call_articulation_reach(Caller *caller);

cn_status call_object_create(Caller *caller);
cn_status call_object_set(Caller *caller);
cn_status call_object_command(Caller *caller);
cn_status call_object_remove(Caller *caller);
cn_status call_stream_update(Caller *caller, const ColliderDef *colliders, uint32_t count);

cn_status call_edit_grid(Caller *caller);

cn_status call_material_set(Caller *caller);
cn_status call_material_remove(Caller *caller);
cn_status call_rule_set(Caller *caller);
cn_status call_rule_remove(Caller *caller);
