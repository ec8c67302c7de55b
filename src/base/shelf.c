// Adding rows to a shelf, and moving them between its two tables.
#include "base/shelf.h"

#include <string.h>

void shelf_init(Store *store, Shelf *shelf, size_t row_size) {
    store_add(store, &shelf->places, sizeof(uint32_t));
    store_add(store, &shelf->awake, row_size);
    store_add(store, &shelf->resting, row_size);
}

void shelf_clear(Shelf *shelf) {
    table_clear(&shelf->places);
    table_clear(&shelf->awake);
    table_clear(&shelf->resting);
}

bool shelf_reserve(Memory *memory, Shelf *shelf, uint32_t total) {
    return table_reserve(memory, &shelf->places, total) && table_reserve(memory, &shelf->awake, total) &&
           table_reserve(memory, &shelf->resting, total);
}

static void *place(Shelf *shelf, uint32_t id, bool awake) {
    *(uint32_t *)table_write(&shelf->places, id) = awake ? shelf->awake.count : NONE;
    return awake ? table_push(&shelf->awake) : table_write(&shelf->resting, id);
}

static void vacate(Shelf *shelf, uint32_t slot) {
    if (slot == NONE || slot == --shelf->awake.count)
        return;
    const uint32_t *last = table_read(&shelf->awake, shelf->awake.count);
    memcpy(table_write(&shelf->awake, slot), last, shelf->awake.row_size);
    *(uint32_t *)table_write(&shelf->places, *last) = slot;
}

void *shelf_add(Shelf *shelf, bool awake) {
    uint32_t id = pool_take(&shelf->places);
    shelf->resting.count = shelf->places.count;
    uint32_t *row = place(shelf, id, awake);
    *row = id;
    return row;
}

void shelf_remove(Shelf *shelf, uint32_t id) {
    vacate(shelf, shelf_slot(shelf, id));
    pool_return(&shelf->places, id);
}

void shelf_move(Shelf *shelf, uint32_t id, bool awake) {
    uint32_t slot = shelf_slot(shelf, id);
    if ((slot != NONE) == awake)
        return;
    const void *row = shelf_read(shelf, id);
    memcpy(place(shelf, id, awake), row, shelf->awake.row_size);
    vacate(shelf, slot);
}

// It follows each cycle with one row in hand.
void shelf_rearrange(Shelf *shelf, uint32_t *targets) {
    uint8_t *rows = table_write_all(&shelf->awake), hands[2][PAGE_BYTES];
    const size_t size = shelf->awake.row_size;
    for (uint32_t start = 0; start < shelf->awake.count; ++start) {
        if (targets[start] == start)
            continue;
        memcpy(hands[0], rows + start * size, size);
        for (uint32_t slot = targets[start], hand = 0;; hand ^= 1) {
            uint32_t next = targets[slot], id;
            __builtin_prefetch(rows + targets[next] * size);
            memcpy(hands[hand ^ 1], rows + slot * size, size);
            memcpy(rows + slot * size, hands[hand], size);
            memcpy(&id, hands[hand], sizeof id);
            *(uint32_t *)table_write(&shelf->places, id) = targets[slot] = slot;
            if (slot == start)
                break;
            slot = next;
        }
    }
}
