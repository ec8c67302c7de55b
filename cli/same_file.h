// Tells whether two paths lead to one file.
#pragma once

#include <stdbool.h>

// Neither need exist yet. False if either is NULL.
bool is_same_file(const char *first, const char *second);
