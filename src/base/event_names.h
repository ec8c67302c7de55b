// The names of events' types and responses. Each list ends with NULL.
#pragma once

#include "base/compiler.h"

extern const char *const event_type_names[] INTERNAL(event_type_names);
extern const char *const response_names[] INTERNAL(response_names);
