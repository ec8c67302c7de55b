// The linear system of a cluster, solved exactly in time linear in its size.
//
// Every row is a stiff spring, so with J the rows, G their gains and M the masses, the change of velocities solves
// (M + J^T G J) x = J^T (pull - G J v). That matrix has a block for each body and for each pair that is coupled, and a
// tree factors with no others (as in Baraff, "Linear-Time Dynamics using Lagrange Multipliers"). Rows that repeat each
// other, as a box's four corners do, need no care. Doubles keep a light link's mass beside a heavy load's gain.
#pragma once

#include "world/solver/direct/screw.h"
#include "world/solver/schedule.h"

// A contact's are its points, its friction and its rolling resistance.
enum { MOST_ROWS = MAX_POINTS + 2 * SPIN_AXES };
_Static_assert((int)MOST_ROWS >= (int)AXES, "A tie must have room for a joint");

// The mass of an axis that is locked.
#define ENDLESS_MASS 1e100

typedef struct Square {
    Screw rows[AXES];
} Square;

// A body.
typedef struct Hub {
    Square mass;
    Square factor; // The upper triangle of its block, once the earlier bodies are eliminated.
    Screw inverse_pivots;
    Screw start; // Its velocity before a solve,
    Screw shove; // and an impulse that it gets beside the ties'.
    Screw change;
} Hub;

// A row's impulse is pull - gain * the speed that it ends with.
typedef struct Line {
    double pull, gain;
} Line;

// A contact or a joint.
typedef struct Tie {
    Screw rows[2][MOST_ROWS]; // On a and on b.
    Hub *hubs[2];             // NULL for a fixed end.
    Square *coupling;
    uint32_t row_count;
    double carries[MOST_ROWS]; // The part of each row's speed that is not the hubs'.
    Line lines[MOST_ROWS];
    double speeds[MOST_ROWS], impulses[MOST_ROWS]; // The solution.
} Tie;

typedef struct System {
    Hub *hubs;
    Tie *ties;
    Square *couplings; // One for each edge, with a row for each axis of its earlier body.
    const Fellow *members;
    const uint32_t *edges;
    uint32_t hub_count, tie_count, edge_count;
} System;

// The first must be the earlier.
static inline Square *coupling_between(const System *system, uint32_t first, uint32_t second) {
    uint32_t edge = system->members[first].first_edge;
    while (system->edges[edge] != second)
        ++edge;
    return &system->couplings[edge];
}

// It holds until a row, a gain or a mass changes.
void system_factor(const System *system) PER_DIMENSION(system_factor);

// Gives every hub its change, and every tie its speeds and impulses.
void system_solve(const System *system) PER_DIMENSION(system_solve);

// The first spoils the factors. The second then gives a row's speed for a unit impulse, with every gain at work.
void system_invert(const System *system) PER_DIMENSION(system_invert);
double tie_response(const Tie *tie, uint32_t row) PER_DIMENSION(tie_response);
