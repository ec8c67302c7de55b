// Changes to a hash map.
#include "base/map.h"

#include "base/platform.h"

uint32_t map_salt(const void *address) {
    double now = clock_milliseconds();
    return (uint32_t)hash_finish(hash_doubles((uintptr_t)address, &now, 1));
}

void map_insert(Table *map, uint64_t key, uint32_t value) {
    *(MapEntry *)table_write(map, map_probe(map, key)) = (MapEntry){key, value};
}

// Later entries of the run move back into the hole where they may, so there are no tombstones (Knuth's Algorithm R).
void map_remove(Table *map, uint64_t key) {
    const MapEntry *entries = (const MapEntry *)map->rows;
    uint32_t mask = map->count - 1, hole = map_probe(map, key);
    for (uint32_t slot = (hole + 1) & mask; entries[slot].value != NONE; slot = (slot + 1) & mask) {
        uint32_t home = map_home(map, entries[slot].key);
        if (((slot - home) & mask) >= ((slot - hole) & mask)) {
            *(MapEntry *)table_write(map, hole) = entries[slot];
            hole = slot;
        }
    }
    ((MapEntry *)table_write(map, hole))->value = NONE;
}

bool map_reserve(Memory *memory, Table *map, uint32_t total) {
    uint32_t old_count = map->count;
    if (total <= old_count / 2)
        return true;
    uint64_t count = 16;
    while (count / 2 < total)
        count *= 2;
    if (!table_reserve(memory, map, count))
        return false;
    map->count = (uint32_t)count;
    MapEntry *entries = table_write_all(map);
    for (uint32_t slot = old_count; slot < count; ++slot)
        entries[slot] = (MapEntry){0, NONE};

    // In place. A run that had wrapped round spills past the old end, so that run is put in again too.
    for (uint32_t slot = 0; slot < old_count || (slot < count && entries[slot].value != NONE); ++slot) {
        MapEntry entry = entries[slot];
        entries[slot].value = NONE;
        if (entry.value != NONE)
            entries[map_probe(map, entry.key)] = entry;
    }
    return true;
}
