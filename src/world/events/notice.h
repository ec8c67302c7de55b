// How the solver tells of the contacts that may raise an event.
#pragma once

#include "world/contacts/meeting.h"
#include "world/step.h"

typedef struct Notice {
    Sight sight; // From before the solve. It is not set in a contact that only leaves.
    uint32_t contact;
    bool is_jolt; // A system's, from before the solve: the pair raises a stay with this sight, if it pushes.
} Notice;

// There is room for one for each contact, and while there are destructibles for a jolt too.
static inline void notice_add(Step *step, const Notice *notice) {
    uint32_t row = atomic_fetch_add_explicit(&step->notice_count, 1, memory_order_relaxed);
    ((Notice *)step->world->scratch[SCRATCH_NOTICES].data)[row] = *notice;
}

// For a contact whose toll is stored and whose bodies have yet to move, if it pushed without having touched, has come
// to touch or stopped, or stays. Threads may call it.
void contact_notice(Step *step, Contact *contact, bool touches) PER_DIMENSION(contact_notice);
