// A map from text to an index.
#pragma once

#include "base/memory.h"

// Start from zero. Names are numbered from zero in the order they are added, and are copied.
typedef struct Names {
    Buffer text;    // Every name, each with its zero.
    Buffer offsets; // size_t: where each starts in `text`.
    Buffer slots;   // uint32_t: an open-addressed table of indices.
    size_t text_size;
    uint32_t count, slot_count;
    uint32_t salt; // Keeps a file from choosing names that all collide.
} Names;

// The name must be new. Returns false when out of memory.
bool names_add(Memory *memory, Names *names, const char *name) INTERNAL(names_add);

// NONE when it is absent.
uint32_t names_find(const Names *names, const char *name) INTERNAL(names_find);

// Lasts until the next name is added.
const char *names_get(const Names *names, uint32_t index) INTERNAL(names_get);
void names_release(Memory *memory, Names *names) INTERNAL(names_release);

// The same search in a short list that ends with NULL.
uint32_t find_word(const char *const *words, const char *word) INTERNAL(find_word);
