// The step. It is atomic by its order: it works out what will happen, reserves room for that, and only then acts.
#include "world/step.h"

#include "world/bodies/notes.h"
#include "world/edits/call.h"
#include "world/edits/transaction.h"
#include "world/pairs/proxy.h"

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
    return reserve_sensors(step);
}

static void act(Step *step, double *clock) {
    open_events(step);
    commit_outcomes(step);
    wake_towed_bodies(step);
    finish_searches(step);
    report_outcomes(step);
    step->profile.commit_ms = lap(clock);
    foresee_needs(step);
    schedule_solver(step);
    step->profile.schedule_ms = lap(clock);
    solve(step);
    step->profile.solve_ms = lap(clock);
    resolve_impacts(step);
    step->profile.impacts_ms = lap(clock);
    notes_settle(step->world, step->seconds);
    report_contacts(step);
    report_sensors(step);
    step->profile.events_ms = lap(clock);
    follow_bodies(step);
    follow_flights(step);
    step->profile.bounds_ms = lap(clock);
    tend_joints(step);
    sleep_still_islands(step);
    close_events(step);
    world_trim_scratch(step->world, step->outcome_count + step->world->motions.awake.count);
    world_trim_shelves(step->world);
    step->profile.sleep_ms = lap(clock);
    step->world->state->last_seconds = step->seconds;
    ++step->world->state->tick;
}

// Fat bounds cover one tick. A longer step has to stretch them first, and that is state, so it must be able to undo it.
static cn_status plan_long_step(Step *step, double *clock) {
    World *world = step->world;
    TRY(transaction_open(world));
    for (uint32_t slot = 0; slot < world->motions.awake.count; ++slot)
        proxies_follow(world, ((const Motion *)table_read(&world->motions.awake, slot))->id, step->seconds);
    cn_status status = plan(step, clock);
    transaction_close(world, status == CN_OK);
    return status;
}

static cn_status advance(World *world, float seconds) {
    if (world->state->tick == LAST_TICK)
        return REFUSE(world, CN_CAPACITY_EXCEEDED, "tick", "is the last that can be counted");
    Step step = {.world = world, .seconds = seconds};
    step.prefetches = world->motions.awake.count + world->pairs.awake.count > CACHED_ROWS;
    double start = clock_milliseconds(), clock = start;
    notes_lend_velocities(world, seconds);
    cn_status status = seconds > world_tick_seconds(world) ? plan_long_step(&step, &clock) : plan(&step, &clock);
    if (status != CN_OK) {
        notes_take_back_velocities(world);
        return status;
    }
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
