// Text on standard output.
#pragma once

#include <stdint.h>

static inline const char *plural(uint64_t count) { return count == 1 ? "" : "s"; }

// Prints `before` as it is, and then the text as a JSON string.
void print_json_text(const char *before, const char *text);
