// A body's mass, from its colliders and from what its definition states.
#pragma once

#include "world/world.h"

typedef struct Lump {
    float mass;
    Vec centre;
    Inertia inertia; // About the centre.
} Lump;

// Starts zeroed. Pieces are added in key order, so the rounding does not depend on the order of creation.
typedef struct MassSum {
    Lump real;
    Lump uniform; // The same at density 1, to shape a stated mass when no piece has any.
} MassSum;

typedef struct Mass {
    Lump lump;
    Rotor rotor;
} Mass;

void mass_add(MassSum *sum, const ColliderDef *piece) PER_DIMENSION(mass_add);

// Fails if a stated inertia is impossible, or the body is dynamic and the result is one that it cannot move with.
cn_status mass_settle(const MassSum *sum, const BodyDef *def, Mass *mass, cn_error *error) PER_DIMENSION(mass_settle);

// What a live body would have under `def`, without one collider (or NONE) and with another (or NULL).
cn_status mass_of_body(World *world, uint32_t body, const BodyDef *def, uint32_t without, const ColliderDef *with,
                       Mass *mass) PER_DIMENSION(mass_of_body);

// Also measures the body's colliders. The origin, and its velocity, stay.
void mass_apply(World *world, uint32_t body, const Mass *mass) PER_DIMENSION(mass_apply);

// Each dimension has these. The first gives the least and greatest principal moments too, and makes a usable rotor
// only if the greatest is positive.
Rotor rotor_make(Inertia inertia, uint32_t locks, float *least, float *greatest) PER_DIMENSION(rotor_make);

// The change of angular velocity that an angular impulse gives.
Spin rotor_respond(const Rotor *rotor, Rot rotation, Spin impulse) PER_DIMENSION(rotor_respond);
