// The clock and threads of Windows. See base/platform.c.
#pragma once

#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <process.h>
#include <stdbool.h>
#include <windows.h>

#define NO_THREAD_REASON "the system refused a thread"

static inline double system_milliseconds(void) {
    LARGE_INTEGER count, frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart * 1e3 / (double)frequency.QuadPart;
}

typedef HANDLE Thread;
typedef unsigned ThreadResult;
#define THREAD_CALL __stdcall

static inline bool thread_start(Thread *thread, ThreadResult(THREAD_CALL *run)(void *), void *context) {
    uintptr_t handle = _beginthreadex(NULL, 0, run, context, 0, NULL);
    *thread = (Thread)handle;
    return handle != 0;
}

static inline void thread_join(Thread thread) {
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
}

static inline void thread_yield(void) { SwitchToThread(); }

typedef struct Monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
} Monitor;

static inline bool monitor_create(Monitor *monitor) {
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->condition);
    return true;
}

static inline void monitor_destroy(Monitor *monitor) { (void)monitor; }
static inline void monitor_lock(Monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
static inline void monitor_unlock(Monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
static inline void monitor_wake_all(Monitor *monitor) { WakeAllConditionVariable(&monitor->condition); }

static inline void monitor_wait(Monitor *monitor) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, INFINITE, 0);
}
