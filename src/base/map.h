// A hash map from 64-bit keys to row indices, in a table. It is only ever asked about one key, so it gives no order.
#pragma once

#include "base/hash.h"
#include "base/table.h"

// Open addressing with linear probing. The table's count is zero or a power of two, and at most half of it is used.
typedef struct __attribute__((packed, aligned(4))) MapEntry {
    uint64_t key;
    uint32_t value; // NONE where empty.
} MapEntry;

// A salt that differs from one run to the next.
uint32_t map_salt(const void *address) INTERNAL(map_salt);

// Makes room for `total` keys in all.
bool map_reserve(Memory *memory, Table *map, uint32_t total) INTERNAL(map_reserve);

// The key is absent for the first, and present for the second.
void map_insert(Table *map, uint64_t key, uint32_t value) INTERNAL(map_insert);
void map_remove(Table *map, uint64_t key) INTERNAL(map_remove);

static inline uint32_t map_home(const Table *map, uint64_t key) {
    return (uint32_t)hash_finish(key + map->salt) & (map->count - 1);
}

ALWAYS_INLINE void map_prefetch(const Table *map, uint64_t key) {
    if (map->count)
        __builtin_prefetch((const MapEntry *)map->rows + map_home(map, key));
}

// Where the key is, or else where it would go.
static inline uint32_t map_probe(const Table *map, uint64_t key) {
    const MapEntry *entries = (const MapEntry *)map->rows;
    uint32_t mask = map->count - 1, slot = map_home(map, key);
    while (entries[slot].value != NONE && entries[slot].key != key)
        slot = (slot + 1) & mask;
    return slot;
}

// NONE if the key is absent.
static inline uint32_t map_find(const Table *map, uint64_t key) {
    return map->count ? ((const MapEntry *)map->rows)[map_probe(map, key)].value : NONE;
}
