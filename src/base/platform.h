// What the engine needs from the operating system: a clock, and threads for the built-in pool.
#pragma once

#include "base/memory.h"

// Steady, from some fixed moment. Only reports may depend on it.
double clock_milliseconds(void) INTERNAL(clock_milliseconds);

// One turn of a busy wait. It starts by pausing, and later gives the processor to other threads.
void spin_wait(uint32_t *turns) INTERNAL(spin_wait);

typedef struct ThreadPool ThreadPool;

cn_status thread_pool_create(Memory *memory, uint32_t thread_count, ThreadPool **result, cn_error *error)
    INTERNAL(thread_pool_create);
void thread_pool_destroy(Memory *memory, ThreadPool *pool) INTERNAL(thread_pool_destroy);

// A cn_task_system's `run`, whose context is a pool.
void thread_pool_run(void *context, cn_task *task, void *data, uint32_t count) INTERNAL(thread_pool_run);
