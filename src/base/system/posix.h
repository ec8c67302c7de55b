// The clock and threads of a POSIX system. See base/platform.c.
#pragma once

#include <pthread.h>
#include <sched.h>
#include <stdbool.h>
#include <time.h>

#define NO_THREAD_REASON "the system refused a thread"

static inline double system_milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec * 1e-6;
}

typedef pthread_t Thread;
typedef void *ThreadResult;
#define THREAD_CALL

static inline bool thread_start(Thread *thread, ThreadResult (*run)(void *), void *context) {
    return pthread_create(thread, NULL, run, context) == 0;
}
static inline void thread_join(Thread thread) { pthread_join(thread, NULL); }
static inline void thread_yield(void) { sched_yield(); }

typedef struct Monitor {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
} Monitor;

static inline bool monitor_create(Monitor *monitor) {
    if (pthread_mutex_init(&monitor->mutex, NULL) != 0)
        return false;
    if (pthread_cond_init(&monitor->condition, NULL) == 0)
        return true;
    pthread_mutex_destroy(&monitor->mutex);
    return false;
}

static inline void monitor_destroy(Monitor *monitor) {
    pthread_cond_destroy(&monitor->condition);
    pthread_mutex_destroy(&monitor->mutex);
}

static inline void monitor_lock(Monitor *monitor) { pthread_mutex_lock(&monitor->mutex); }
static inline void monitor_unlock(Monitor *monitor) { pthread_mutex_unlock(&monitor->mutex); }
static inline void monitor_wake_all(Monitor *monitor) { pthread_cond_broadcast(&monitor->condition); }

static inline void monitor_wait(Monitor *monitor) {
    // NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions, cert-con36-c, cert-con54-cpp): the caller loops.
    pthread_cond_wait(&monitor->condition, &monitor->mutex);
}
