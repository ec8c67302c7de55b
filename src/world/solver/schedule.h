// The order of the solver's work: islands packed into batches, and each batch's contacts grouped by colour.
#pragma once

#include "world/step.h"

// A batch of small islands closes at this many bodies and contacts, so that it stays in cache through all substeps.
// An island of twice that is a batch by itself, and threads share it.
enum { BATCH_WEIGHT = 512, LARGE_WEIGHT = 2 * BATCH_WEIGHT };

typedef struct Island {
    uint32_t first_body, body_count, contact_count;
    uint32_t batch;
} Island;

// One lane of the solver. Bodies are numbered within the batch, but a fixed contact's `a` is the body's id.
typedef struct Entry {
    uint32_t contact; // Its awake slot.
    uint32_t a, b;
} Entry;

// Contacts of one kind that the kernels take in one call.
typedef struct Group {
    uint32_t first_entry, count;
    uint32_t first_lane; // Where its blocks start in the batch's.
    bool fixed;
    bool serial; // Its contacts have no colour, so they go one at a time, in key order.
} Group;

typedef enum BatchKind {
    BATCH_SMALL,
    BATCH_LARGE,
    BATCH_KINEMATIC, // Comes last, since the others read its bodies.
} BatchKind;

typedef struct Batch {
    BatchKind kind;
    uint32_t first_body, body_count, contact_count;
    uint32_t first_group, group_count;
} Batch;

// It is at the start of SCRATCH_SCHEDULE, and its arrays follow.
typedef struct Schedule {
    uint32_t island_count, batch_count;
    Island *islands; // Each kinematic body is one.
    Batch *batches;
    Group *groups;
    Entry *entries;
    uint32_t *slots; // The awake bodies, by batch and island.
    uint32_t *spare; // As long as `slots`, for any use between schedules.
} Schedule;

// The colours, and the two groups without one.
enum { MAX_GROUPS = COLOUR_COUNT + 1 };

// Makes room for a schedule of that many bodies and contacts.
cn_status schedule_reserve(World *world, uint32_t body_count, uint32_t contact_count) PER_DIMENSION(schedule_reserve);
