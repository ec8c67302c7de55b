// Finds the colliders that may carry on another's surface: those of its body, and for a collider that is not dynamic,
// all others that are not.
#pragma once

#include "world/world.h"

typedef struct Adjoiner {
    uint32_t collider;
    Shape shape;
    Transform pose; // In the frame of the collider that it adjoins.
    Vec drift;      // Its velocity against that collider, likewise.
} Adjoiner;

// Returning false from the first passes a collider over.
typedef struct Adjoiners {
    bool (*wants)(void *context, uint32_t collider);
    void (*visit)(void *context, const Adjoiner *adjoiner);
    void *context;
    // While bodies are in flight their bounds do not hold them, and threads may be writing to those that move. It is
    // then given only static colliders and those of the same body.
    bool is_in_flight;
} Adjoiners;

// Visits the solid ones that may overlap bounds in the collider's frame, in an order that must not show.
void visit_adjoiners(const World *world, uint32_t collider, Bounds bounds, const Adjoiners *adjoiners)
    PER_DIMENSION(visit_adjoiners);

// Whether it can have any, or has parts that can adjoin each other.
static inline bool may_have_seams(const Collider *collider, bool is_dynamic) {
    return !is_dynamic || collider->is_piece;
}
