// Runs each batch through its substeps. The method is Erin Catto's soft step: in each substep a soft pass that pushes
// overlap out, then the motion, then a rigid pass that relaxes the push away so that it leaves no speed behind.
#include "world/kernels/kernels.h"
#include "world/pairs/proxy.h"

enum {
    SMALL_BATCH_LIMIT = BATCH_WEIGHT + LARGE_WEIGHT,
    // A worker is brought in for this many bodies and contacts. Members of a team wait on each other, so need more.
    WEIGHT_PER_WORKER = 512,
    WEIGHT_PER_MEMBER = 1536,
};

static uint32_t lane_bytes(const World *world) {
    return round_up(uint_max(world->kernels->lane_bytes, scalar_kernels.lane_bytes), CACHE_LINE / MAX_LANES);
}

static void lay_out(const World *world, Carver *carver, Workbench *bench, uint32_t body_count, uint32_t contact_count) {
    uint32_t rows = round_up(body_count, MAX_LANES);
    uint64_t lanes = contact_count + (uint64_t)uint_min(contact_count, MAX_GROUPS) * (MAX_LANES - 1);
    bench->velocities = carve(carver, rows, sizeof(Velocity));
    bench->free_velocities = carve(carver, rows, sizeof(Velocity));
    bench->shifts = carve(carver, rows, sizeof(Velocity));
    bench->kicks = carve(carver, rows, sizeof(Velocity));
    bench->decays = carve(carver, rows, sizeof(Velocity));
    bench->responses = carve(carver, rows, sizeof(Response));
    bench->depths = carve(carver, rows, sizeof(float));
    bench->blocks = carve(carver, lanes, lane_bytes(world));
    carve(carver, 0, 1);
}

static size_t bench_size(const World *world, uint32_t body_count, uint32_t contact_count) {
    Carver carver = {0};
    Workbench bench;
    lay_out(world, &carver, &bench, body_count, contact_count);
    return carver_size(&carver);
}

static size_t small_bench_size(const World *world, uint32_t body_count, uint32_t contact_count) {
    return bench_size(world, uint_min(body_count, SMALL_BATCH_LIMIT), uint_min(contact_count, SMALL_BATCH_LIMIT));
}

// Any sleeping island may wake in this step, so the room is for the whole world. What is not used is never touched.
cn_status reserve_solver(Step *step) {
    World *world = step->world;
    uint32_t body_count = shelf_size(&world->motions);
    size_t large = bench_size(world, body_count, step->contact_total);
    size_t small = world->workers.count * small_bench_size(world, body_count, step->contact_total);
    TRY(schedule_reserve(world, body_count, step->contact_total));
    return world_reserve_scratch(world, SCRATCH_WORKBENCH, large > small ? large : small, 1);
}

typedef struct Job {
    const Batch *batch;
    Workbench bench;
} Job;

static Job make_job(const Solver *solver, const Batch *batch, size_t offset) {
    const Schedule *schedule = solver->schedule;
    Job job = {batch,
               {.solver = solver,
                .slots = schedule->slots + batch->first_body,
                .marks = schedule->spare + batch->first_body,
                .body_count = batch->body_count}};
    Carver carver = {(uint8_t *)solver->world->scratch[SCRATCH_WORKBENCH].data + offset, 0};
    lay_out(solver->world, &carver, &job.bench, batch->body_count, batch->contact_count);
    return job;
}

typedef enum PassKind { LOAD, PUSH, RELAX } PassKind;

static void run_pass(const Job *job, Member *member, PassKind kind, uint32_t substep) {
    const Solver *solver = job->bench.solver;
    const World *world = solver->world;
    const Group *groups = solver->schedule->groups + job->batch->first_group;
    size_t stride = lane_bytes(world);
    Pass pass = {.bench = &job->bench,
                 .last = substep + 1 == world->state->settings.substeps,
                 .elapsed = (float)substep * solver->substep};
    for (const Group *group = groups; group < groups + job->batch->group_count; ++group) {
        const Kernels *kernels = group->serial ? &scalar_kernels : world->kernels;
        pass.entries = solver->schedule->entries + group->first_entry;
        pass.count = group->count;
        pass.blocks = job->bench.blocks + group->first_lane * stride;
        pass.fixed = group->fixed;
        team_stage(member, group->count, group->serial ? group->count : MAX_LANES,
                   kind == LOAD   ? kernels->load_contacts
                   : kind == PUSH ? kernels->push
                                  : kernels->relax,
                   &pass);
    }
}

static void run_job(const void *context, Member *member) {
    const Job *job = context;
    const Workbench *bench = &job->bench;
    const World *world = bench->solver->world;
    const Kernels *kernels = world->kernels;
    team_stage(member, bench->body_count, MAX_LANES, kernels->load_bodies, bench);
    run_pass(job, member, LOAD, 0);
    for (uint32_t substep = 0; substep < world->state->settings.substeps; ++substep) {
        if (substep > 0)
            team_stage(member, bench->body_count, MAX_LANES, kernels->accelerate, bench);
        run_pass(job, member, PUSH, substep);
        team_stage(member, bench->body_count, MAX_LANES, kernels->drift, bench);
        run_pass(job, member, RELAX, substep);
    }
    team_stage(member, bench->body_count, MAX_LANES, kernels->store_bodies, bench);
}

static void run_small_batches(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const Solver *solver = context;
    const World *world = solver->world;
    size_t offset = worker * small_bench_size(world, world->motions.awake.count, world->contacts.awake.count);
    for (const Batch *batch = solver->schedule->batches + first; batch < solver->schedule->batches + end; ++batch) {
        if (batch->kind == BATCH_SMALL) {
            Job job = make_job(solver, batch, offset);
            run_job(&job, &(Member){0});
        }
    }
}

static uint32_t weight_of(const Batch *batch) { return batch->body_count + batch->contact_count; }

static void run_shared_batches(const Solver *solver, BatchKind kind) {
    const Schedule *schedule = solver->schedule;
    for (const Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch) {
        if (batch->kind == kind && batch->body_count > 0) {
            Job job = make_job(solver, batch, 0);
            workers_team(&solver->world->workers, weight_of(batch) / WEIGHT_PER_MEMBER, run_job, &job);
        }
    }
}

static Softness soften(float frequency, const WorldDef *settings, float substep) {
    float omega = 2 * PI * frequency, damping = 2 * settings->contact_damping_ratio + substep * omega;
    float stiffness = substep * omega * damping, scale = stiffness / (1 + stiffness);
    return (Softness){scale * omega / damping, -scale * settings->push_out_speed, scale};
}

void solve(Step *step) {
    World *world = step->world;
    const WorldDef *settings = &world->state->settings;
    const Schedule *schedule = world->scratch[SCRATCH_SCHEDULE].data;
    float substep = step->seconds / (float)settings->substeps;
    float frequency = float_min(settings->contact_frequency, 0.25f / substep);
    // With one end held, a contact can be stiffer and still settle.
    Solver solver = {world,
                     schedule,
                     step->seconds,
                     substep,
                     1 / substep,
                     float_min(8 * step->seconds * settings->tick_rate, 1),
                     {soften(frequency, settings, substep), soften(2 * frequency, settings, substep)}};
    table_write_all(&world->motions.awake);
    table_write_all(&world->contacts.awake);

    uint32_t small_weight = 0;
    for (const Batch *batch = schedule->batches; batch < schedule->batches + schedule->batch_count; ++batch)
        small_weight += batch->kind == BATCH_SMALL ? weight_of(batch) : 0;
    workers_for(&world->workers, small_weight / WEIGHT_PER_WORKER, schedule->batch_count, 1, run_small_batches,
                &solver);
    run_shared_batches(&solver, BATCH_LARGE);
    run_shared_batches(&solver, BATCH_KINEMATIC);
}

void follow_bodies(Step *step) {
    World *world = step->world;
    const Schedule *schedule = world->scratch[SCRATCH_SCHEDULE].data;
    for (uint32_t i = 0; i < world->motions.awake.count; ++i) {
        uint32_t marks = schedule->spare[i];
        if (!marks)
            continue;
        step->profile.clamped_bodies += (marks & MARK_CLAMPED) != 0;
        step->profile.swept_bodies += (marks & MARK_SWEPT) != 0;
        step->profile.stopped_bodies += (marks & MARK_STOPPED) != 0;
        if (marks & MARK_OUTGROWN)
            proxies_follow(world, ((const Motion *)table_read(&world->motions.awake, schedule->slots[i]))->id,
                           world_tick_seconds(world));
    }
}
