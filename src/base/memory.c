// The default allocator and buffer growth.
#include "base/memory.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// Windows has no aligned_alloc, so take a little more from malloc and note the distance in the byte before the block.
static void *default_allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    uint8_t *raw = malloc(size + alignment);
    if (!raw)
        return NULL;
    size_t shift = alignment - (uintptr_t)raw % alignment;
    raw[shift - 1] = (uint8_t)shift;
    return raw + shift;
}

static void default_release(void *context, void *block, size_t size) {
    (void)context, (void)size;
    uint8_t *bytes = block;
    free(bytes - bytes[-1]);
}

cn_status memory_init(Memory *memory, const cn_allocator *allocator, cn_error *error) {
    *memory = (Memory){.allocator = {default_allocate, default_release, NULL}};
    if (!allocator || (!allocator->allocate && !allocator->release))
        return CN_OK;
    if (!allocator->allocate || !allocator->release)
        return FAIL(error, CN_INVALID_ARGUMENT, "allocator", "needs both allocate and release, or neither");
    memory->allocator = *allocator;
    return CN_OK;
}

void *memory_allocate(Memory *memory, size_t size) {
    void *block = size < SIZE_MAX / 2 ? memory->allocator.allocate(memory->allocator.context, size, CACHE_LINE) : NULL;
    if (block)
        memory->bytes += size;
    return block;
}

void memory_release(Memory *memory, void *block, size_t size) {
    if (!block)
        return;
    memory->bytes -= size;
    memory->allocator.release(memory->allocator.context, block, size);
}

static bool resize(Memory *memory, Buffer *buffer, size_t count, size_t item_size, bool keep) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4)
        return false;
    if (buffer->data && size <= buffer->size)
        return true;
    size += (buffer->data ? size / 2 : 0) + CACHE_LINE;
    void *data = memory_allocate(memory, size);
    if (!data)
        return false;
    if (keep && buffer->data)
        memcpy(data, buffer->data, buffer->size);
    buffer_release(memory, buffer);
    *buffer = (Buffer){data, size};
    return true;
}

bool buffer_grow(Memory *memory, Buffer *buffer, size_t count, size_t item_size) {
    return resize(memory, buffer, count, item_size, true);
}

bool buffer_reserve(Memory *memory, Buffer *buffer, size_t count, size_t item_size) {
    return resize(memory, buffer, count, item_size, false);
}

void buffer_release(Memory *memory, Buffer *buffer) {
    memory_release(memory, buffer->data, buffer->size);
    *buffer = (Buffer){0};
}

void copy_sized(void *target, size_t target_size, const void *source, size_t source_size) {
    memcpy(target, source, target_size < source_size ? target_size : source_size);
    if (target_size > source_size)
        memset((uint8_t *)target + source_size, 0, target_size - source_size);
}
