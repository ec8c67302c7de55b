// The phases of a step, and what passes between them.
#pragma once

#include "world/world.h"

// About this many bodies and pairs, with their colliders and contacts, stay in a core's own cache between steps.
enum { CACHED_ROWS = 1024 };

// Two colliders whose fat bounds have come to overlap.
typedef struct Candidate {
    uint32_t colliders[2];
} Candidate;

// What colliding a pair found. It stays in scratch until the step is sure to succeed.
typedef struct Outcome {
    Pair pair;              // Its id is NONE if it is new.
    uint32_t first_contact; // See contacts_of. Each has the id of the contact that it replaces, or NONE.
    uint32_t wakes;         // A body, or NONE.
    uint8_t contact_count, old_contact_count;
    uint8_t hidden; // A bit for each patch that is to give no contact: see shadows.c.
    bool looks_ahead,
        closes;   // Whether a contact does the one; and whether one has to take more than a little travel away.
    bool strikes; // Whether one closes fast enough for a blow: see solver/blows.h.
    bool parted;  // The fat bounds no longer overlap.
    bool response_changed; // It has started or stopped passing, or being ruled out.
    bool routine;          // Nothing is added, removed or woken, so threads can write it in.
} Outcome;

typedef struct Step {
    World *world;
    float seconds;
    bool prefetches; // Whether so much is awake that it pays to fetch rows ahead of their use.
    cn_step_profile profile;
    uint32_t candidate_count, outcome_count;
    size_t contacts_offset, findings_size; // In SCRATCH_WORKBENCH: where the outcomes' contacts start, and end.
    uint32_t upheaval_count;               // The outcomes that are not routine, listed in SCRATCH_UPHEAVALS.
    uint32_t omen_count; // Those that may cast or be in a shadow, or crush or strike, listed in SCRATCH_OMENS.
    uint32_t pair_total, contact_total; // In the world, once the outcomes are committed.
    _Atomic bool joints_need_care;      // Whether the solver has met one that is to break, or a gear with a bearing.
    _Atomic uint32_t notice_count, flight_count, leg_count; // In SCRATCH_NOTICES, SCRATCH_FLIGHTS and SCRATCH_LEGS.
    _Atomic uint32_t refit_count, clamped_count;            // In SCRATCH_REFITS; and of bodies.
    _Atomic bool has_impacts;                               // Whether a flight has met something static.
    bool has_turned_flights;                                // Whether an impact has changed one.
    uint32_t edited_count; // In SCRATCH_EDITED: colliders that do not move and were placed since the last step.
    uint64_t event_room;   // The rows that `events` needs for all that the step is known to be able to raise.
    uint32_t errand_count, errand_room; // In SCRATCH_ERRANDS.
} Step;

// These last until the solver starts, and reserve_solver may move them.
static inline Outcome *outcomes_in(const World *world) { return world->scratch[SCRATCH_WORKBENCH].data; }

static inline Contact *contacts_of(const Step *step, const Outcome *outcome) {
    return (Contact *)((char *)outcomes_in(step->world) + step->contacts_offset) + outcome->first_contact;
}

static inline Outcome *upheaval(const World *world, uint32_t index) {
    return outcomes_in(world) + ((const uint32_t *)world->scratch[SCRATCH_UPHEAVALS].data)[index];
}

static inline Outcome *omen(const World *world, uint32_t index) {
    return outcomes_in(world) + ((const uint32_t *)world->scratch[SCRATCH_OMENS].data)[index];
}

// These change no state, but that the first reorders rows, which nothing can observe. All the others may fail.
void tidy_pairs(Step *step) PER_DIMENSION(tidy_pairs);
cn_status find_pairs(Step *step) PER_DIMENSION(find_pairs);
cn_status collide_pairs(Step *step) PER_DIMENSION(collide_pairs);
cn_status reserve_commit(Step *step) PER_DIMENSION(reserve_commit);
cn_status reserve_solver(Step *step) PER_DIMENSION(reserve_solver);
cn_status reserve_refits(Step *step) PER_DIMENSION(reserve_refits);
cn_status reserve_flights(Step *step) PER_DIMENSION(reserve_flights);
cn_status reserve_events(Step *step) PER_DIMENSION(reserve_events);
cn_status reserve_sensors(Step *step) PER_DIMENSION(reserve_sensors);

// These cannot fail.
void open_events(Step *step) PER_DIMENSION(open_events);
void commit_outcomes(Step *step) PER_DIMENSION(commit_outcomes);
void report_outcomes(Step *step) PER_DIMENSION(report_outcomes);
void finish_searches(Step *step) PER_DIMENSION(finish_searches);
void wake_towed_bodies(Step *step) PER_DIMENSION(wake_towed_bodies);
void foresee_needs(Step *step) PER_DIMENSION(foresee_needs);
void schedule_solver(Step *step) PER_DIMENSION(schedule_solver);
void solve(Step *step) PER_DIMENSION(solve);
void resolve_impacts(Step *step) PER_DIMENSION(resolve_impacts);
void report_contacts(Step *step) PER_DIMENSION(report_contacts);
void report_sensors(Step *step) PER_DIMENSION(report_sensors);
void follow_bodies(Step *step) PER_DIMENSION(follow_bodies);
void follow_flights(Step *step) PER_DIMENSION(follow_flights);
void tend_joints(Step *step) PER_DIMENSION(tend_joints);
void sleep_still_islands(Step *step) PER_DIMENSION(sleep_still_islands);
void close_events(Step *step) PER_DIMENSION(close_events);
