// Reads decimal numbers alike in every locale and with every C library.
#pragma once

#include "base/compiler.h"

#include <stdbool.h>

// Whether all of [text, end) is a number such as 12, -.5 or +1.5E-3. The result is good to far more than a float's
// precision, and is infinite when too large.
bool parse_decimal(const char *text, const char *end, double *number) INTERNAL(parse_decimal);
