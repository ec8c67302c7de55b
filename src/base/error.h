// Fills in a cn_error.
#pragma once

#include "base/compiler.h"
#include "cairn/common.h"

// The message is the field, a space and the formatted text; with an empty field, the text alone. `error` may be NULL.
void error_write(cn_error *error, cn_status status, const char *field, const char *format, ...) INTERNAL(error_write)
    PRINTF_LIKE(4, 5);

// As error_write, and yields the status: `return FAIL(error, CN_INVALID_ARGUMENT, "radius", "is %g", radius);`
#define FAIL(error, status, ...) (error_write(error, status, __VA_ARGS__), (status))
#define FAIL_MEMORY(error) FAIL(error, CN_OUT_OF_MEMORY, "", "out of memory")

// Says what holds the field: "colliders[%u]" turns "radius is 0" into "colliders[3].radius is 0".
void error_nest(cn_error *error, const char *format, ...) INTERNAL(error_nest) PRINTF_LIKE(2, 3);

// Returns from the function when a call fails.
#define TRY(call)                 \
    do {                          \
        cn_status tried = (call); \
        if (tried != CN_OK)       \
            return tried;         \
    } while (0)
