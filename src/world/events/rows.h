// The rows of events, and of the touches that no pair holds.
#pragma once

#include "world/definitions.h"

// The order of rows in a table of these depends on threads' timing, so whatever reads them sorts or sums.
typedef struct Event {
    CN(event) told;
    bool is_late; // An end that follows its pair's begin or stay in the step, if it has one. In a blow: it rebounded.
} Event;

// A begin that awaits its end. A sensor's is here all its life, with the sensor first. Any other is here for one step,
// after a swept impact or a load, and then passes to its pair or ends. Each collider lists its own, as it does pairs.
typedef struct Touch {
    uint32_t next[2], previous[2];
    uint32_t colliders[2]; // The first is NONE while the row is free.
    cn_response response;
} Touch;
