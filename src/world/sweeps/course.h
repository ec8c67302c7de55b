// Follows colliders along their bodies' paths through the step.
#pragma once

#include "world/sweeps/flight.h"

// In the world: holds all that a collider of the flight passes through from that time on.
Bounds course_bounds(const Step *step, const Flight *flight, uint32_t id, float from) PER_DIMENSION(course_bounds);

// Two colliders on their ways.
typedef struct Crossing {
    const Step *step;
    uint32_t colliders[2];
    const Motion *motions[2];
    const Flight *flights[2]; // Either may be NULL.
} Crossing;

// The first is for a flight that flight_of cannot find yet.
Crossing crossing_from(const Step *step, const Flight *flight, const uint32_t colliders[2])
    PER_DIMENSION(crossing_from);
Crossing crossing_of(const Step *step, const uint32_t colliders[2]) PER_DIMENSION(crossing_of);

// The side that is swept against the other: the one that moves, or the smaller.
int crossing_mover(const Crossing *crossing) PER_DIMENSION(crossing_mover);

// The first time, from that on, at which they are about `depth` deep in each other; or NEVER. Sliding and leaving do
// not count, and if they start that deep only the mover's centre does.
float crossing_time(const Crossing *crossing, float from, float depth) PER_DIMENSION(crossing_time);

// `velocities` may be NULL. They are those of the paths.
Meeting crossing_at(const Crossing *crossing, float time, Velocity *velocities) PER_DIMENSION(crossing_at);

static inline bool crossing_is_fast(const Crossing *crossing) {
    return (crossing->flights[0] && crossing->flights[0]->is_fast) ||
           (crossing->flights[1] && crossing->flights[1]->is_fast);
}
