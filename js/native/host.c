// What a module needs of its host in place of a system, and the little that it exports beside the public API.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "exports.h"

#include "base/dimension.h"
#include "scene/roster.h"
#include "scene/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define IMPORT(name) __attribute__((import_module("cairn"), import_name(#name)))

IMPORT(clock) double host_clock(void);
IMPORT(format) int host_format(char *text, size_t size, const char *format, va_list arguments);
IMPORT(memory_grew) void host_memory_grew(void);
IMPORT(accept) bool host_accept(void *context, double body, double collider);
IMPORT(read_file) const char *host_read_file(void *context, const char *path, const void **bytes, size_t *size);

// This and the next three replace what the C library and the scene library have.
int clock_gettime(clockid_t clock, struct timespec *now) {
    (void)clock;
    uint64_t nanoseconds = (uint64_t)(host_clock() * 1e6);
    *now = (struct timespec){(time_t)(nanoseconds / 1000000000), (long)(nanoseconds % 1000000000)};
    return 0;
}

// The C library's would be a fiftieth of the module, and would ask for streams.
int vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    return host_format(text, size, format, arguments);
}

// Growth detaches the host's views of the memory, so it is told at once.
void *sbrk(intptr_t bytes);
void *sbrk(intptr_t bytes) {
    enum { PAGE = 65536 };
    size_t pages = bytes ? __builtin_wasm_memory_grow(0, (size_t)bytes / PAGE) : __builtin_wasm_memory_size(0);
    if (bytes)
        host_memory_grew();
    return (void *)(pages == SIZE_MAX ? SIZE_MAX : pages * PAGE); // NOLINT(performance-no-int-to-ptr)
}

const cn_file_reader disk_reader = {host_read_file, NULL, NULL};

static bool accept(void *context, CN(body_id) body, CN(collider_id) collider) {
    return host_accept(context, (double)body.value, (double)collider.value);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
EXPORT(malloc, void *, size_t size) { return malloc(size); }
EXPORT(free, void, void *block) { free(block); }
EXPORT(accept_function, uintptr_t, void) { return (uintptr_t)accept; }
EXPORT(key_of_id, uint64_t, const char *id) { return key_of_id(id); }
// NOLINTEND(bugprone-macro-parentheses)
