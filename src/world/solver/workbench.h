// What the solver's kernels work on. It is all scratch, and a thread reuses it from one batch to the next.
#pragma once

#include "world/solver/schedule.h"

// The step at one level of effort.
typedef struct Solver {
    World *world;
    Step *step;
    const Schedule *schedule;
    uint32_t substeps;
    float seconds, substep, substep_rate;
    // How far the step's impulses over its length may replace the contacts' forces. What mends an error in velocity is
    // the same however short the step, so after a very short one it would pass for a huge force.
    float trust;
    Softness softness[2]; // Between dynamic bodies, and for fixed contacts.
    Softness joint_softness;
    float joint_omega;
    Firmness contact_firmness, joint_firmness;
    Gauge gauge;
} Solver;

// How a body answers an impulse, and where it is as the step begins: all that setting up a contact needs of it.
typedef struct Response {
    _Alignas(16) Vec inverse_mass;
    Inertia inverse_inertia; // In world axes, and held for the step.
    float pace;              // The root of its scale.
    _Alignas(16) Rot rotation;
    Vec arm;
    _Alignas(16) Pos position;
} Response;

// Where the mass centre of a body with joints is as the step begins: in the body, and in the world.
typedef struct Seat {
    _Alignas(16) Vec centre;
    Pos position;
} Seat;

static inline Seat seat_of(const Motion *motion) {
    return (Seat){motion->size.centre, pos_add(motion->position, motion->pose.arm)};
}

// Where it has got to.
typedef struct Placement {
    _Alignas(16) Rot rotation;
    Vec travel;
    Inertia inverse_inertia;
    Spin lead; // What tumbling will add to its mean spin over the next substep.
} Placement;

// Room for what a kernel keeps, in its own layout, to turn a body.
enum { TURNER_BYTES = sizeof(Pose) + sizeof(Rotor) + sizeof(float) };

// A batch keeps its shifts after each substep, or after each of this many runs of them.
enum { MOST_WAYPOINTS = 16 };

static inline uint32_t waypoint_count(const World *world) {
    return uint_min(world->state->settings.substeps, MOST_WAYPOINTS);
}

// One batch. The arrays have a row for each of its bodies, then one for each fixed end of a joint, and are padded to
// MAX_LANES.
typedef struct Workbench {
    const Solver *solver;
    const uint32_t *slots, *anchors;
    _Atomic uint32_t *news; // Of its needs.
    _Atomic bool *drowsy;
    const Cluster *clusters;
    uint32_t body_count, row_count, padded_count;
    bool has_joints;
    bool gauging; // Whether needs are measured in this step.
    Velocity *velocities;
    Velocity *free_velocities; // What they would be in this substep with no contacts.
    Velocity *shifts;          // Travel and turn since the step began.
    Velocity *trail;           // The shifts at each waypoint but the last, `padded_count` rows apart.
    Velocity *kicks, *decays;  // Each substep multiplies the velocity by the second and adds the first.
    Response *responses;
    float *depths; // Of the deepest fixed contact.
    float *needs;  // The greatest of those of its contacts in which it is body b.
    bool *clamped;
    Seat *seats;
    Placement *placements;
    uint8_t *turners, *blocks, *joint_blocks, *cluster_space;
} Workbench;

typedef enum PassKind { PASS_LOAD, PASS_PUSH, PASS_RELAX, PASS_KINDS } PassKind;

// The bodies in one substep.
typedef struct Drift {
    const Workbench *bench;
    Velocity *waypoint; // Where to keep the shifts as well, or NULL.
} Drift;

// One group of contacts or joints in one substep.
typedef struct Pass {
    const Workbench *bench;
    const Entry *entries;
    uint32_t count;
    void *blocks;
    size_t lane_bytes; // How far apart the blocks of joints are, for each lane.
    bool fixed;
    bool direct; // Its one contact or joint is solved directly, and so has no warm start.
    bool last;   // The relax pass then leaves the forces in the world.
    Family family;
    float elapsed;
} Pass;
