// Task systems such as a game might bring. The context of each is a TaskLog.
#pragma once

#include "base/workers.h"
#include "support/test.h"

#include <pthread.h>

typedef struct TaskLog {
    uint32_t runs, most_tasks;
} TaskLog;

static inline void log_run(TaskLog *log, uint32_t count) {
    ++log->runs;
    log->most_tasks = count > log->most_tasks ? count : log->most_tasks;
}

static inline void run_in_order(void *context, cn_task *task, void *data, uint32_t count) {
    log_run(context, count);
    for (uint32_t i = 0; i < count; ++i)
        task(data, i);
}

static inline void run_in_reverse(void *context, cn_task *task, void *data, uint32_t count) {
    log_run(context, count);
    for (uint32_t i = count; i-- > 0;)
        task(data, i);
}

typedef struct ThreadedTask {
    pthread_t thread;
    cn_task *task;
    void *data;
    uint32_t index;
} ThreadedTask;

static inline void *run_threaded_task(void *context) {
    ThreadedTask *threaded = context;
    threaded->task(threaded->data, threaded->index);
    return NULL;
}

// A new thread for each task. The caller runs none.
static inline void run_on_threads(void *context, cn_task *task, void *data, uint32_t count) {
    ThreadedTask tasks[MAX_WORKERS];
    log_run(context, count);
    assert_in_range(count, 1, MAX_WORKERS);
    for (uint32_t i = 0; i < count; ++i) {
        tasks[i] = (ThreadedTask){.task = task, .data = data, .index = i};
        assert_int_equal(pthread_create(&tasks[i].thread, NULL, run_threaded_task, &tasks[i]), 0);
    }
    for (uint32_t i = 0; i < count; ++i)
        pthread_join(tasks[i].thread, NULL);
}
