// Raising events, and putting them in order.
#pragma once

#include "world/contacts/meeting.h"
#include "world/step.h"

// A step has room beforehand for this many touches that it cannot foresee, beyond one for each body that moves.
enum { SPARE_TOUCHES = 64 };

// An event between two colliders, in either order but for a sensor's. `sight` and `toll` are from the first to the
// second, and either may be NULL.
Event event_between(const World *world, cn_event_type type, cn_response response, const uint32_t colliders[2],
                    const Sight *sight, const Toll *toll) PER_DIMENSION(event_between);

// Room must have been made.
void event_raise(World *world, const Event *event) PER_DIMENSION(event_raise);

// For an edit: says that a collider lives on, whole or in part, as another. It makes its own room.
cn_status event_raise_fracture(World *world, uint32_t before, uint32_t after) PER_DIMENSION(event_raise_fracture);

// Makes sure of room for a touch that the step did not foresee, with its begin and its end.
bool events_allow_touch(Step *step) PER_DIMENSION(events_allow_touch);

// Leaves a pointer to each of a run of a table's events in SCRATCH_SORT, in order.
cn_status events_sort(World *world, const Table *table, uint32_t first, uint32_t end) PER_DIMENSION(events_sort);

// Negative, zero or positive.
int event_compare(const Event *a, const Event *b) PER_DIMENSION(event_compare);

static inline const Event *sorted_event(const World *world, uint32_t place) {
    return ((const Event *const *)world->scratch[SCRATCH_SORT].data)[place];
}

static inline bool event_is_between(const Event *event, uint64_t id, uint64_t other) {
    uint64_t a = event->told.a.collider.value, b = event->told.b.collider.value;
    return (a == id && b == other) || (a == other && b == id);
}
