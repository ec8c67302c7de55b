// Memory for a job whose lists grow as it goes.
#pragma once

#include "base/memory.h"
#include "cook/progress.h"

// After one allocation fails every list stops growing, and the job gives up at its next check.
typedef struct Workshop {
    Memory memory;
    Buffer slots; // For a hash table.
    bool failed;
} Workshop;

// Makes room for `count` items and keeps the contents. NULL on failure.
static inline void *workshop_grow(Workshop *shop, Buffer *buffer, size_t count, size_t item_size) {
    shop->failed = shop->failed || !buffer_grow(&shop->memory, buffer, count, item_size);
    return shop->failed ? NULL : buffer->data;
}

static inline cn_status workshop_report(const Workshop *shop, Stage stage, float part) {
    return shop->failed ? FAIL_MEMORY(stage.error) : stage_report(stage, part);
}

static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
