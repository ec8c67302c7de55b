// Rows with lasting ids, of which the awake ones are packed together and the others rest at their id.
//
// A step walks and rewrites the awake table and nothing else, so what rests costs neither time nor checkpoint pages.
// Each row begins with its id. There is always room for all to be awake, so waking and resting cannot fail.
#pragma once

#include "base/store.h"

typedef struct Shelf {
    Table places; // A pool of ids: each one's slot in `awake`, or NONE while it rests.
    Table awake, resting;
} Shelf;

void shelf_init(Store *store, Shelf *shelf, size_t row_size) INTERNAL(shelf_init);
void shelf_clear(Shelf *shelf) INTERNAL(shelf_clear);

// Makes room for `total` rows in all.
bool shelf_reserve(Memory *memory, Shelf *shelf, uint32_t total) INTERNAL(shelf_reserve);

// Returns a new row, in which only the id is set.
void *shelf_add(Shelf *shelf, bool awake) INTERNAL(shelf_add);
void shelf_remove(Shelf *shelf, uint32_t id) INTERNAL(shelf_remove);

// Does nothing if the row is there already. Resting or removing a row moves the last awake one into its slot.
void shelf_move(Shelf *shelf, uint32_t id, bool awake) INTERNAL(shelf_move);

// Moves each awake row to the slot that `targets` has for its own. It uses them up.
void shelf_rearrange(Shelf *shelf, uint32_t *targets) INTERNAL(shelf_rearrange);

static inline uint32_t shelf_size(const Shelf *shelf) { return pool_size(&shelf->places); }
static inline uint32_t shelf_slot(const Shelf *shelf, uint32_t id) {
    return ((const uint32_t *)shelf->places.rows)[id];
}

static inline const void *shelf_read(const Shelf *shelf, uint32_t id) {
    uint32_t slot = shelf_slot(shelf, id);
    return slot != NONE ? table_read(&shelf->awake, slot) : table_read(&shelf->resting, id);
}

static inline void *shelf_write(Shelf *shelf, uint32_t id) {
    uint32_t slot = shelf_slot(shelf, id);
    return slot != NONE ? table_write(&shelf->awake, slot) : table_write(&shelf->resting, id);
}
