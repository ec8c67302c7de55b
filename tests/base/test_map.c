// The hash map, against a plain list.
#include "base/map.h"
#include "support/test.h"

enum { MOST_KEYS = 200 };

typedef struct Fixture {
    Allocations allocations;
    Memory memory;
    Table map;
    MapEntry listed[MOST_KEYS];
    uint32_t count;
} Fixture;

static void open_fixture(Fixture *fixture) {
    *fixture = (Fixture){.map = {.row_size = sizeof(MapEntry)}};
    fixture->memory.allocator = counting_allocator(&fixture->allocations);
}

static void close_fixture(Fixture *fixture) {
    table_release(&fixture->memory, &fixture->map);
    assert_nothing_held(&fixture->allocations);
}

static void add(Fixture *fixture, uint64_t key, uint32_t value) {
    assert_int_equal(map_find(&fixture->map, key), NONE);
    assert_true(map_reserve(&fixture->memory, &fixture->map, fixture->count + 1));
    map_insert(&fixture->map, key, value);
    fixture->listed[fixture->count++] = (MapEntry){key, value};
}

static void take_out(Fixture *fixture, uint32_t index) {
    map_remove(&fixture->map, fixture->listed[index].key);
    assert_int_equal(map_find(&fixture->map, fixture->listed[index].key), NONE);
    fixture->listed[index] = fixture->listed[--fixture->count];
}

static void check(const Fixture *fixture) {
    uint32_t used = 0;
    for (uint32_t slot = 0; slot < fixture->map.count; ++slot)
        used += ((const MapEntry *)table_read(&fixture->map, slot))->value != NONE;
    assert_int_equal(used, fixture->count);
    for (uint32_t i = 0; i < fixture->count; ++i)
        assert_int_equal(map_find(&fixture->map, fixture->listed[i].key), fixture->listed[i].value);
}

// A key whose home in a map of 16 is within three slots of the end or two of the start.
static uint64_t key_by_the_seam(Random *random) {
    for (;;) {
        uint64_t key = random_bits(random);
        if ((hash_finish(key) + 3) % 16 < 5)
            return key;
    }
}

static void an_empty_map_finds_nothing_and_any_key_will_do(void **state) {
    (void)state;
    Fixture fixture;
    open_fixture(&fixture);
    add(&fixture, 0, 1);
    add(&fixture, UINT64_MAX, 0);
    check(&fixture);
    close_fixture(&fixture);
}

static void random_insertions_and_removals_match_a_list(void **state) {
    (void)state;
    Random random = {1};
    for (int round = 0; round < 20; ++round) {
        Fixture fixture;
        open_fixture(&fixture);
        for (uint32_t turn = 0; turn < 600 && fixture.count < MOST_KEYS; ++turn) {
            if (fixture.count > 0 && random_below(&random, 5) < 2)
                take_out(&fixture, random_below(&random, fixture.count));
            else
                add(&fixture, round % 2 ? key_by_the_seam(&random) : random_bits(&random), turn);
            check(&fixture);
        }
        close_fixture(&fixture);
    }
}

static void runs_that_wrap_round_survive_growth_by_any_factor_and_removal(void **state) {
    (void)state;
    Random random = {2};
    for (int round = 0; round < 20000; ++round) {
        Fixture fixture;
        open_fixture(&fixture);
        for (uint32_t i = 0; i < 8; ++i)
            add(&fixture, key_by_the_seam(&random), i);
        assert_int_equal(fixture.map.count, 16);
        assert_true(map_reserve(&fixture.memory, &fixture.map, 8u << round % 4));
        for (check(&fixture); fixture.count > 0; check(&fixture))
            take_out(&fixture, random_below(&random, fixture.count));
        close_fixture(&fixture);
    }
}

static void growth_without_memory_leaves_the_map_as_it_was(void **state) {
    (void)state;
    Fixture fixture;
    open_fixture(&fixture);
    for (uint32_t i = 0; i < 8; ++i)
        add(&fixture, i, i);
    fail_nth_allocation(&fixture.allocations, 1);
    assert_false(map_reserve(&fixture.memory, &fixture.map, 1000));
    check(&fixture);
    close_fixture(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_map_finds_nothing_and_any_key_will_do),
        cmocka_unit_test(random_insertions_and_removals_match_a_list),
        cmocka_unit_test(runs_that_wrap_round_survive_growth_by_any_factor_and_removal),
        cmocka_unit_test(growth_without_memory_leaves_the_map_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
