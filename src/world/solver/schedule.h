// The order of the solver's work: islands packed into batches, and each batch's contacts and joints grouped by colour.
#pragma once

#include "world/step.h"

// A batch of small islands closes at this many bodies, contacts and joints, so that it stays in cache through all
// substeps. An island of twice that is a batch by itself, and threads share it.
enum { BATCH_WEIGHT = 512, LARGE_WEIGHT = 2 * BATCH_WEIGHT };

typedef struct Island {
    uint32_t first_body, body_count, contact_count, joint_count;
    uint32_t batch;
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

typedef enum BatchKind {
    BATCH_SMALL,
    BATCH_LARGE,
    BATCH_KINEMATIC, // Comes last, since the others read its bodies.
} BatchKind;

typedef struct Batch {
    BatchKind kind;
    uint32_t first_body, body_count, contact_count, joint_count;
    uint32_t first_group, group_count, first_joint_group, joint_group_count;
    uint32_t first_anchor, anchor_count;
} Batch;

// It is at the start of SCRATCH_SCHEDULE, and its arrays follow.
typedef struct Schedule {
    uint32_t island_count, batch_count;
    Island *islands; // Each kinematic body is one.
    Batch *batches;
    Group *groups, *joint_groups;
    Entry *entries, *joint_entries;
    uint32_t *anchors; // The bodies at joints' fixed ends, or NONE for the world.
    uint32_t *slots;   // The awake bodies, by batch and island.
    uint32_t *spare;   // As long as `slots`, for any use between schedules.
} Schedule;

// The colours, and the two groups without one.
enum { MAX_GROUPS = COLOUR_COUNT + 1, MAX_JOINT_GROUPS = JOINT_COLOUR_COUNT * FAMILY_COUNT };

static inline uint32_t batch_weight(const Batch *batch) {
    return batch->body_count + batch->contact_count + batch->joint_count;
}

// Makes room for a schedule of that many bodies and contacts, and all the joints.
cn_status schedule_reserve(World *world, uint32_t body_count, uint32_t contact_count) PER_DIMENSION(schedule_reserve);
