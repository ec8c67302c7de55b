// The clock of WebAssembly, where no thread can be started and so nothing needs a lock. See base/platform.c.
#pragma once

#include <stdbool.h>
#include <time.h>

#define NO_THREAD_REASON "WebAssembly has no threads, so it must be 1 unless a task_system is given"

static inline double system_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

typedef char Thread;
typedef int ThreadResult;
#define THREAD_CALL

static inline bool thread_start(Thread *thread, ThreadResult (*run)(void *), void *context) {
    (void)thread, (void)run, (void)context;
    return false;
}
static inline void thread_join(Thread thread) { (void)thread; }
static inline void thread_yield(void) {}

typedef char Monitor;

static inline bool monitor_create(Monitor *monitor) {
    (void)monitor;
    return true;
}
static inline void monitor_destroy(Monitor *monitor) { (void)monitor; }
static inline void monitor_lock(Monitor *monitor) { (void)monitor; }
static inline void monitor_unlock(Monitor *monitor) { (void)monitor; }
static inline void monitor_wake_all(Monitor *monitor) { (void)monitor; }
static inline void monitor_wait(Monitor *monitor) { (void)monitor; }
