// Reading a world's events, and keeping count of them over many steps.
#pragma once

#include "support/worlds.h"

typedef CN(event) WorldEvent;
typedef CN(contact) BodyContact;

enum { MOST_EVENTS = 512, EVENT_TYPES = CN_FRACTURE + 1 };

typedef struct Events {
    WorldEvent rows[MOST_EVENTS];
    uint32_t count;
} Events;

// The last step's. They last until the next call.
const Events *events_of(World *world);

// Start from zero.
typedef struct Tally {
    uint32_t counts[EVENT_TYPES];
    WorldEvent last[EVENT_TYPES];
    uint64_t ticks[EVENT_TYPES]; // Of those last ones.
} Tally;

// Steps, and adds up the events that name a body.
void run_tallying(World *world, uint32_t steps, BodyId body, Tally *tally);

// The touches that have begun and not ended. Start from zero.
typedef struct Ledger {
    struct {
        uint64_t colliders[2];
        bool is_sensor;
    } open[MOST_EVENTS];
    uint32_t count, begun;
} Ledger;

// Takes in the last step's events. Fails on a begin that is open already, and on a stay or an end that is not.
void ledger_enter(Ledger *ledger, World *world);
