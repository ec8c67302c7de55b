// The contact, sensor, sleep and fracture events of a run, for its lines of JSON and its summary.
#pragma once

#include "run/worlds.h"

enum { LISTED_EVENTS = 10, EVENT_TYPE_COUNT = CN_FRACTURE + 1 };

// A body of the scene. It is remembered, since an end comes after its removal.
typedef struct Party {
    uint64_t key;
    uint32_t place;
    char *id; // Or NULL.
} Party;

typedef struct TimedEvent {
    uint64_t tick;
    CN(event) event;
} TimedEvent;

// Start from zero.
typedef struct Events {
    uint64_t counts[EVENT_TYPE_COUNT];
    TimedEvent *kept; // For JSON, all since the last line; for a summary, the first few.
    size_t kept_count, kept_capacity;
    Party *parties; // By key.
    bool *is_known; // For each place in the scene.
    uint32_t party_count, place_count;
} Events;

// The first is called before any step, and the second just after each new one. They return false when out of memory.
bool events_begin(Events *events, const CN(scene) * scene) PER_DIMENSION(events_begin);
bool note_events(Events *events, const CN(scene) * scene, uint64_t tick, bool keeps_all) PER_DIMENSION(note_events);
void events_release(Events *events) PER_DIMENSION(events_release);

// Adds the member `events` to a line of JSON, and forgets them.
void print_json_events(Events *events) PER_DIMENSION(print_json_events);
void print_events(const Events *events) PER_DIMENSION(print_events);
