// The default allocator, and tables that give it their pages back.
#include "base/allocator.h"
#include "base/undo.h"
#include "support/test.h"

enum { ROW_WORDS = 50, MANY_ROWS = 20000, FEW_ROWS = 300 };

typedef struct Fixture {
    Memory memory;
    Store store;
    Table table;
} Fixture;

static void grow_to(Fixture *fixture, uint32_t count, uint32_t seed) {
    while (fixture->table.count < count) {
        assert_true(table_reserve(&fixture->memory, &fixture->table, fixture->table.count + 1));
        uint32_t *row = table_push(&fixture->table);
        for (uint32_t word = 0; word < ROW_WORDS; ++word)
            row[word] = seed + fixture->table.count * ROW_WORDS + word;
    }
    table_trim(&fixture->memory, &fixture->table);
}

static void check_rows(const Fixture *fixture, uint32_t count) {
    assert_int_equal(fixture->table.count, count);
    for (uint32_t word = 0; word < count * ROW_WORDS; ++word)
        assert_int_equal(((const uint32_t *)fixture->table.rows)[word], ROW_WORDS + word);
}

static void open_fixture(Fixture *fixture) {
    *fixture = (Fixture){.store = {.memory = &fixture->memory}};
    assert_int_equal(memory_init(&fixture->memory, NULL, NULL), CN_OK);
    store_add(&fixture->store, &fixture->table, sizeof(uint32_t[ROW_WORDS]));
    grow_to(fixture, MANY_ROWS, 0);
    check_rows(fixture, MANY_ROWS);
}

static void shrink(Fixture *fixture) {
    fixture->table.count = FEW_ROWS;
    table_trim(&fixture->memory, &fixture->table);
    check_rows(fixture, FEW_ROWS);
}

static void close_fixture(Fixture *fixture, Buffer *other) {
    buffer_release(&fixture->memory, other);
    store_release(&fixture->store);
    assert_int_equal(fixture->memory.bytes, 0);
}

static void blocks_of_every_size_are_aligned_and_whole(void **state) {
    (void)state;
    cn_allocator allocator = default_allocator();
    static const size_t sizes[] = {1, 63, 64, 5000, LARGE_BLOCK - 1, LARGE_BLOCK, 3 * (size_t)LARGE_BLOCK + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
        for (size_t alignment = 1; alignment <= CACHE_LINE; alignment *= 2) {
            uint8_t *block = allocator.allocate(allocator.context, sizes[i], alignment);
            assert_non_null(block);
            assert_int_equal((uintptr_t)block % alignment, 0);
            memset(block, 7, sizes[i]);
            allocator.release(allocator.context, block, sizes[i]);
        }
    }
}

static void a_discard_spares_all_that_is_outside_its_range(void **state) {
    (void)state;
    enum { SIZE = 8 * LARGE_BLOCK };
    Memory memory;
    Random random = {1};
    assert_int_equal(memory_init(&memory, NULL, NULL), CN_OK);
    uint8_t *block = memory_allocate(&memory, SIZE);
    for (int round = 0; round < 20; ++round) {
        uint32_t start = random_below(&random, SIZE), size = random_below(&random, SIZE - start + 1), spoilt = 0;
        memset(block, 7, SIZE);
        memory_discard(&memory, block + start, size);
        for (uint32_t i = 0; i < SIZE; ++i)
            spoilt += block[i] != 7 && (i < start || i >= start + size);
        assert_int_equal(spoilt, 0);
    }
    memory_release(&memory, block, SIZE);
}

static void a_callers_memory_is_never_discarded(void **state) {
    (void)state;
    enum { SIZE = 4 * LARGE_BLOCK };
    Allocations allocations = {0};
    Memory memory = {.allocator = counting_allocator(&allocations)};
    uint8_t *block = memory_allocate(&memory, SIZE);
    memset(block, 7, SIZE);
    memory_discard(&memory, block, SIZE);
    assert_null(memchr(block, 0, SIZE));
    memory_release(&memory, block, SIZE);
}

static void a_restore_brings_back_pages_that_were_discarded(void **state) {
    (void)state;
    Fixture fixture;
    Snapshot snapshot = {0};
    open_fixture(&fixture);
    assert_true(store_reserve_capture(&fixture.store, &snapshot));
    store_capture(&fixture.store, &snapshot);
    for (uint32_t regrown = 0; regrown <= 2 * MANY_ROWS; regrown += MANY_ROWS / 2) {
        shrink(&fixture);
        grow_to(&fixture, regrown, 1);
        store_restore(&fixture.store, &snapshot);
        check_rows(&fixture, MANY_ROWS);
    }
    close_fixture(&fixture, &snapshot.words);
}

static void an_undo_keeps_its_pages_from_being_discarded(void **state) {
    (void)state;
    Fixture fixture;
    Undo undo = {0};
    open_fixture(&fixture);
    assert_true(undo_begin(&fixture.store, &undo));
    shrink(&fixture);
    undo_end(&fixture.store, &undo, false);
    check_rows(&fixture, MANY_ROWS);
    close_fixture(&fixture, &undo.room);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_of_every_size_are_aligned_and_whole),
        cmocka_unit_test(a_discard_spares_all_that_is_outside_its_range),
        cmocka_unit_test(a_callers_memory_is_never_discarded),
        cmocka_unit_test(a_restore_brings_back_pages_that_were_discarded),
        cmocka_unit_test(an_undo_keeps_its_pages_from_being_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
