// The parts of the C library that every module replaces or exports.
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp)
#include "exports.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

IMPORT(clock) double host_clock(void);
IMPORT(format) int host_format(char *text, size_t size, const char *format, va_list arguments);
IMPORT(memory_grew) void host_memory_grew(void);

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

// NOLINTBEGIN(bugprone-macro-parentheses)
EXPORT(malloc, void *, size_t size) { return malloc(size); }
EXPORT(free, void, void *block) { free(block); }
// NOLINTEND(bugprone-macro-parentheses)
