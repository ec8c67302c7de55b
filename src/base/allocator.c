// Small blocks come from malloc, and large ones from the system. Malloc would keep all that a growing table has left
// behind, which came to a quarter of a world.
// NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE
// NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "base/allocator.h"

#include <stdlib.h>

// No system's page is larger.
enum { GRAIN = 1 << 16 };

#if defined(_WIN32)
#include "base/system/windows.h"

static void *pages_map(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }
static void pages_unmap(void *start, size_t size) { (void)size, VirtualFree(start, 0, MEM_RELEASE); }
static void pages_discard(void *start, size_t size) { VirtualAlloc(start, size, MEM_RESET, PAGE_READWRITE); }
#elif defined(__wasm__) || defined(__SANITIZE_ADDRESS__)
// The one has no pages, and the other guards only what malloc gives.
static void *pages_map(size_t size) { return aligned_alloc(64, (size + 63) / 64 * 64); }
static void pages_unmap(void *start, size_t size) { (void)size, free(start); }
static void pages_discard(void *start, size_t size) { (void)start, (void)size; }
#else
#include <sys/mman.h>

static void *pages_map(size_t size) {
    void *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return start == MAP_FAILED ? NULL : start;
}
static void pages_unmap(void *start, size_t size) { munmap(start, size); }
static void pages_discard(void *start, size_t size) { madvise(start, size, MADV_DONTNEED); }
#endif

// Windows has no aligned_alloc, so take a little more from malloc and note the distance in the byte before the block.
static void *allocate(void *context, size_t size, size_t alignment) {
    (void)context;
    if (size >= LARGE_BLOCK)
        return pages_map(size);
    uint8_t *raw = malloc(size + alignment);
    if (!raw)
        return NULL;
    size_t shift = alignment - (uintptr_t)raw % alignment;
    raw[shift - 1] = (uint8_t)shift;
    return raw + shift;
}

static void release(void *context, void *block, size_t size) {
    (void)context;
    uint8_t *bytes = block;
    if (size >= LARGE_BLOCK)
        pages_unmap(block, size);
    else
        free(bytes - bytes[-1]);
}

cn_allocator default_allocator(void) { return (cn_allocator){allocate, release, NULL}; }

void default_discard(void *start, size_t size) {
    size_t before = -(uintptr_t)start % GRAIN;
    if (size >= before + GRAIN)
        pages_discard((uint8_t *)start + before, (size - before) / GRAIN * GRAIN);
}
