// The step. It is atomic by its order: it works out what will happen, reserves room for that, and only then acts.
#include "world/step.h"

#include "world/bodies/notes.h"
#include "world/edits/call.h"
#include "world/edits/transaction.h"
#include "world/pairs/proxy.h"
#include "world/systems/phases.h"

// The time since the last call.
static float lap(double *clock) {
    double start = *clock;
    *clock = clock_milliseconds();
    return (float)(*clock - start);
}

static cn_status plan(Step *step, double *clock) {
    tidy_pairs(step);
    TRY(find_pairs(step));
    step->profile.pairs_ms = lap(clock);
    TRY(collide_pairs(step));
    step->profile.collide_ms = lap(clock);
    TRY(reserve_commit(step));
    TRY(reserve_solver(step));
    TRY(reserve_refits(step));
    TRY(reserve_flights(step));
    TRY(reserve_events(step));
    TRY(reserve_systems(step));
    return reserve_sensors(step);
}

static void act(Step *step, double *clock) {
    open_events(step);
    commit_outcomes(step);
    wake_towed_bodies(step);
    finish_searches(step);
    report_outcomes(step);
    step->profile.commit_ms = lap(clock);
    systems_prepare(step);
    step->profile.systems_ms = lap(clock);
    foresee_needs(step);
    schedule_solver(step);
    step->profile.schedule_ms = lap(clock);
    solve(step);
    step->profile.solve_ms = lap(clock);
    resolve_impacts(step);
    step->profile.impacts_ms = lap(clock);
    notes_settle(step->world, step->seconds);
    report_contacts(step);
    step->profile.events_ms = lap(clock);
    follow_bodies(step);
    follow_flights(step);
    step->profile.bounds_ms = lap(clock);
    systems_move(step);
    step->profile.systems_ms += lap(clock);
    report_sensors(step);
    step->profile.events_ms += lap(clock);
    tend_joints(step);
    sleep_still_islands(step);
    close_events(step);
    step->world->state->last_seconds = step->seconds;
    ++step->world->state->tick;
    systems_finish(step);
    world_trim_scratch(step->world, step->outcome_count + step->world->motions.awake.count);
    world_trim_shelves(step->world);
    step->profile.sleep_ms = lap(clock);
}

// A system that aims bodies changes state before the plan is made. So does a step that is longer than the one tick
// which fat bounds cover, since it has to stretch them. Such a plan must be able to undo that.
static cn_status plan_in_transaction(Step *step, double *clock) {
    World *world = step->world;
    TRY(transaction_open(world));
    cn_status status = systems_aim(step);
    notes_lend_velocities(world, step->seconds);
    for (uint32_t slot = 0; step->seconds > world_tick_seconds(world) && slot < world->motions.awake.count; ++slot)
        proxies_follow(world, ((const Motion *)table_read(&world->motions.awake, slot))->id, step->seconds);
    if (status == CN_OK)
        status = plan(step, clock);
    transaction_close(world, status == CN_OK);
    return status;
}

static cn_status plan_in_place(Step *step, double *clock) {
    notes_lend_velocities(step->world, step->seconds);
    cn_status status = plan(step, clock);
    if (status != CN_OK)
        notes_take_back_velocities(step->world);
    return status;
}

static cn_status advance(World *world, float seconds) {
    if (world->state->tick == LAST_TICK)
        return REFUSE(world, CN_CAPACITY_EXCEEDED, "tick", "is the last that can be counted");
    Step step = {.world = world, .seconds = seconds};
    step.prefetches = world->motions.awake.count + world->pairs.awake.count > CACHED_ROWS;
    double start = clock_milliseconds(), clock = start;
    TRY(systems_vet(&step));
    bool changes_first = seconds > world_tick_seconds(world) || systems_would_aim(world);
    TRY(changes_first ? plan_in_transaction(&step, &clock) : plan_in_place(&step, &clock));
    act(&step, &clock);
    step.profile.step_ms = (float)(clock - start);
    world->profile = step.profile;
    return CN_OK;
}

cn_status edit_step(World *world, const Call *call) {
    (void)call;
    return advance(world, world_tick_seconds(world));
}

cn_status edit_step_by(World *world, const Call *call) {
    static const Field field = {.name = "seconds", .type = FIELD_FLOAT, .count = 1, .low = 1e-6, .high = 1};
    float seconds = call->seconds;
    TRY(field_check(&field, &seconds, &world->error));
    return advance(world, seconds);
}
