// Turns parts of a body into dynamic bodies of their own, keeping mass and momentum.
//
// In a transaction: take the parent, make its offshoots and change its colliders in any order, and then settle it.
#pragma once

#include "world/bodies/body.h"

// A body as it was before it lost anything.
typedef struct Parent {
    uint32_t body;
    BodyDef def;
    Rot rotation;
    Vec centre;  // In its axes, the point whose velocity `def` has.
    MassSum sum; // Of its colliders, if it states a mass, a centre or an inertia.
} Parent;

Parent parent_of(const World *world, uint32_t body) PER_DIMENSION(parent_of);

// The velocity that its point had, which is given in its axes.
static inline Vec parent_velocity_at(const Parent *parent, Vec point) {
    Vec arm = rot_apply(parent->rotation, vec_sub(point, parent->centre));
    return vec_add(parent->def.linear_velocity, spin_cross(parent->def.angular_velocity, arm));
}

// Makes a body with the parent's axes and settings, but for its lasting force, and with its origin at that
// point of the parent. It moves as that part of the parent did, and has its share of a stated mass. The colliders must
// be whole and checked, as collider_describe gives them, with offsets from the new origin.
//
// Its key is one that no body has, and follows from the parent's, the tick and `index`. If the parent is named
// "wall", it and its own offshoots have names such as "wall#3fa2c1d0", which end as their keys do.
cn_status offshoot_create(World *world, const Parent *parent, uint32_t index, Vec origin, const ColliderDef *colliders,
                          uint32_t count, uint32_t *body) PER_DIMENSION(offshoot_create);

// Leaves a parent whose colliders have changed with their share of its stated mass and inertia. A stated centre keeps
// that share of its distance from theirs.
cn_status parent_settle(World *world, const Parent *parent) PER_DIMENSION(parent_settle);
