// A growing array.
#pragma once

#include "base/memory.h"

#include <string.h>

// Start from zero, and release `buffer` at the end.
typedef struct List {
    Buffer buffer;
    uint32_t count;
} List;

#define ITEMS(type, list) ((type *)(list).buffer.data)

// Returns false when out of memory.
static inline bool list_add(Memory *memory, List *list, const void *item, size_t size) {
    if (list->count == NONE || !buffer_grow(memory, &list->buffer, (size_t)list->count + 1, size))
        return false;
    memcpy((char *)list->buffer.data + size * list->count++, item, size);
    return true;
}
