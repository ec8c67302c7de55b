// Shelves, against an array indexed by id.
#include "base/shelf.h"
#include "support/test.h"

enum { MOST_ROWS = 150 };

typedef struct Row {
    uint32_t id;
    uint32_t values[10]; // 44 bytes in all, so some rows lie across two pages.
} Row;

typedef struct Model {
    Row rows[MOST_ROWS];
    bool present[MOST_ROWS], awake[MOST_ROWS];
    uint32_t count;
} Model;

typedef struct Fixture {
    Allocations allocations;
    Memory memory;
    Store store;
    Shelf shelf;
    Model model;
    Random random;
} Fixture;

static void open_fixture(Fixture *fixture) {
    *fixture = (Fixture){.store = {.memory = &fixture->memory}};
    fixture->memory.allocator = counting_allocator(&fixture->allocations);
    shelf_init(&fixture->store, &fixture->shelf, sizeof(Row));
}

static void close_fixture(Fixture *fixture) {
    store_release(&fixture->store);
    assert_nothing_held(&fixture->allocations);
}

static void fill(Fixture *fixture, Row *row) {
    for (size_t i = 0; i < COUNT_OF(row->values); ++i)
        row->values[i] = (uint32_t)random_bits(&fixture->random);
    fixture->model.rows[row->id] = *row;
}

static uint32_t add(Fixture *fixture, bool awake) {
    Model *model = &fixture->model;
    assert_true(shelf_reserve(&fixture->memory, &fixture->shelf, ++model->count));
    Row *row = shelf_add(&fixture->shelf, awake);
    assert_in_range(row->id, 0, MOST_ROWS - 1);
    assert_false(model->present[row->id]);
    fill(fixture, row);
    model->present[row->id] = true;
    model->awake[row->id] = awake;
    return row->id;
}

static void edit(Fixture *fixture) {
    Model *model = &fixture->model;
    uint32_t id = random_below(&fixture->random, MOST_ROWS), choice = random_below(&fixture->random, 4);
    if (!model->present[id]) {
        add(fixture, choice % 2);
    } else if (choice < 2) {
        shelf_move(&fixture->shelf, id, model->awake[id] = choice);
    } else if (choice == 2) {
        fill(fixture, shelf_write(&fixture->shelf, id));
    } else {
        shelf_remove(&fixture->shelf, id);
        model->present[id] = false;
        --model->count;
    }
}

static void check(const Fixture *fixture) {
    const Model *model = &fixture->model;
    uint32_t awake_count = 0;
    for (uint32_t id = 0; id < MOST_ROWS; ++id) {
        if (!model->present[id])
            continue;
        assert_memory_equal(shelf_read(&fixture->shelf, id), &model->rows[id], sizeof(Row));
        uint32_t slot = shelf_slot(&fixture->shelf, id);
        assert_true(model->awake[id] ? slot < fixture->shelf.awake.count : slot == NONE);
        awake_count += model->awake[id];
    }
    assert_int_equal(fixture->shelf.awake.count, awake_count);
    assert_int_equal(shelf_size(&fixture->shelf), model->count);
}

static void rows_keep_their_ids_and_the_awake_ones_stay_packed(void **state) {
    (void)state;
    Fixture fixture;
    open_fixture(&fixture);
    for (int turn = 1; turn <= 6000; ++turn) {
        edit(&fixture);
        if (turn % 2000 == 0) {
            shelf_clear(&fixture.shelf);
            fixture.model = (Model){0};
        }
        check(&fixture);
    }
    close_fixture(&fixture);
}

static void a_restore_undoes_every_kind_of_change(void **state) {
    (void)state;
    Fixture fixture;
    Snapshot snapshot = {0};
    open_fixture(&fixture);
    for (int round = 0; round < 2000; ++round) {
        edit(&fixture);
        Model captured = fixture.model;
        assert_true(store_reserve_capture(&fixture.store, &snapshot));
        store_capture(&fixture.store, &snapshot);
        for (int turn = 0; turn <= round % 5; ++turn)
            edit(&fixture);
        store_restore(&fixture.store, &snapshot);
        store_forget(&fixture.store, &snapshot);
        fixture.model = captured;
        check(&fixture);
    }
    buffer_release(&fixture.memory, &snapshot.words);
    close_fixture(&fixture);
}

static void rearranging_puts_each_row_in_its_target_and_a_restore_puts_it_back(void **state) {
    (void)state;
    Fixture fixture;
    Snapshot snapshot = {0};
    open_fixture(&fixture);
    for (int round = 0; round < 300; ++round) {
        edit(&fixture);
        assert_true(store_reserve_capture(&fixture.store, &snapshot));
        store_capture(&fixture.store, &snapshot);
        uint32_t count = fixture.shelf.awake.count, ids[MOST_ROWS], targets[MOST_ROWS], spent[MOST_ROWS];
        for (uint32_t slot = 0; slot < count; ++slot) {
            uint32_t other = random_below(&fixture.random, slot + 1);
            ids[slot] = ((const Row *)table_read(&fixture.shelf.awake, slot))->id;
            targets[slot] = other < slot ? targets[other] : slot;
            targets[other] = slot;
        }
        memcpy(spent, targets, count * sizeof *targets);
        shelf_rearrange(&fixture.shelf, spent);
        check(&fixture);
        for (uint32_t slot = 0; slot < count; ++slot)
            assert_int_equal(shelf_slot(&fixture.shelf, ids[slot]), targets[slot]);
        store_restore(&fixture.store, &snapshot);
        store_forget(&fixture.store, &snapshot);
        check(&fixture);
        for (uint32_t slot = 0; slot < count; ++slot)
            assert_int_equal(shelf_slot(&fixture.shelf, ids[slot]), slot);
    }
    buffer_release(&fixture.memory, &snapshot.words);
    close_fixture(&fixture);
}

static void there_is_always_room_for_every_row_to_wake(void **state) {
    (void)state;
    Fixture fixture;
    open_fixture(&fixture);
    for (int i = 0; i < MOST_ROWS; ++i)
        add(&fixture, false);
    for (uint32_t id = 0; id < MOST_ROWS; ++id)
        shelf_move(&fixture.shelf, id, fixture.model.awake[id] = true);
    assert_true(fixture.shelf.awake.count <= fixture.shelf.awake.capacity);
    check(&fixture);
    close_fixture(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_keep_their_ids_and_the_awake_ones_stay_packed),
        cmocka_unit_test(a_restore_undoes_every_kind_of_change),
        cmocka_unit_test(rearranging_puts_each_row_in_its_target_and_a_restore_puts_it_back),
        cmocka_unit_test(there_is_always_room_for_every_row_to_wake),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
