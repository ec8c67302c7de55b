// Undoing the writes to a store since some moment. Unlike a snapshot, it costs only what is written afterwards.
#pragma once

#include "base/store.h"

typedef struct Undo {
    Buffer room; // For a copy of every page, so that no write can fail. Only the copies that are made touch it.
    struct {
        uint32_t count, first_free, free_count;
    } headings[MAX_TABLES];
} Undo;

// No capture or restore may come between the two. Beginning fails only for want of memory.
bool undo_begin(Store *store, Undo *undo) INTERNAL(undo_begin);
void undo_end(Store *store, const Undo *undo, bool keep_changes) INTERNAL(undo_end);
