// The impulses of one swept impact.
#pragma once

#include "world/contacts/meeting.h"
#include "world/materials/blend.h"

// One of the two bodies. One that is not dynamic has no inverse mass, and keeps its velocity.
typedef struct Party {
    Velocity velocity;
    Vec inverse_mass;
    const Rotor *rotor;
} Party;

// Changes the parties' velocities by equal and opposite impulses at the patches' points, and returns their sum on b.
// `leader` is set to the patch that took most, and `rebounds` to whether the two are now parting.
Toll blow_strike(const World *world, const Meeting *meeting, const Patch *patches, const Blend *blends, uint32_t count,
                 Party parties[2], uint32_t *leader, bool *rebounds) PER_DIMENSION(blow_strike);
