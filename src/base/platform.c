// The clock and the built-in thread pool, over the few calls that each file in base/system supplies.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "base/platform.h"

#include "base/error.h"

#include <stdatomic.h>

#if defined(_WIN32)
#include "base/system/windows.h"
#elif defined(__wasm__)
#include "base/system/wasm.h"
#else
#include "base/system/posix.h"
#endif

// Long enough to bridge the serial parts of a step, and short beside a frame.
#define IDLE_MILLISECONDS 0.5

struct ThreadPool {
    // Indices 1 to `unclaimed` are still to be taken. The task is read only after taking one, when it cannot change.
    _Atomic uint32_t unclaimed;
    cn_task *task;
    void *data;
    _Alignas(CACHE_LINE) _Atomic uint32_t unfinished;
    _Alignas(CACHE_LINE) _Atomic uint32_t sleepers;
    atomic_bool closing;
    Monitor monitor;
    size_t size;
    uint32_t thread_count;
    Thread threads[];
};

double clock_milliseconds(void) { return system_milliseconds(); }

void spin_wait(uint32_t *turns) {
    if (++*turns % 256 == 0) {
        thread_yield();
        return;
    }
#if defined(__SSE2__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

static bool run_one(ThreadPool *pool) {
    uint32_t index = atomic_load(&pool->unclaimed);
    while (index > 0 && !atomic_compare_exchange_weak(&pool->unclaimed, &index, index - 1)) {
    }
    if (index == 0)
        return false;
    pool->task(pool->data, index);
    atomic_fetch_sub(&pool->unfinished, 1);
    return true;
}

static bool is_called(ThreadPool *pool) { return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->closing); }

static void wait_for_call(ThreadPool *pool) {
    double deadline = clock_milliseconds() + IDLE_MILLISECONDS;
    for (uint32_t turns = 0; turns % 64 != 63 || clock_milliseconds() < deadline; spin_wait(&turns))
        if (is_called(pool))
            return;
    monitor_lock(&pool->monitor);
    atomic_fetch_add(&pool->sleepers, 1);
    while (!is_called(pool))
        monitor_wait(&pool->monitor);
    atomic_fetch_sub(&pool->sleepers, 1);
    monitor_unlock(&pool->monitor);
}

static ThreadResult THREAD_CALL serve(void *context) {
    ThreadPool *pool = context;
    while (!atomic_load(&pool->closing))
        if (!run_one(pool))
            wait_for_call(pool);
    return 0;
}

static void wake_sleepers(ThreadPool *pool) {
    if (atomic_load(&pool->sleepers) == 0)
        return;
    monitor_lock(&pool->monitor);
    monitor_wake_all(&pool->monitor);
    monitor_unlock(&pool->monitor);
}

// The caller takes whatever no other thread has, so it never waits for one to wake.
void thread_pool_run(void *context, cn_task *task, void *data, uint32_t count) {
    ThreadPool *pool = context;
    pool->task = task;
    pool->data = data;
    atomic_store(&pool->unfinished, count - 1);
    atomic_store(&pool->unclaimed, count - 1);
    wake_sleepers(pool);
    task(data, 0);
    for (uint32_t turns = 0; atomic_load(&pool->unfinished) > 0;)
        if (!run_one(pool))
            spin_wait(&turns);
}

cn_status thread_pool_create(Memory *memory, uint32_t thread_count, ThreadPool **result, cn_error *error) {
    size_t size = sizeof(ThreadPool) + thread_count * sizeof(Thread);
    ThreadPool *pool = memory_allocate(memory, size);
    if (!pool)
        return FAIL_MEMORY(error);
    *pool = (ThreadPool){.size = size};
    if (!monitor_create(&pool->monitor)) {
        memory_release(memory, pool, size);
        return FAIL_MEMORY(error);
    }
    for (; pool->thread_count < thread_count; ++pool->thread_count) {
        if (!thread_start(&pool->threads[pool->thread_count], serve, pool)) {
            thread_pool_destroy(memory, pool);
            return FAIL(error, CN_UNSUPPORTED, "worker_count", "is %u; " NO_THREAD_REASON, thread_count + 1);
        }
    }
    *result = pool;
    return CN_OK;
}

void thread_pool_destroy(Memory *memory, ThreadPool *pool) {
    atomic_store(&pool->closing, true);
    wake_sleepers(pool);
    for (uint32_t i = 0; i < pool->thread_count; ++i)
        thread_join(pool->threads[i]);
    monitor_destroy(&pool->monitor);
    memory_release(memory, pool, pool->size);
}
