// Reads rows from the live world or from a checkpoint alike.
#pragma once

#include "world/world.h"

typedef struct View {
    const World *world;
    const Snapshot *snapshot; // NULL for the live world.
} View;

cn_status checkpoint_view(const World *world, cn_checkpoint_id id, View *view) PER_DIMENSION(checkpoint_view);

static inline uint32_t view_count(View view, const Table *table) {
    return view.snapshot ? store_count(&view.world->store, view.snapshot, table) : table->count;
}

// A checkpoint's row is copied to `spare`, since it may lie across two pages.
static inline const void *view_row(View view, const Table *table, uint32_t index, void *spare) {
    if (!view.snapshot)
        return table_read(table, index);
    store_read(&view.world->store, view.snapshot, table, index, spare);
    return spare;
}

// The row lasts to the end of the enclosing block.
#define VIEW_ROW(view, type, table, index) \
    ((const type *)view_row(view, &(view).world->table, index, (view).snapshot ? &(type){0} : NULL))
