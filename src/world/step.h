// The phases of a step, and what passes between them.
#pragma once

#include "world/world.h"

// Two colliders whose fat bounds have come to overlap.
typedef struct Candidate {
    uint32_t colliders[2];
} Candidate;

// What colliding a pair found. It stays in scratch until the step is sure to succeed.
typedef struct Outcome {
    Pair pair;              // Its id is NONE if it is new.
    uint32_t first_contact; // In SCRATCH_CONTACTS. Each has the id of the contact that it replaces, or NONE.
    uint32_t wakes;         // A body, or NONE.
    uint8_t contact_count, old_contact_count;
    bool parted;  // The fat bounds no longer overlap.
    bool routine; // Nothing is added, removed or woken, so threads can write it in.
} Outcome;

typedef struct Step {
    World *world;
    float seconds;
    cn_step_profile profile;
    uint32_t candidate_count, outcome_count;
    uint32_t upheaval_count;            // The outcomes that are not routine, listed in SCRATCH_UPHEAVALS.
    uint32_t pair_total, contact_total; // In the world, once the outcomes are committed.
    _Atomic bool joints_need_care;      // Whether the solver has met one that is to break, or a gear with a bearing.
} Step;

// These change no state, and may fail.
cn_status find_pairs(Step *step) PER_DIMENSION(find_pairs);
cn_status collide_pairs(Step *step) PER_DIMENSION(collide_pairs);
cn_status reserve_commit(Step *step) PER_DIMENSION(reserve_commit);
cn_status reserve_solver(Step *step) PER_DIMENSION(reserve_solver);

// These cannot fail.
void commit_outcomes(Step *step) PER_DIMENSION(commit_outcomes);
void finish_searches(World *world) PER_DIMENSION(finish_searches);
void wake_towed_bodies(Step *step) PER_DIMENSION(wake_towed_bodies);
void schedule_solver(Step *step) PER_DIMENSION(schedule_solver);
void solve(Step *step) PER_DIMENSION(solve);
void follow_bodies(Step *step) PER_DIMENSION(follow_bodies);
void tend_joints(Step *step) PER_DIMENSION(tend_joints);
void sleep_still_islands(Step *step) PER_DIMENSION(sleep_still_islands);
