// The head of an immutable, reference-counted block that is known by a hash of its content: geometry, a path or a name.
#pragma once

#include "base/memory.h"

#include <stdatomic.h>

typedef struct Asset {
    _Atomic uint32_t references;
    uint64_t hash; // Set by the maker.
    size_t size;   // Of the whole block.
    cn_allocator allocator;
    void (*dispose)(struct Asset *asset); // Releases the other assets that it holds, or is NULL.
} Asset;

// A zeroed block of `size` bytes that begins with an Asset and has one reference, or NULL. It outlives `memory`, so it
// is not counted there.
Asset *asset_create(const Memory *memory, size_t size) INTERNAL(asset_create);
void asset_retain(const Asset *asset) INTERNAL(asset_retain);
void asset_release(const Asset *asset) INTERNAL(asset_release);
