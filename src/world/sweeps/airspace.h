// Where the flights are, so that each can find the others.
#pragma once

#include "world/sweeps/flight.h"

// The tree has the flights that the solver made, in SCRATCH_FLIGHT_TREE. Those that impacts add are only in their rows.
typedef struct Airspace {
    TreeNode *nodes;
    uint32_t root;
    uint32_t first_added;
    bool has_changed;
} Airspace;

cn_status airspace_reserve(World *world) PER_DIMENSION(airspace_reserve);
Airspace airspace_build(Step *step) PER_DIMENSION(airspace_build);

// Takes in the new course that a flight has from that time on.
void airspace_follow(Airspace *airspace, const Step *step, Flight *flight, float from) PER_DIMENSION(airspace_follow);

// Calls `visit` with the row of each flight that may pass through the bounds, in no fixed order.
ALWAYS_INLINE void airspace_query(const Airspace *airspace, const Step *step, Bounds bounds,
                                  void (*visit)(void *context, uint32_t row), void *context) {
    tree_query(airspace->nodes, airspace->root, bounds, visit, context);
    for (uint32_t row = airspace->first_added, count = step->flight_count; row < count; ++row)
        if (bounds_overlap(bounds, flight_row(step, row)->bounds))
            visit(context, row);
}
