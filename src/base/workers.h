// Shares work between threads. Nothing here waits for a thread that has not started, so any task system will do.
#pragma once

#include "base/platform.h"

#include <stdatomic.h>

enum { MAX_WORKERS = 64 };

typedef struct Counter {
    _Alignas(CACHE_LINE) _Atomic uint32_t value;
} Counter;

typedef struct Workers {
    uint32_t count;
    cn_task_system system;
    ThreadPool *pool;
    Counter *counters; // One for each worker, and one more.
} Workers;

// A zeroed `system` means the built-in pool. After a failure the workers still need destroying.
cn_status workers_create(Workers *workers, Memory *memory, uint32_t count, cn_task_system system, cn_error *error)
    INTERNAL(workers_create);
void workers_destroy(Workers *workers, Memory *memory) INTERNAL(workers_destroy);

// Handles items from `first` up to `end`. No two calls that overlap in time have the same `worker`.
typedef void RangeTask(const void *context, uint32_t first, uint32_t end, uint32_t worker);

// Covers `count` items in runs of `chunk`, on as many workers as the job is worth: `size`, if there are that many. For
// fewer than two it stays on the calling thread.
void workers_for(Workers *workers, uint32_t size, uint32_t count, uint32_t chunk, RangeTask *task, const void *context)
    INTERNAL(workers_for);

// One thread's place in a team, whose members all run the same series of stages. A member of a team of one is zero.
typedef struct Member {
    Counter *counters;
    uint32_t size, index;
    uint32_t stages_done;
} Member;

typedef void TeamTask(const void *context, Member *member);
void workers_team(Workers *workers, uint32_t size, TeamTask *task, const void *context) INTERNAL(workers_team);

// Splits `count` items between the team at multiples of `grain`, and returns when all are done. Each member takes the
// same part in every stage, which keeps it in that core's cache, and then any part that nobody has begun.
void team_stage(Member *member, uint32_t count, uint32_t grain, RangeTask *task, const void *context)
    INTERNAL(team_stage);
