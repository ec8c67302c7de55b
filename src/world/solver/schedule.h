// The order of the solver's work: islands packed into batches, and each batch's contacts and joints grouped by colour.
#pragma once

#include "world/solver/effort.h"

// A batch of small islands closes at this many bodies, contacts and joints, so that it stays in cache through all
// substeps. An island of twice that is a batch by itself, and threads share it.
enum { BATCH_WEIGHT = 512, LARGE_WEIGHT = 2 * BATCH_WEIGHT };

// It also closes at this many that are solved directly, which take far more room and time.
enum { BATCH_BONDS = 64 };

typedef struct Island {
    uint32_t first_body, body_count, contact_count, joint_count;
    uint32_t batch;
    uint32_t direct_work; // What its direct solves count for against the cap, in each substep.
    uint32_t bond_count;
    uint8_t grade, level; // The effort that it needs, and that it gets.
    bool whole;           // All its contacts and joints are solved directly.
    bool struck;          // They are so for this step alone, for a blow.
    bool spent;           // No need could get it more.
    bool kinematic;
} Island;

// One lane of the solver. Bodies are numbered within the batch, but a fixed contact's `a` is the body's id.
typedef struct Entry {
    uint32_t slot; // The contact's or the joint's awake slot.
    uint32_t a, b;
} Entry;

// Contacts or joints of one kind that the kernels take in one call.
typedef struct Group {
    uint32_t first_entry, count;
    bool fixed;
    bool serial;    // They have no colour, so they go one at a time, in key order.
    uint8_t family; // Of joints.
} Group;

// A contact or a joint that is solved directly.
typedef struct Bond {
    Entry entry;
    uint32_t members[2]; // Of a and b, or NONE for a fixed end.
} Bond;

// A dynamic body of a cluster. Its edges lead to the later members that it is coupled to once the earlier ones are
// eliminated.
typedef struct Fellow {
    uint32_t row; // In its batch.
    uint32_t first_edge, edge_count;
} Fellow;

// These bound the work and the room for each bond. What would need more is not solved directly.
enum { GREATEST_DEGREE = 6, EDGES_PER_BOND = 3, MEMBERS_PER_BOND = 2 };

// Bonds that are solved together, the joints first. Its members and edges start at those multiples of `first_bond`.
typedef struct Cluster {
    uint32_t first_bond, bond_count, joint_count, member_count, edge_count;
    uint32_t island;
    uint32_t place; // How many bonds its batch has before it.
    bool struck;    // As its island.
} Cluster;

typedef enum BatchKind {
    BATCH_SMALL,
    BATCH_LARGE,
    BATCH_KINEMATIC, // Small too. These come last, since the others read their bodies.
    BATCH_KINDS,
} BatchKind;

typedef struct Batch {
    BatchKind kind;
    uint8_t level;
    bool spent;          // It is one island, which is spent.
    _Atomic bool drowsy; // One of its bodies has been still for long enough to sleep.
    _Atomic uint32_t news;
    uint32_t first_region, region_count;
    uint32_t first_cluster, cluster_count;
    uint32_t bond_count, direct_joints; // These are among its contacts and joints.
    uint32_t first_body, body_count, contact_count, joint_count;
    uint32_t first_group, group_count, first_joint_group, joint_group_count;
    uint32_t first_anchor, anchor_count;
} Batch;

// It is at the start of SCRATCH_SCHEDULE, and its arrays follow.
typedef struct Schedule {
    uint32_t island_count, batch_count, cluster_count;
    uint32_t helped_count, capped_count; // Of islands.
    uint32_t kinematic_count, kinematic_batch_count;
    Island *islands; // Each kinematic body is one.
    Batch *batches;
    Group *groups, *joint_groups;
    Entry *entries, *joint_entries;
    Cluster *clusters;
    Bond *bonds;
    Fellow *members;
    uint32_t *edges;
    uint32_t *anchors;           // The bodies at joints' fixed ends, or NONE for the world.
    uint32_t *slots;             // The awake bodies, by batch and island.
    uint32_t *rows, *batches_of; // For each awake slot: its row in its batch, and that batch.
    uint32_t *spare;             // As long as `slots`, for any use between schedules.
} Schedule;

// The colours, and the two groups without one.
enum { MAX_GROUPS = COLOUR_COUNT + 1, MAX_JOINT_GROUPS = JOINT_COLOUR_COUNT * FAMILY_COUNT };

static inline uint32_t island_weight(const Island *island) {
    return island->body_count + island->contact_count + island->joint_count;
}

static inline uint32_t batch_weight(const Batch *batch) {
    return batch->body_count + batch->contact_count + batch->joint_count;
}

// Members of a team wait on each other, so each needs this much.
enum { WEIGHT_PER_MEMBER = 1536 };

static inline uint32_t team_size(const World *world, const Batch *batch) {
    return uint_max(uint_min(batch_weight(batch) / WEIGHT_PER_MEMBER, world->workers.count), 1);
}

// The most bonds that one island can have, of that many contacts and joints.
uint32_t most_bonds(const World *world, uint32_t contact_count, uint32_t joint_count) PER_DIMENSION(most_bonds);

// Counts what the step gave beyond the settings, and lets the schedule lapse if needs have changed what it should be.
void review_effort(Step *step) PER_DIMENSION(review_effort);

// Makes room for a schedule of that many bodies and contacts, and all the joints.
cn_status schedule_reserve(World *world, uint32_t body_count, uint32_t contact_count) PER_DIMENSION(schedule_reserve);
