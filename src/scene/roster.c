// Keeps and searches a roster.
#include "scene/roster.h"

bool roster_add_key(Memory *memory, Roster *roster, uint64_t key) {
    return list_add(memory, &roster->keys, &key, sizeof key);
}

bool roster_add_id(Memory *memory, Roster *roster, const char *id, uint64_t key) {
    return list_add(memory, &roster->id_keys, &key, sizeof key) && names_add(memory, &roster->ids, id);
}

bool roster_adopt(Memory *memory, Roster *roster, const char *name, uint64_t key) {
    bool has_id = name && name[0] && names_find(&roster->ids, name) == NONE;
    return roster_add_key(memory, roster, key) && (!has_id || roster_add_id(memory, roster, name, key));
}

cn_status roster_find(const Roster *roster, const char *id, uint64_t *key) {
    if (!roster || !id)
        return CN_INVALID_ARGUMENT;
    uint32_t index = names_find(&roster->ids, id);
    if (index == NONE)
        return CN_STALE_ID;
    *key = roster_id_key(roster, index);
    return CN_OK;
}

cn_status roster_get(const Roster *roster, uint32_t place, uint64_t *key) {
    if (!roster || place >= roster->keys.count)
        return CN_INVALID_ARGUMENT;
    *key = ITEMS(uint64_t, roster->keys)[place];
    return CN_OK;
}

void roster_release(Memory *memory, Roster *roster) {
    buffer_release(memory, &roster->keys.buffer);
    names_release(memory, &roster->ids);
    buffer_release(memory, &roster->id_keys.buffer);
}
