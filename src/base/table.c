// Table growth, and the notes of what is written.
#include "base/table.h"

#include "base/maths.h"

#include <string.h>

// One block holds the pages, then the dirty words, then the branches.
static size_t branch_count(size_t pages) { return (pages + BRANCH_PAGES - 1) / BRANCH_PAGES; }

static size_t block_size(size_t pages) {
    return pages * PAGE_BYTES + branch_count(pages) * (sizeof(uint64_t) + sizeof(uint32_t));
}

// Only a page that was written or restored holds anything, so the others are left untouched. The old pages are
// discarded on the way, so that a large table is never resident twice.
static void move_branch(const Memory *memory, const Table *from, Table *to, size_t branch) {
    enum { DISCARDED_BRANCHES = 8 };
    to->dirty[branch] = from->dirty[branch];
    to->branches[branch] = from->branches[branch];
    for (uint64_t held = from->branches[branch] ? UINT64_MAX : from->dirty[branch]; held; held &= held - 1) {
        size_t page = branch * BRANCH_PAGES + (size_t)__builtin_ctzll(held);
        if (page < from->page_capacity)
            page_copy(to->rows + page * PAGE_BYTES, from->rows + page * PAGE_BYTES);
    }
    const size_t run = (size_t)DISCARDED_BRANCHES * BRANCH_PAGES * PAGE_BYTES;
    if (branch > 0 && branch % DISCARDED_BRANCHES == 0)
        memory_discard(memory, from->rows + (branch / DISCARDED_BRANCHES - 1) * run, run);
}

bool table_grow(Memory *memory, Table *table, uint64_t capacity) {
    capacity += table->capacity ? capacity / 2 : 0;
    uint64_t wanted_pages = (capacity * table->row_size + PAGE_BYTES - 1) / PAGE_BYTES;
    if (capacity > INT32_MAX || wanted_pages > SIZE_MAX / 4 / PAGE_BYTES)
        return false;
    size_t pages = (size_t)wanted_pages, branches = branch_count(pages);
    Table grown = *table;
    grown.rows = memory_allocate(memory, block_size(pages));
    if (!grown.rows)
        return false;
    grown.dirty = (uint64_t *)(grown.rows + pages * PAGE_BYTES);
    grown.branches = (uint32_t *)(grown.dirty + branches);
    grown.page_capacity = (uint32_t)pages;
    grown.capacity = (uint32_t)(pages * PAGE_BYTES / table->row_size);
    memset(grown.dirty, 0, block_size(pages) - pages * PAGE_BYTES);

    for (size_t branch = 0; branch < branch_count(table->page_capacity); ++branch)
        move_branch(memory, table, &grown, branch);
    table_release(memory, table);
    *table = grown;
    return true;
}

void table_release(Memory *memory, Table *table) {
    memory_release(memory, table->rows, block_size(table->page_capacity));
    *table = (Table){.row_size = table->row_size};
}

// The pages then equal no checkpoint's, so they count as written.
void table_trim(const Memory *memory, Table *table) {
    enum { SLACK_PAGES = 512 };
    uint32_t used = uint_max(table_pages_in_use(table), table->guarded_pages);
    uint32_t end = table->trimmed_from = uint_max(table->trimmed_from, used);
    if (end - used < SLACK_PAGES + used / 4)
        return;
    for (uint32_t page = used; page < end; ++page)
        table->dirty[page / BRANCH_PAGES] |= (uint64_t)1 << page % BRANCH_PAGES;
    memory_discard(memory, table->rows + (size_t)used * PAGE_BYTES, (size_t)(end - used) * PAGE_BYTES);
    table->trimmed_from = used;
}

void table_preserve(Table *table, size_t first_page, size_t end_page) {
    for (size_t page = first_page; page < end_page && page < table->guarded_pages; ++page) {
        uint64_t bit = (uint64_t)1 << page % 64;
        if (!(table->preserved[page / 64] & bit))
            page_copy(table->originals + page * PAGE_BYTES, table->rows + page * PAGE_BYTES);
        table->preserved[page / 64] |= bit;
    }
}

void *table_write_all(Table *table) {
    size_t pages = table_pages_in_use(table);
    table_preserve(table, 0, pages);
    for (size_t branch = 0; branch < pages / BRANCH_PAGES; ++branch)
        table->dirty[branch] = UINT64_MAX;
    if (pages % BRANCH_PAGES)
        table->dirty[pages / BRANCH_PAGES] |= ((uint64_t)1 << pages % BRANCH_PAGES) - 1;
    return table->rows;
}
