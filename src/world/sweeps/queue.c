// Keeps the heap in order.
#include "world/sweeps/queue.h"

#include "world/sweeps/lookout.h"

static uint32_t *rows_of(const Queue *queue) { return queue->step->world->scratch[SCRATCH_LANDINGS].data; }
static Flight *flight_at(const Queue *queue, uint32_t place) { return flight_row(queue->step, rows_of(queue)[place]); }

static bool lands_before(const Queue *queue, const Flight *first, const Flight *second) {
    return impact_before(queue->step->world, &first->impact, &second->impact);
}

static void seat(Queue *queue, Flight *flight, uint32_t place) {
    rows_of(queue)[place] = (uint32_t)(flight - flight_row(queue->step, 0));
    flight->queue_place = place;
}

// Finds the flight a place, starting from one that is vacant.
static void sift(Queue *queue, Flight *flight, uint32_t place) {
    for (; place > 0 && lands_before(queue, flight, flight_at(queue, (place - 1) / 2)); place = (place - 1) / 2)
        seat(queue, flight_at(queue, (place - 1) / 2), place);
    for (uint32_t child; (child = 2 * place + 1) < queue->count; place = child) {
        child += child + 1 < queue->count && lands_before(queue, flight_at(queue, child + 1), flight_at(queue, child));
        if (!lands_before(queue, flight_at(queue, child), flight))
            break;
        seat(queue, flight_at(queue, child), place);
    }
    seat(queue, flight, place);
}

void queue_update(Queue *queue, Flight *flight) {
    uint32_t place = flight->queue_place;
    if (flight->impact.time != NEVER) {
        sift(queue, flight, place != NONE ? place : queue->count++);
    } else if (place != NONE) {
        flight->queue_place = NONE;
        if (place < --queue->count)
            sift(queue, flight_at(queue, queue->count), place);
    }
}

Flight *queue_first(const Queue *queue) { return queue->count > 0 ? flight_at(queue, 0) : NULL; }
