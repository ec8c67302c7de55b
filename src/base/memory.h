// Allocation through the caller's allocator, and growable scratch buffers.
#pragma once

#include "base/compiler.h"
#include "cairn/common.h"

#define CACHE_LINE 64

// Starts to bring bytes into the cache. It is for a size that is known when compiling, and a start that is aligned to
// 16 bytes. A function that does nothing else must be ALWAYS_INLINE, or gcc drops the calls to it as having no effect.
ALWAYS_INLINE void prefetch(const void *bytes, size_t size) {
    UNROLLED(16)
    for (size_t at = 0; at < size; at += CACHE_LINE)
        __builtin_prefetch((const char *)bytes + at);
    if ((size - 1) % CACHE_LINE >= 16)
        __builtin_prefetch((const char *)bytes + size - 1);
}

typedef struct Memory {
    cn_allocator allocator;
    size_t bytes; // Held now.
} Memory;

// `allocator` may be NULL or zeroed, for the default. Fails if it has only one of its two functions.
cn_status memory_init(Memory *memory, const cn_allocator *allocator, cn_error *error) INTERNAL(memory_init);

// A block is not cleared, and is aligned to a cache line unless it is smaller than one. Returns NULL on failure.
void *memory_allocate(Memory *memory, size_t size) INTERNAL(memory_allocate);
void memory_release(Memory *memory, void *block, size_t size) INTERNAL(memory_release);

// Says that nobody needs what is in a part of a block. If the allocator is the default, that part stops being resident.
void memory_discard(const Memory *memory, void *start, size_t size) INTERNAL(memory_discard);

typedef struct Buffer {
    void *data;
    size_t size;
} Buffer;

// Makes room for `count` items, with headroom when it has to grow. On failure the buffer is as it was.
// The first keeps the contents, the second may lose them, and the third keeps their start.
bool buffer_grow(Memory *memory, Buffer *buffer, size_t count, size_t item_size) INTERNAL(buffer_grow);
bool buffer_reserve(Memory *memory, Buffer *buffer, size_t count, size_t item_size) INTERNAL(buffer_reserve);
bool buffer_extend(Memory *memory, Buffer *buffer, size_t count, size_t item_size, size_t kept_bytes)
    INTERNAL(buffer_extend);
void buffer_release(Memory *memory, Buffer *buffer) INTERNAL(buffer_release);

// Cuts arrays from one block. A layout function runs twice: first without a block, to learn the size.
typedef struct Carver {
    uint8_t *block;
    uint64_t size;
} Carver;

// Each array starts a cache line.
static inline void *carve(Carver *carver, uint64_t count, size_t item_size) {
    uint64_t start = (carver->size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    carver->size = start + count * item_size;
    return carver->block ? carver->block + start : NULL;
}

// The size to allocate. One that this platform cannot address becomes one that every allocation refuses.
static inline size_t carver_size(const Carver *carver) {
    return carver->size < SIZE_MAX ? (size_t)carver->size : SIZE_MAX;
}

// Copies a struct to a caller who may know a shorter or longer version of it. What only the caller knows is zeroed.
void copy_sized(void *target, size_t target_size, const void *source, size_t source_size) INTERNAL(copy_sized);
