// A scene's bodies, joints, materials, rules or articulations: their order, and the ids of those that have one.
#pragma once

#include "base/hash.h"
#include "scene/list.h"
#include "scene/names.h"

// Start from zero. Objects are remembered by key, because one that is spawned again after a restore may get a new
// handle.
typedef struct Roster {
    List keys;    // uint64_t: every object's, in the file's order.
    Names ids;    // Of the objects that have one,
    List id_keys; // uint64_t: and their keys.
} Roster;

// A key that follows from the id makes the order of a file irrelevant. Automatic keys have the top bit set.
static inline uint64_t key_of_id(const char *id) { return hash_finish(hash_text(0, id)) >> 1; }

// Each returns false when out of memory. The id must be new.
bool roster_add_key(Memory *memory, Roster *roster, uint64_t key) INTERNAL(roster_add_key);
bool roster_add_id(Memory *memory, Roster *roster, const char *id, uint64_t key) INTERNAL(roster_add_id);

// Adds an object of a game's own. Its names need not be unique, so only the first of each becomes an id.
bool roster_adopt(Memory *memory, Roster *roster, const char *name, uint64_t key) INTERNAL(roster_adopt);

// The key of the object with this id, or at this place in the file. Both take any arguments but a NULL `key`.
cn_status roster_find(const Roster *roster, const char *id, uint64_t *key) INTERNAL(roster_find);
cn_status roster_get(const Roster *roster, uint32_t place, uint64_t *key) INTERNAL(roster_get);

static inline uint64_t roster_id_key(const Roster *roster, uint32_t id_index) {
    return ITEMS(uint64_t, roster->id_keys)[id_index];
}

void roster_release(Memory *memory, Roster *roster) INTERNAL(roster_release);
