// A cluster on the workbench. Each of its contacts and joints is a block of one lane, set up by the scalar kernels.
//
// Limits, caps and friction make a row's impulse a chain of straight pieces against its speed. The cluster is solved on
// one piece of each, and again wherever the solution lies on another: a primal-dual active set.
#pragma once

#define SCALAR_LANES
#define KERNEL_PATH scalar

#include "world/kernels/block.h"
#include "world/kernels/joints/block.h"
#include "world/solver/direct/system.h"

_Static_assert(LANES == 1, "This header must come before any that chooses the lanes");

typedef struct Limb {
    _Alignas(16) JointBlock block;
    Family family;
    RowShape shape;
    uint8_t locked, driven; // The rows that hold, and those with pieces. Neither has one that cannot move.
    uint8_t pieces[AXES];
    float masses[2]; // The whole cluster's, for linear rows and for turning ones.
    float springing_rate,
        mending_rate;      // The speeds at which errors close, for each metre or radian, by those two means.
    float responses[AXES]; // Of each servo, with all that it has to move.
    float curves[AXES];
    float holds[AXES];   // The part of each motor's gain that its cap leaves it.
    float slips[AXES];   // Or the fixed impulse that it gives instead.
    float shares[2];     // Likewise of all linear and all turning power, under the caps on the whole joint.
    float wanted, brace; // The gain of a line's sideways rows, as a Bob's.
} Limb;

enum { GRIP_SLIDING, GRIP_TWISTING, GRIP_ROLLING, GRIP_COUNT };

// Its rows are the points, and then the grips.
typedef struct Footing {
    _Alignas(16) Block block;
    Annex annex;
    Form form;
    uint8_t bearing, springy; // A bit for each point that bears, and for each that is pushing overlap out.
    float mass;               // The whole cluster's.
    float speeds[MAX_POINTS]; // The least that each point may open at in this pass.
    float holds[GRIP_COUNT];  // Each grip's gain, as a part of that of one that sticks.
} Footing;

typedef struct Bob {
    Velocity applied; // What the cluster has done to its velocity in this substep.
    Velocity mend;    // What it moves at beside that, to bring its joints together.
    bool jointed;
    // Inertia that is added against the turning that its joints' pull would cause; see bracing.c.
    Inertia wanted, brace;
} Bob;

// It has a bob for each hub, and a limb or a footing for each tie, the limbs first.
typedef struct Tangle {
    System system;
    Limb *limbs;
    Footing *footings;
    Bob *bobs;
    const Bond *bonds;
    uint32_t limb_count, footing_count;
    const Pass *pass;
    const Workbench *bench;
    bool pushing; // A push finds each row's whole impulse, and a relax pass what it adds to that.
    bool struck;  // It will be iterated in the next step.
} Tangle;

// After the first count of solves in a pass, the search for the right pieces is brought to an end.
enum { FREE_ROUNDS = 8, MOST_ROUNDS = 16 };

// What a change of lines calls for: a new solve, or new factors too.
enum { PULLS_CHANGED = 1, GAINS_CHANGED = 2 };

static inline Screw screw_of(WVec linear, WSpin angular) {
    float numbers[AXES];
    Screw screw = screw_zero();
    memcpy(numbers, &linear, sizeof linear);
    memcpy(numbers + FIRST_TURN, &angular, sizeof angular);
    EACH_AXIS(i) { screw.of[i] = numbers[i]; }
    return screw;
}

static inline Screw screw_of_velocity(const Velocity *velocity) {
    WVelocity parts;
    memcpy(&parts, velocity, sizeof parts);
    return screw_of(parts.linear, parts.angular);
}

// The line that holds a row to a speed, and gives way as its impulse leaves the centre.
static inline Line holding(double gain, double speed, double centre) { return (Line){centre + gain * speed, gain}; }

// `before` is the impulse that the row has had already.
static inline uint32_t set_line(Tie *tie, uint32_t row, Line line, double before) {
    uint32_t change = line.gain != tie->lines[row].gain ? GAINS_CHANGED : 0;
    tie->lines[row] = (Line){line.pull - before, line.gain};
    return change;
}

// What the scalar kernels need to work on one bond.
static inline Pass pass_over(const Tangle *tangle, uint32_t bond, void *block) {
    Pass one = *tangle->pass;
    one.entries = &tangle->bonds[bond].entry;
    one.count = 1;
    one.blocks = block;
    one.direct = true;
    return one;
}

static inline double limb_impulse_before(const Tangle *tangle, const Limb *limb, uint32_t row) {
    return tangle->pushing ? 0 : limb->block.impulses[row];
}

// Each kind of tie has these. Opening sets its lines for a pass, from the pieces that the last one ended on. Revising
// moves them to those that the solution points to; after FREE_ROUNDS, only in ways that add no energy and cannot go on
// for ever. Closing keeps the solution.
void load_limbs(const Tangle *tangle, const float masses[2]) PER_DIMENSION(load_limbs);
void pose_limbs(const Tangle *tangle) PER_DIMENSION(pose_limbs);
uint32_t open_limbs(const Tangle *tangle) PER_DIMENSION(open_limbs);
uint32_t revise_limbs(const Tangle *tangle, uint32_t round) PER_DIMENSION(revise_limbs);
void close_limbs(const Tangle *tangle) PER_DIMENSION(close_limbs);

void load_footings(const Tangle *tangle, float mass) PER_DIMENSION(load_footings);
uint32_t open_footings(const Tangle *tangle) PER_DIMENSION(open_footings);
uint32_t revise_footings(const Tangle *tangle, uint32_t round) PER_DIMENSION(revise_footings);
void close_footings(const Tangle *tangle) PER_DIMENSION(close_footings);
// Around a solve that moves nothing: the first drops the impulses, and the second stores the solution's as the loads.
void unload_footings(const Tangle *tangle) PER_DIMENSION(unload_footings);
void reload_footings(const Tangle *tangle) PER_DIMENSION(reload_footings);

// After a push: adds to the lines what would close the errors that the springs leave.
void pull_limbs_together(const Tangle *tangle) PER_DIMENSION(pull_limbs_together);
// Once the hubs have masses: finds the servos' responses, and the pieces to try first.
void prime_limbs(const Tangle *tangle) PER_DIMENSION(prime_limbs);

// Finds the braces that the present impulses call for, and returns whether those in place are far short of them.
bool braces_fall_short(const Tangle *tangle) PER_DIMENSION(braces_fall_short);
// Puts those braces in place, and so gives the hubs their masses.
void set_braces(const Tangle *tangle) PER_DIMENSION(set_braces);
// Gives the hubs their velocities for a pass, and what the braces do to them.
void start_braced(const Tangle *tangle) PER_DIMENSION(start_braced);

// After a push: gives each bob its mend. It spoils the pulls and the factors.
void plan_mending(const Tangle *pushed) PER_DIMENSION(plan_mending);
