// Collects the bytes of a save or a recording, and writes them.
#pragma once

#include "options.h"

// Hands over bytes as cairn/files.h says. Returns NULL, or the reason why it cannot.
typedef const char *ByteMaker(void *subject, void *buffer, size_t capacity, size_t *size);

// Returns NULL, or the reason for a failure. The caller frees `bytes` in any case.
const char *collect_bytes(ByteMaker *make, void *subject, void **bytes, size_t *size);

// Explains any fault on standard error.
ExitStatus write_bytes(const char *path, const void *bytes, size_t size);

// Does nothing if `path` is NULL. Explains any fault on standard error.
ExitStatus write_output(const char *path, ByteMaker *make, void *subject);
