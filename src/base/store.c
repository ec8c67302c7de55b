// Snapshots as a two-level tree: each lists branches, and a branch lists pages. Both are shared by reference count.
// A live table is itself one more holder of branches, which say what its clean pages equal.
#include "base/store.h"

#include "base/maths.h"

#include <string.h>

enum { SLAB_PAGES = 32 };

typedef struct Heading {
    uint32_t count, first_free, free_count;
    uint32_t first_word, branch_count;
} Heading;

static uint32_t *references(const Handles *handles, uint32_t handle) {
    return (uint32_t *)handles->references.data + handle;
}

static uint32_t handle_take(Handles *handles) {
    uint32_t handle = handles->first_free;
    handles->first_free = *references(handles, handle);
    --handles->free_count;
    *references(handles, handle) = 1;
    return handle;
}

static void handle_return(Handles *handles, uint32_t handle) {
    *references(handles, handle) = handles->first_free;
    handles->first_free = handle;
    ++handles->free_count;
}

// Room for the new handles has been made.
static void handles_extend(Handles *handles, uint32_t added) {
    for (uint32_t handle = handles->count + added; handle > uint_max(handles->count, 1); --handle)
        handle_return(handles, handle - 1);
    handles->count += added;
}

static uint8_t *page_bytes(const Store *store, uint32_t page) {
    return ((uint8_t **)store->slabs.data)[page / SLAB_PAGES] + (size_t)(page % SLAB_PAGES) * PAGE_BYTES;
}

static uint32_t *branch_pages(const Store *store, uint32_t branch) {
    return (uint32_t *)store->branch_pages.data + (size_t)branch * BRANCH_PAGES;
}

static void page_drop(Store *store, uint32_t page) {
    if (page && --*references(&store->pages, page) == 0)
        handle_return(&store->pages, page);
}

static uint32_t branch_share(Store *store, uint32_t branch) {
    if (branch)
        ++*references(&store->branches, branch);
    return branch;
}

static void branch_drop(Store *store, uint32_t branch) {
    if (!branch || --*references(&store->branches, branch) > 0)
        return;
    const uint32_t *pages = branch_pages(store, branch);
    for (uint32_t i = BRANCH_PAGES; i-- > 0;)
        page_drop(store, pages[i]);
    handle_return(&store->branches, branch);
}

static uint32_t branches_for(uint32_t pages) { return (pages + BRANCH_PAGES - 1) / BRANCH_PAGES; }

// A bit for each page of a branch that is among a table's first `pages`.
static uint64_t pages_within(uint32_t branch_index, uint32_t pages) {
    uint32_t left = pages - branch_index * BRANCH_PAGES;
    return left >= BRANCH_PAGES ? UINT64_MAX : ((uint64_t)1 << left) - 1;
}

void store_add(Store *store, Table *table, size_t row_size) {
    *table = (Table){.row_size = (uint32_t)row_size, .salt = store->salt};
    store->tables[store->table_count++] = table;
}

void store_release(Store *store) {
    for (uint32_t i = 0; i < store->table_count; ++i)
        table_release(store->memory, store->tables[i]);
    for (uint32_t page = 0; page < store->pages.count; page += SLAB_PAGES)
        memory_release(store->memory, page_bytes(store, page), (size_t)SLAB_PAGES * PAGE_BYTES);
    buffer_release(store->memory, &store->slabs);
    buffer_release(store->memory, &store->branch_pages);
    buffer_release(store->memory, &store->pages.references);
    buffer_release(store->memory, &store->branches.references);
}

static bool add_slab(Store *store) {
    uint32_t slab = store->pages.count / SLAB_PAGES;
    if (!buffer_grow(store->memory, &store->slabs, slab + 1, sizeof(uint8_t *)) ||
        !buffer_grow(store->memory, &store->pages.references, store->pages.count + SLAB_PAGES, sizeof(uint32_t)))
        return false;
    uint8_t *bytes = memory_allocate(store->memory, (size_t)SLAB_PAGES * PAGE_BYTES);
    if (!bytes)
        return false;
    ((uint8_t **)store->slabs.data)[slab] = bytes;
    handles_extend(&store->pages, SLAB_PAGES);
    return true;
}

// Growing by a quarter beyond the need lets a world whose activity wanders settle into allocating nothing.
static bool reserve_pages(Store *store, uint32_t needed) {
    if (store->pages.free_count >= needed)
        return true;
    uint32_t wanted = needed + store->pages.count / 4;
    while (store->pages.free_count < wanted)
        if (!add_slab(store))
            return store->pages.free_count >= needed;
    return true;
}

static bool reserve_branches(Store *store, uint32_t needed) {
    Handles *branches = &store->branches;
    if (branches->count > 0 && branches->free_count >= needed)
        return true;
    uint32_t added = needed + branches->count / 2 + 1;
    if (!buffer_grow(store->memory, &branches->references, branches->count + added, sizeof(uint32_t)) ||
        !buffer_grow(store->memory, &store->branch_pages, branches->count + added, BRANCH_PAGES * sizeof(uint32_t)))
        return false;
    memset(branch_pages(store, 0), 0, BRANCH_PAGES * sizeof(uint32_t));
    handles_extend(branches, added);
    return true;
}

bool store_reserve_capture(Store *store, Snapshot *snapshot) {
    uint32_t pages = 0, branches = 0;
    size_t words = store->table_count * (sizeof(Heading) / sizeof(uint32_t));
    for (uint32_t t = 0; t < store->table_count; ++t) {
        const Table *table = store->tables[t];
        uint32_t used = table_pages_in_use(table);
        words += branches_for(table->page_capacity);
        for (uint32_t i = 0; i < branches_for(used); ++i) {
            if (!table->dirty[i])
                continue;
            ++branches;
            pages += (uint32_t)__builtin_popcountll(table->dirty[i] & pages_within(i, used));
        }
    }
    return buffer_reserve(store->memory, &snapshot->words, words, sizeof(uint32_t)) &&
           reserve_branches(store, branches) && reserve_pages(store, pages);
}

// Replaces one of a table's branches by one that equals the live pages.
static void renew_branch(Store *store, Table *table, uint32_t index, uint64_t within) {
    uint32_t renewed = handle_take(&store->branches);
    const uint32_t *old_pages = branch_pages(store, table->branches[index]);
    uint32_t *pages = branch_pages(store, renewed);
    memset(pages, 0, BRANCH_PAGES * sizeof *pages);
    for (uint64_t clean = within & ~table->dirty[index]; clean; clean &= clean - 1) {
        int i = __builtin_ctzll(clean);
        pages[i] = old_pages[i];
        if (pages[i])
            ++*references(&store->pages, pages[i]);
    }
    branch_drop(store, table->branches[index]);
    for (uint64_t dirty = within & table->dirty[index]; dirty; dirty &= dirty - 1) {
        int i = __builtin_ctzll(dirty);
        pages[i] = handle_take(&store->pages);
        page_copy(page_bytes(store, pages[i]), table->rows + ((size_t)index * BRANCH_PAGES + i) * PAGE_BYTES);
        store->last_capture_bytes += PAGE_BYTES;
    }
    table->branches[index] = renewed;
    table->dirty[index] = 0;
}

void store_capture(Store *store, Snapshot *snapshot) {
    Heading *headings = snapshot->words.data;
    uint32_t *words = snapshot->words.data;
    uint32_t word = store->table_count * (uint32_t)(sizeof(Heading) / sizeof(uint32_t));
    store->last_capture_bytes = 0;
    snapshot->table_count = store->table_count;
    for (uint32_t t = 0; t < store->table_count; ++t) {
        Table *table = store->tables[t];
        uint32_t used = table_pages_in_use(table), branch_count = branches_for(used);
        headings[t] = (Heading){table->count, table->first_free, table->free_count, word, branch_count};
        for (uint32_t i = 0; i < branch_count; ++i) {
            if (table->dirty[i])
                renew_branch(store, table, i, pages_within(i, used));
            words[word++] = branch_share(store, table->branches[i]);
        }
        // A table that has shrunk lets go of its old end.
        for (uint32_t i = branch_count; i < branches_for(table->page_capacity); ++i) {
            branch_drop(store, table->branches[i]);
            table->branches[i] = 0;
        }
    }
    store->last_capture_bytes += word * sizeof(uint32_t);
}

// A page that a branch lacks was never written, so it holds no row that anyone reads.
static void restore_branch(Store *store, Table *table, uint32_t index, uint32_t branch) {
    const uint32_t *wanted = branch_pages(store, branch), *present = branch_pages(store, table->branches[index]);
    for (uint32_t i = 0; i < BRANCH_PAGES; ++i)
        if (wanted[i] && (wanted[i] != present[i] || (table->dirty[index] >> i & 1)))
            page_copy(table->rows + ((size_t)index * BRANCH_PAGES + i) * PAGE_BYTES, page_bytes(store, wanted[i]));
    branch_share(store, branch);
    branch_drop(store, table->branches[index]);
    table->branches[index] = branch;
    table->dirty[index] = 0;
}

void store_restore(Store *store, const Snapshot *snapshot) {
    const Heading *headings = snapshot->words.data;
    for (uint32_t t = 0; t < store->table_count; ++t) {
        Table *table = store->tables[t];
        Heading heading = t < snapshot->table_count ? headings[t] : (Heading){0};
        table->count = heading.count;
        table->first_free = heading.first_free;
        table->free_count = heading.free_count;
        const uint32_t *branches = (const uint32_t *)snapshot->words.data + heading.first_word;
        for (uint32_t i = 0; i < heading.branch_count; ++i)
            if (branches[i] != table->branches[i] || table->dirty[i])
                restore_branch(store, table, i, branches[i]);
    }
}

void store_forget(Store *store, Snapshot *snapshot) {
    const Heading *headings = snapshot->words.data;
    const uint32_t *words = snapshot->words.data;
    for (uint32_t t = 0; t < snapshot->table_count; ++t)
        for (uint32_t i = 0; i < headings[t].branch_count; ++i)
            branch_drop(store, words[headings[t].first_word + i]);
    snapshot->table_count = 0;
}

static Heading heading_of(const Store *store, const Snapshot *snapshot, const Table *table) {
    for (uint32_t t = 0; t < snapshot->table_count; ++t)
        if (store->tables[t] == table)
            return ((const Heading *)snapshot->words.data)[t];
    return (Heading){0};
}

static uint32_t page_of(const Store *store, const Snapshot *snapshot, Heading heading, size_t page) {
    uint32_t branch = ((const uint32_t *)snapshot->words.data)[heading.first_word + page / BRANCH_PAGES];
    return branch_pages(store, branch)[page % BRANCH_PAGES];
}

uint32_t store_count(const Store *store, const Snapshot *snapshot, const Table *table) {
    return heading_of(store, snapshot, table).count;
}

bool store_read(const Store *store, const Snapshot *snapshot, const Table *table, uint32_t index, void *row) {
    Heading heading = heading_of(store, snapshot, table);
    if (index >= heading.count)
        return false;
    for (uint32_t done = 0; done < table->row_size;) {
        size_t start = (size_t)index * table->row_size + done;
        uint32_t size = uint_min(table->row_size - done, PAGE_BYTES - start % PAGE_BYTES);
        uint32_t page = page_of(store, snapshot, heading, start / PAGE_BYTES);
        memcpy((uint8_t *)row + done, page_bytes(store, page) + start % PAGE_BYTES, size);
        done += size;
    }
    return true;
}

bool store_page_is_shared(const Store *store, const Snapshot *snapshot, const Table *table, uint32_t page) {
    Heading heading = heading_of(store, snapshot, table);
    bool loses_rows = heading.count < table->count && (size_t)heading.count * table->row_size / PAGE_BYTES <= page;
    if (loses_rows || (table->dirty[page / BRANCH_PAGES] >> page % BRANCH_PAGES & 1))
        return false;
    return page_of(store, snapshot, heading, page) ==
           branch_pages(store, table->branches[page / BRANCH_PAGES])[page % BRANCH_PAGES];
}

size_t store_snapshot_bytes(const Store *store) {
    size_t pages = uint_max(store->pages.count, 1) - 1 - store->pages.free_count;
    size_t branches = uint_max(store->branches.count, 1) - 1 - store->branches.free_count;
    return pages * PAGE_BYTES + branches * BRANCH_PAGES * sizeof(uint32_t);
}
