// Parallel loops and staged teams over a task system.
#include "base/workers.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/maths.h"

cn_status workers_create(Workers *workers, Memory *memory, uint32_t count, cn_task_system system, cn_error *error) {
    *workers = (Workers){.count = count, .system = system};
    workers->counters = memory_allocate(memory, (count + 1) * sizeof(Counter));
    if (!workers->counters)
        return FAIL_MEMORY(error);
    if (count > 1 && !system.run) {
        TRY(thread_pool_create(memory, count - 1, &workers->pool, error));
        workers->system = (cn_task_system){thread_pool_run, workers->pool};
    }
    return CN_OK;
}

void workers_destroy(Workers *workers, Memory *memory) {
    if (workers->pool)
        thread_pool_destroy(memory, workers->pool);
    memory_release(memory, workers->counters, (workers->count + 1) * sizeof(Counter));
}

static void launch(Workers *workers, uint32_t size, cn_task *task, void *data) {
    for (uint32_t i = 0; i <= size; ++i)
        atomic_store_explicit(&workers->counters[i].value, 0, memory_order_relaxed);
    workers->system.run(workers->system.context, task, data, size);
}

// Where part `part` of `parts` begins, at a multiple of `grain`.
static uint32_t part_start(uint32_t count, uint32_t grain, uint32_t part, uint32_t parts) {
    uint64_t grains = (count + grain - 1) / grain;
    return uint_min(count, (uint32_t)((grains * part + parts - 1) / parts) * grain);
}

typedef struct Loop {
    Counter *cursors;
    uint32_t size, count, chunk;
    RangeTask *task;
    const void *context;
} Loop;

// A worker goes through its own part first, and then helps with the others.
static void run_loop(void *data, uint32_t worker) {
    EXACT_FLOATS;
    const Loop *loop = data;
    for (uint32_t i = 0; i < loop->size; ++i) {
        uint32_t part = (worker + i) % loop->size;
        uint32_t start = part_start(loop->count, loop->chunk, part, loop->size);
        uint32_t end = part_start(loop->count, loop->chunk, part + 1, loop->size);
        for (;;) {
            uint32_t first =
                start + atomic_fetch_add_explicit(&loop->cursors[part].value, loop->chunk, memory_order_relaxed);
            if (first >= end)
                break;
            loop->task(loop->context, first, uint_min(first + loop->chunk, end), worker);
        }
    }
}

void workers_for(Workers *workers, uint32_t size, uint32_t count, uint32_t chunk, RangeTask *task,
                 const void *context) {
    Loop loop = {workers->counters, uint_min(workers->count, size), count, chunk, task, context};
    if (loop.size > 1) {
        launch(workers, loop.size, run_loop, &loop);
        return;
    }
    for (uint32_t first = 0; first < count; first += chunk)
        task(context, first, uint_min(first + chunk, count), 0);
}

typedef struct Team {
    Counter *counters;
    uint32_t size;
    TeamTask *task;
    const void *context;
} Team;

static void run_member(void *data, uint32_t index) {
    EXACT_FLOATS;
    const Team *team = data;
    team->task(team->context, &(Member){team->counters, team->size, index, 0});
}

void workers_team(Workers *workers, uint32_t size, TeamTask *task, const void *context) {
    Team team = {workers->counters, uint_min(workers->count, size), task, context};
    if (team.size > 1)
        launch(workers, team.size, run_member, &team);
    else
        task(context, &(Member){0});
}

// Counter p holds the number of stages in which part p has been claimed, and the last one the parts finished in all.
// A member that comes late fails every claim and passes straight through the stages that are over.
void team_stage(Member *member, uint32_t count, uint32_t grain, RangeTask *task, const void *context) {
    if (count == 0)
        return;
    if (member->size == 0) {
        task(context, 0, count, 0);
        return;
    }
    uint32_t stage = member->stages_done++, goal = member->stages_done * member->size;
    _Atomic uint32_t *finished = &member->counters[member->size].value;
    for (uint32_t i = 0; i < member->size && atomic_load_explicit(finished, memory_order_acquire) < goal; ++i) {
        uint32_t part = (member->index + i) % member->size, expected = stage;
        _Atomic uint32_t *claims = &member->counters[part].value;
        if (atomic_load_explicit(claims, memory_order_relaxed) != stage ||
            !atomic_compare_exchange_strong(claims, &expected, stage + 1))
            continue;
        uint32_t first = part_start(count, grain, part, member->size);
        uint32_t end = part_start(count, grain, part + 1, member->size);
        if (first < end)
            task(context, first, end, member->index);
        atomic_fetch_add_explicit(finished, 1, memory_order_release);
    }
    for (uint32_t turns = 0; atomic_load_explicit(finished, memory_order_acquire) < goal;)
        spin_wait(&turns);
}
