// Decides which patches between two colliders are solid: rules can switch them off, and one-way colliders let by.
#pragma once

#include "world/materials/blend.h"

typedef struct Gate {
    const Collider *colliders[2];
    Rot rotation;     // Of collider b in a's frame, which is the patches'.
    bool is_dropping; // One of the bodies passes the other's collider, if that is one-way.
    float depth;      // A patch with a one-way collider is solid only if it is no deeper than this.
} Gate;

// Leaves `depth` to the caller.
Gate gate_between(const World *world, uint32_t collider_a, uint32_t collider_b, Rot rotation)
    PER_DIMENSION(gate_between);

// The way that b moves to get higher on a, or else that a gets higher on b. One of them is one-way.
Vec gate_up(const Gate *gate) PER_DIMENSION(gate_up);

// Whether either of two parts is one-way.
bool gate_is_one_way_at(const World *world, const Gate *gate, const uint32_t parts[2])
    PER_DIMENSION(gate_is_one_way_at);

// Whether a one-way collider is solid where it has that normal, which is in its own axes.
bool is_in_cone(const ColliderDef *collider, Vec outward) PER_DIMENSION(is_in_cone);

cn_response gate_judge(const World *world, const Gate *gate, const Patch *patch, Blend *blend)
    PER_DIMENSION(gate_judge);

// Of a pair that has contacts, or is passing or ruled out.
static inline cn_response pair_response(const Pair *pair, bool has_contacts) {
    return has_contacts ? CN_RESPONDS : pair->passing ? CN_OFF_ONE_WAY : CN_OFF_BY_RULE;
}
