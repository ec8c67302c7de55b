// The flights that await an impact, as a binary heap in SCRATCH_LANDINGS with the earliest on top.
#pragma once

#include "world/sweeps/flight.h"

typedef struct Queue {
    const Step *step;
    uint32_t count;
} Queue;

// Adds, moves or removes a flight whose impact has changed.
void queue_update(Queue *queue, Flight *flight) PER_DIMENSION(queue_update);

// NULL if it is empty.
Flight *queue_first(const Queue *queue) PER_DIMENSION(queue_first);
