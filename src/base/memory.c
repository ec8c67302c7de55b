// Counted allocation, and buffer growth.
#include "base/memory.h"

#include "base/allocator.h"
#include "base/error.h"

#include <string.h>

cn_status memory_init(Memory *memory, const cn_allocator *allocator, cn_error *error) {
    *memory = (Memory){.allocator = default_allocator()};
    if (!allocator || (!allocator->allocate && !allocator->release))
        return CN_OK;
    if (!allocator->allocate || !allocator->release)
        return FAIL(error, CN_INVALID_ARGUMENT, "allocator", "needs both allocate and release, or neither");
    memory->allocator = *allocator;
    return CN_OK;
}

void *memory_allocate(Memory *memory, size_t size) {
    size_t alignment = size < CACHE_LINE ? 16 : CACHE_LINE;
    void *block = size < SIZE_MAX / 2 ? memory->allocator.allocate(memory->allocator.context, size, alignment) : NULL;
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

void memory_discard(const Memory *memory, void *start, size_t size) {
    if (size >= LARGE_BLOCK && memory->allocator.allocate == default_allocator().allocate)
        default_discard(start, size);
}

bool buffer_extend(Memory *memory, Buffer *buffer, size_t count, size_t item_size, size_t kept_bytes) {
    size_t size;
    if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 4)
        return false;
    if (buffer->data && size <= buffer->size)
        return true;
    size += (buffer->data ? size / 2 : 0) + CACHE_LINE;
    void *data = memory_allocate(memory, size);
    if (!data)
        return false;
    if (buffer->data)
        memcpy(data, buffer->data, kept_bytes);
    buffer_release(memory, buffer);
    *buffer = (Buffer){data, size};
    return true;
}

bool buffer_grow(Memory *memory, Buffer *buffer, size_t count, size_t item_size) {
    return buffer_extend(memory, buffer, count, item_size, buffer->size);
}

bool buffer_reserve(Memory *memory, Buffer *buffer, size_t count, size_t item_size) {
    return buffer_extend(memory, buffer, count, item_size, 0);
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
