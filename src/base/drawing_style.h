// The names and colours of what is drawn.
#pragma once

#include "base/compiler.h"
#include "cairn/drawing.h"

// Ends with NULL.
extern const char *const show_names[] INTERNAL(show_names);
