// Blows that have to pass through a body: one that is struck and cannot give way, or that lands with another behind it.
//
// Each iterated pass hands on only a part of such a blow, and warm starts add the parts up. That is a spring, at any
// level of effort, and it throws the striker back. So the island is solved directly for the step of the blow.
#pragma once

#include "world/step.h"

// A blow counts if an iterated pass would leave more than this of its speed, in metres a second at a pace of one.
#define LEAST_BLOW 1.0f

// A larger island is left to be iterated: in heaps and pyramids, direct steps would take several times all the rest.
enum { MOST_STRUCK_CONTACTS = 12 };

// Whether a contact that closes at this speed could be one, in a pair with that slop.
static inline bool may_be_blow(const World *world, float speed, float slop) {
    return speed > 0 && speed * speed * world->state->settings.slop > LEAST_BLOW * LEAST_BLOW * slop;
}

// Whether a pair that `strikes` deals one, in an island with that many contacts.
bool blow_passes_through(const Step *step, const Outcome *outcome, uint32_t contact_count)
    PER_DIMENSION(blow_passes_through);
