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

typedef struct Upshot {
    Vec push, friction; // The sums of the impulses on b.
    uint32_t leader;    // The patch that took most.
    bool rebounds;      // Whether the two are now parting.
} Upshot;

// Changes the parties' velocities by equal and opposite impulses at the patches' points.
Upshot blow_strike(const World *world, const Meeting *meeting, const Patch *patches, const Blend *blends,
                   uint32_t count, Party parties[2]) PER_DIMENSION(blow_strike);
