// The store, against a model that copies everything for each snapshot.
#include "base/maths.h"
#include "base/store.h"
#include "support/test.h"

enum { TABLES = 3, SNAPSHOTS = 6, MOST_BYTES = 200 * PAGE_BYTES };

// Many rows to a page, rows that lie across pages, and rows of a whole page.
static const uint32_t row_sizes[TABLES] = {16, 200, PAGE_BYTES};

typedef struct Copy {
    uint32_t counts[TABLES];
    uint8_t bytes[TABLES][MOST_BYTES];
} Copy;

typedef struct Fixture {
    Allocations allocations;
    Memory memory;
    Store store;
    Table tables[TABLES];
    Snapshot snapshots[SNAPSHOTS];
    Copy live, copies[SNAPSHOTS];
    Random random;
} Fixture;

static Fixture *open_fixture(uint64_t seed) {
    Fixture *fixture = calloc(1, sizeof *fixture);
    fixture->random.state = seed;
    fixture->memory.allocator = counting_allocator(&fixture->allocations);
    fixture->store.memory = &fixture->memory;
    for (int t = 0; t < TABLES; ++t)
        store_add(&fixture->store, &fixture->tables[t], row_sizes[t]);
    return fixture;
}

static void close_fixture(Fixture *fixture) {
    for (int s = 0; s < SNAPSHOTS; ++s)
        buffer_release(&fixture->memory, &fixture->snapshots[s].words);
    store_release(&fixture->store);
    assert_nothing_held(&fixture->allocations);
    assert_int_equal(fixture->memory.bytes, 0);
    free(fixture);
}

static void fill_row(Fixture *fixture, int t, uint32_t index, void *row) {
    int value = (int)random_below(&fixture->random, 256);
    memset(row, value, row_sizes[t]);
    memset(fixture->live.bytes[t] + (size_t)index * row_sizes[t], value, row_sizes[t]);
}

static void write_row(Fixture *fixture, int t, uint32_t index) {
    fill_row(fixture, t, index, table_write(&fixture->tables[t], index));
}

static void resize(Fixture *fixture, int t, uint32_t count) {
    Table *table = &fixture->tables[t];
    assert_true(table_reserve(&fixture->memory, table, count));
    for (uint32_t index = table->count; index < count; ++index)
        fill_row(fixture, t, index, table_push(table));
    table->count = fixture->live.counts[t] = count;
}

static void capture(Fixture *fixture, int s) {
    store_forget(&fixture->store, &fixture->snapshots[s]);
    assert_true(store_reserve_capture(&fixture->store, &fixture->snapshots[s]));
    uint64_t allocations = fixture->allocations.count;
    store_capture(&fixture->store, &fixture->snapshots[s]);
    assert_int_equal(fixture->allocations.count, allocations);
    fixture->copies[s] = fixture->live;
}

static void check_live(const Fixture *fixture) {
    for (int t = 0; t < TABLES; ++t) {
        size_t size = (size_t)fixture->live.counts[t] * row_sizes[t];
        assert_int_equal(fixture->tables[t].count, fixture->live.counts[t]);
        assert_true(size == 0 || memcmp(fixture->tables[t].rows, fixture->live.bytes[t], size) == 0);
    }
}

static void restore(Fixture *fixture, int s) {
    uint64_t allocations = fixture->allocations.count;
    store_restore(&fixture->store, &fixture->snapshots[s]);
    assert_int_equal(fixture->allocations.count, allocations);
    fixture->live = fixture->copies[s];
    check_live(fixture);
}

static void check_reading(Fixture *fixture, int s, int t) {
    const Copy *copy = &fixture->copies[s];
    uint8_t row[PAGE_BYTES];
    for (int i = 0; i < 20; ++i) {
        uint32_t index = i == 0 ? copy->counts[t] : random_below(&fixture->random, copy->counts[t] + 1);
        bool found = store_read(&fixture->store, &fixture->snapshots[s], &fixture->tables[t], index, row);
        assert_int_equal(found, index < copy->counts[t]);
        if (found)
            assert_memory_equal(row, copy->bytes[t] + (size_t)index * row_sizes[t], row_sizes[t]);
    }
}

static void check_shared_pages(const Fixture *fixture, int s, int t) {
    const Copy *copy = &fixture->copies[s];
    uint32_t size = fixture->live.counts[t] * row_sizes[t];
    for (uint32_t start = 0; start < size; start += PAGE_BYTES) {
        if (!store_page_is_shared(&fixture->store, &fixture->snapshots[s], &fixture->tables[t], start / PAGE_BYTES))
            continue;
        uint32_t end = uint_min(start + PAGE_BYTES, size);
        assert_true(end <= copy->counts[t] * row_sizes[t]);
        assert_true(memcmp(copy->bytes[t] + start, fixture->live.bytes[t] + start, end - start) == 0);
    }
}

// Most changes are small, so that most pages are shared. Some empty the table or cross several branches.
static void edit(Fixture *fixture, int t) {
    Random *random = &fixture->random;
    uint32_t count = fixture->tables[t].count, most = MOST_BYTES / row_sizes[t], choice = random_below(random, 20);
    if (choice == 0) {
        resize(fixture, t, random_below(random, most + 1));
    } else if (choice == 1) {
        resize(fixture, t, random_below(random, 3) * BRANCH_PAGES * PAGE_BYTES / row_sizes[t]);
    } else if (choice < 8) {
        resize(fixture, t, uint_min(most, uint_max(count + random_below(random, 13), 5) - 5));
    } else if (choice == 8 && count > 0) {
        uint8_t *rows = table_write_all(&fixture->tables[t]);
        for (uint32_t index = 0; index < count; ++index)
            fill_row(fixture, t, index, rows + (size_t)index * row_sizes[t]);
    } else if (count > 0) {
        write_row(fixture, t, random_below(random, count));
    }
}

static void snapshots_match_plain_copies_in_any_order(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 12; ++seed) {
        Fixture *fixture = open_fixture(seed);
        for (int turn = 0; turn < 800; ++turn) {
            int s = (int)random_below(&fixture->random, SNAPSHOTS), t = (int)random_below(&fixture->random, TABLES);
            uint32_t choice = random_below(&fixture->random, 20);
            if (choice < 13) {
                edit(fixture, t);
            } else if (choice < 16 || fixture->snapshots[s].table_count == 0) {
                capture(fixture, s);
            } else if (choice < 19) {
                check_reading(fixture, s, t);
                check_shared_pages(fixture, s, t);
                restore(fixture, s);
            } else {
                store_forget(&fixture->store, &fixture->snapshots[s]);
            }
        }
        check_live(fixture);
        close_fixture(fixture);
    }
}

static void a_capture_copies_only_the_pages_that_were_written(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(1);
    const Store *store = &fixture->store;
    resize(fixture, 2, 200);
    capture(fixture, 0);
    assert_int_equal(store->last_capture_bytes / PAGE_BYTES, 200);
    size_t held = store_snapshot_bytes(store);

    capture(fixture, 1);
    assert_int_equal(store->last_capture_bytes / PAGE_BYTES, 0);
    assert_int_equal(store_snapshot_bytes(store), held);

    write_row(fixture, 2, 70);
    capture(fixture, 2);
    assert_int_equal(store->last_capture_bytes / PAGE_BYTES, 1);
    assert_int_equal((store_snapshot_bytes(store) - held) / PAGE_BYTES, 1);
    for (uint32_t page = 0; page < 200; ++page)
        assert_int_equal(store_page_is_shared(store, &fixture->snapshots[0], &fixture->tables[2], page), page != 70);

    restore(fixture, 0);
    capture(fixture, 2);
    assert_int_equal(store->last_capture_bytes / PAGE_BYTES, 0);
    assert_int_equal(store_snapshot_bytes(store), held);
    close_fixture(fixture);
}

static void no_page_outlives_the_snapshots_and_tables_that_held_it(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(2);
    for (int turn = 0; turn < 300; ++turn) {
        edit(fixture, turn % TABLES);
        if (turn % 7 == 0)
            capture(fixture, turn % SNAPSHOTS);
    }
    for (int t = 0; t < TABLES; ++t)
        resize(fixture, t, 0);
    for (int s = 0; s < SNAPSHOTS; ++s)
        capture(fixture, s);
    assert_int_equal(store_snapshot_bytes(&fixture->store), 0);
    close_fixture(fixture);
}

static void a_restore_brings_back_a_pools_free_rows_in_their_order(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(3);
    Table *pool = &fixture->tables[1];
    resize(fixture, 1, 40);
    pool_return(pool, 7);
    pool_return(pool, 31);
    capture(fixture, 0);
    for (int round = 0; round < 2; ++round) {
        assert_int_equal(pool_size(pool), 38);
        assert_int_equal(pool_take(pool), 31);
        assert_int_equal(pool_take(pool), 7);
        assert_int_equal(pool_take(pool), 40);
        pool_return(pool, 31);
        store_restore(&fixture->store, &fixture->snapshots[0]);
    }
    close_fixture(fixture);
}

static void a_table_added_after_a_snapshot_is_empty_in_it(void **state) {
    (void)state;
    Fixture *fixture = open_fixture(4);
    Table late;
    uint32_t row;
    capture(fixture, 0);
    store_add(&fixture->store, &late, sizeof row);
    assert_true(table_reserve(&fixture->memory, &late, 1));
    *(uint32_t *)table_push(&late) = 5;
    capture(fixture, 1);
    assert_false(store_read(&fixture->store, &fixture->snapshots[0], &late, 0, &row));
    restore(fixture, 0);
    assert_int_equal(late.count, 0);
    restore(fixture, 1);
    assert_int_equal(*(const uint32_t *)table_read(&late, 0), 5);
    close_fixture(fixture);
}

static void running_out_of_memory_while_reserving_spoils_no_snapshot(void **state) {
    (void)state;
    for (uint64_t nth = 1, failed = true; failed; ++nth) {
        Fixture *fixture = open_fixture(5);
        resize(fixture, 1, 50);
        capture(fixture, 0);
        resize(fixture, 2, 200);
        fail_nth_allocation(&fixture->allocations, nth);
        if (store_reserve_capture(&fixture->store, &fixture->snapshots[1]))
            store_capture(&fixture->store, &fixture->snapshots[1]);
        failed = fixture->allocations.failed;
        fixture->allocations.fail_at = 0;
        capture(fixture, 2);
        restore(fixture, 0);
        restore(fixture, 2);
        close_fixture(fixture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_match_plain_copies_in_any_order),
        cmocka_unit_test(a_capture_copies_only_the_pages_that_were_written),
        cmocka_unit_test(no_page_outlives_the_snapshots_and_tables_that_held_it),
        cmocka_unit_test(a_restore_brings_back_a_pools_free_rows_in_their_order),
        cmocka_unit_test(a_table_added_after_a_snapshot_is_empty_in_it),
        cmocka_unit_test(running_out_of_memory_while_reserving_spoils_no_snapshot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
