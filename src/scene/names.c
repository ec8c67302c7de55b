// The hash table behind Names.
#include "scene/names.h"

#include "base/hash.h"
#include "base/map.h"

const char *names_get(const Names *names, uint32_t index) {
    return (const char *)names->text.data + ((const size_t *)names->offsets.data)[index];
}

// The slot that holds the name, or the empty one where it belongs.
static uint32_t *find_slot(const Names *names, const char *name) {
    uint32_t *slots = names->slots.data, mask = names->slot_count - 1;
    uint32_t slot = (uint32_t)hash_finish(hash_text(names->salt, name)) & mask;
    while (slots[slot] != NONE && strcmp(names_get(names, slots[slot]), name) != 0)
        slot = (slot + 1) & mask;
    return &slots[slot];
}

uint32_t names_find(const Names *names, const char *name) { return names->count ? *find_slot(names, name) : NONE; }

static bool double_slots(Memory *memory, Names *names) {
    uint32_t slot_count = names->slot_count ? 2 * names->slot_count : 16;
    if (!buffer_reserve(memory, &names->slots, slot_count, sizeof(uint32_t)))
        return false;
    names->slot_count = slot_count;
    names->salt = map_salt(names);
    memset(names->slots.data, 0xff, slot_count * sizeof(uint32_t));
    for (uint32_t i = 0; i < names->count; ++i)
        *find_slot(names, names_get(names, i)) = i;
    return true;
}

bool names_add(Memory *memory, Names *names, const char *name) {
    size_t size = strlen(name) + 1;
    if (!buffer_grow(memory, &names->text, names->text_size + size, 1) ||
        !buffer_grow(memory, &names->offsets, (size_t)names->count + 1, sizeof(size_t)) ||
        (names->count >= names->slot_count / 2 && !double_slots(memory, names)))
        return false;
    memcpy((char *)names->text.data + names->text_size, name, size);
    ((size_t *)names->offsets.data)[names->count] = names->text_size;
    names->text_size += size;
    *find_slot(names, name) = names->count++;
    return true;
}

void names_release(Memory *memory, Names *names) {
    buffer_release(memory, &names->text);
    buffer_release(memory, &names->offsets);
    buffer_release(memory, &names->slots);
    *names = (Names){0};
}

uint32_t find_word(const char *const *words, const char *word) {
    for (uint32_t i = 0; words[i]; ++i)
        if (words[i][0] == word[0] && strcmp(words[i], word) == 0)
            return i;
    return NONE;
}
