// Parallel loops and teams, on the built-in pool and on task systems of every habit.
#define _POSIX_C_SOURCE 200809L
#include "support/host_modes.h"
#include "support/task_systems.h"
#include "support/test.h"

#include <time.h>

enum { MOST_ITEMS = 1000, STAGES = 12 };

// Tasks may be on any thread, where cmocka cannot fail a test, so they count faults.
typedef struct Books {
    uint32_t count, grain, worker_limit;
    uint32_t visits[MOST_ITEMS];
    uint32_t waves[2][MOST_ITEMS];
    atomic_bool busy[MAX_WORKERS];
    _Atomic uint32_t faults;
} Books;

static void visit(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    Books *books = (Books *)context;
    books->faults += first >= end || first % books->grain != 0 || end - first > books->grain;
    books->faults += worker >= books->worker_limit || atomic_exchange(&books->busy[worker], true);
    books->faults += host_mode_now() != FLOAT_MODE_EXACT;
    for (uint32_t i = first; i < end; ++i)
        ++books->visits[i];
    atomic_store(&books->busy[worker], false);
}

static void check_loop(Workers *workers, uint32_t size, uint32_t count, uint32_t chunk) {
    Books books = {.grain = chunk, .worker_limit = size < 2 ? 1 : size < workers->count ? size : workers->count};
    workers_for(workers, size, count, chunk, visit, &books);
    assert_int_equal(books.faults, 0);
    for (uint32_t i = 0; i < MOST_ITEMS; ++i)
        assert_int_equal(books.visits[i], i < count);
}

typedef struct Stage {
    Books *books;
    uint32_t number;
} Stage;

// Each item reads what the last stage wrote at the far end, which is another member's part.
static void pass_wave(const void *context, uint32_t first, uint32_t end, uint32_t worker) {
    const Stage *stage = context;
    Books *books = stage->books;
    books->faults += first % books->grain != 0 || worker >= books->worker_limit;
    books->faults += host_mode_now() != FLOAT_MODE_EXACT;
    for (uint32_t i = first; i < end; ++i) {
        books->faults += books->waves[stage->number % 2][books->count - 1 - i] != stage->number;
        books->waves[(stage->number + 1) % 2][i] = stage->number + 1;
        ++books->visits[i];
    }
}

static void run_stages(const void *context, Member *member) {
    Books *books = (Books *)context;
    for (uint32_t number = 0; number < STAGES; ++number) {
        team_stage(member, books->count, books->grain, pass_wave, &(Stage){books, number});
        team_stage(member, 0, 1, NULL, NULL);
    }
}

static void check_team(Workers *workers, uint32_t size, uint32_t count, uint32_t grain) {
    Books books = {.count = count, .grain = grain, .worker_limit = workers->count};
    workers_team(workers, size, run_stages, &books);
    assert_int_equal(books.faults, 0);
    for (uint32_t i = 0; i < MOST_ITEMS; ++i)
        assert_int_equal(books.visits[i], i < count ? STAGES : 0);
}

typedef void Check(Workers *workers, uint32_t size, uint32_t count, uint32_t grain);

static void on_every_system(Check *check, int host_mode) {
    TaskLog log = {0};
    const cn_task_system systems[] = {{0}, {run_in_order, &log}, {run_in_reverse, &log}, {run_on_threads, &log}};
    Random random = {1};
    set_host_mode(host_mode);
    for (size_t system = 0; system < COUNT_OF(systems); ++system) {
        for (uint32_t worker_count = host_mode ? 2 : 1; worker_count <= 5; ++worker_count) {
            Allocations allocations = {0};
            Memory memory = {counting_allocator(&allocations), 0};
            Workers workers;
            assert_int_equal(workers_create(&workers, &memory, worker_count, systems[system], NULL), CN_OK);
            for (int round = 0; round < 16; ++round) {
                uint32_t size = host_mode ? worker_count : random_below(&random, 8);
                uint32_t count = random_below(&random, round % 2 ? MOST_ITEMS + 1 : 10);
                check(&workers, size, count, 1 + random_below(&random, 40));
            }
            workers_destroy(&workers, &memory);
            assert_nothing_held(&allocations);
        }
    }
    assert_int_equal(log.most_tasks, 5);
}

static void a_loop_visits_every_item_once(void **state) {
    (void)state;
    on_every_system(check_loop, 0);
}

static void a_team_finishes_each_stage_before_it_begins_the_next(void **state) {
    (void)state;
    on_every_system(check_team, 0);
}

// New threads inherit the mode of the one that makes them.
static void shared_tasks_run_in_the_exact_mode_whatever_the_hosts_mode(void **state) {
    (void)state;
    on_every_system(check_loop, HOST_MODE_COUNT - 1);
    on_every_system(check_team, HOST_MODE_COUNT - 1);
    FloatMode after = host_mode_now();
    assert_int_equal(after, set_host_mode(HOST_MODE_COUNT - 1));
}

static void a_job_for_one_worker_never_reaches_the_task_system(void **state) {
    (void)state;
    TaskLog log = {0};
    Memory memory;
    Workers workers;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    assert_int_equal(workers_create(&workers, &memory, 4, (cn_task_system){run_in_order, &log}, NULL), CN_OK);
    for (uint32_t size = 0; size < 2; ++size) {
        check_loop(&workers, size, MOST_ITEMS, 8);
        check_team(&workers, size, MOST_ITEMS, 8);
    }
    assert_int_equal(log.runs, 0);
    workers_destroy(&workers, &memory);
}

static void the_pool_works_and_closes_after_its_threads_have_gone_to_sleep(void **state) {
    (void)state;
    Memory memory;
    Workers workers;
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    assert_int_equal(workers_create(&workers, &memory, 3, (cn_task_system){0}, NULL), CN_OK);
    for (int round = 0; round < 5; ++round) {
        check_team(&workers, 3, MOST_ITEMS, 8);
        nanosleep(&(struct timespec){.tv_nsec = 3000000}, NULL);
    }
    workers_destroy(&workers, &memory);
    assert_int_equal(memory.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_visits_every_item_once),
        cmocka_unit_test(a_team_finishes_each_stage_before_it_begins_the_next),
        cmocka_unit_test_teardown(shared_tasks_run_in_the_exact_mode_whatever_the_hosts_mode, reset_host_mode),
        cmocka_unit_test(a_job_for_one_worker_never_reaches_the_task_system),
        cmocka_unit_test(the_pool_works_and_closes_after_its_threads_have_gone_to_sleep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
