// How the solver tells of the contacts that may raise an event.
#pragma once

#include "world/contacts/meeting.h"
#include "world/step.h"

typedef struct Notice {
    Sight sight; // From before the solve. It is not set in a contact that only leaves.
    uint32_t contact;
} Notice;

// For a contact whose toll is stored and whose bodies have yet to move, if it pushed without having touched, has come
// to touch or stopped, or stays. Threads may call it.
void contact_notice(Step *step, Contact *contact, bool touches) PER_DIMENSION(contact_notice);
