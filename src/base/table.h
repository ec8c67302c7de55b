// Tables of pointer-free rows that note which of their pages are written, and pools, whose rows are taken and returned.
#pragma once

#include "base/memory.h"

#include <string.h>

enum { PAGE_SHIFT = 10, PAGE_BYTES = 1 << PAGE_SHIFT, BRANCH_PAGES = 64 };

// Rows are contiguous, no larger than a page, and move only in table_reserve. Capacity never shrinks.
typedef struct Table {
    uint8_t *rows;
    uint64_t *dirty;    // A bit for each page written since the last capture or restore.
    uint32_t *branches; // What the clean pages equal: one of the store's branches for each word of `dirty`.
    uint32_t row_size, count, capacity;
    uint32_t first_free, free_count; // In a pool. Each free row begins with the index of the next.
    uint32_t page_capacity;
    uint32_t trimmed_from; // The most pages that table_trim has seen in use since it last gave any back.
    uint32_t salt;         // In a map. It differs between worlds, so that nobody can choose keys that collide.
    // While an undo is open: each of the first `guarded_pages` is copied to `originals` before it is first written.
    uint32_t guarded_pages;
    uint64_t *preserved;
    uint8_t *originals;
} Table;

// Told the size, gcc copies with a string instruction, which is several times slower than the C library on some cores.
static inline void page_copy(void *target, const void *source) {
    size_t size = PAGE_BYTES;
    __asm__("" : "+r"(size));
    memcpy(target, source, size);
}

bool table_grow(Memory *memory, Table *table, uint64_t capacity) INTERNAL(table_grow);
void table_release(Memory *memory, Table *table) INTERNAL(table_release);

static inline bool table_reserve(Memory *memory, Table *table, uint64_t capacity) {
    return capacity <= table->capacity || table_grow(memory, table, capacity);
}

static inline uint32_t table_pages_in_use(const Table *table) {
    return (uint32_t)(((size_t)table->count * table->row_size + PAGE_BYTES - 1) / PAGE_BYTES);
}

// Call it now and then. Once a table has shrunk by a good many pages, they are discarded.
void table_trim(const Memory *memory, Table *table) INTERNAL(table_trim);

static inline const void *table_read(const Table *table, uint32_t index) {
    return table->rows + (size_t)index * table->row_size;
}

void table_preserve(Table *table, size_t first_page, size_t end_page) INTERNAL(table_preserve);

// The only way to change a row, but for table_write_all. It is for one thread at a time.
static inline void *table_write(Table *table, uint32_t index) {
    size_t start = (size_t)index * table->row_size;
    size_t first = start >> PAGE_SHIFT, last = (start + table->row_size - 1) >> PAGE_SHIFT;
    if (__builtin_expect(first < table->guarded_pages, 0))
        table_preserve(table, first, last + 1);
    table->dirty[first / BRANCH_PAGES] |= (uint64_t)1 << first % BRANCH_PAGES;
    table->dirty[last / BRANCH_PAGES] |= (uint64_t)1 << last % BRANCH_PAGES;
    return table->rows + start;
}

// Notes every row as written, after which any thread may write through the result.
void *table_write_all(Table *table) INTERNAL(table_write_all);

// Adds a row for the caller to fill. Room must have been reserved, here and in pool_take.
static inline void *table_push(Table *table) { return table_write(table, table->count++); }

static inline void table_clear(Table *table) { table->count = table->free_count = 0; }

static inline uint32_t pool_size(const Table *pool) { return pool->count - pool->free_count; }

static inline uint32_t pool_take(Table *pool) {
    if (pool->free_count == 0)
        return pool->count++;
    uint32_t index = pool->first_free;
    pool->first_free = *(const uint32_t *)table_read(pool, index);
    --pool->free_count;
    return index;
}

// Overwrites the row's first four bytes.
static inline void pool_return(Table *pool, uint32_t index) {
    *(uint32_t *)table_write(pool, index) = pool->first_free;
    pool->first_free = index;
    ++pool->free_count;
}
