// The field of a section's index, which scenes have too.
#pragma once

#include "base/dimension.h"
#include "base/fields.h"

#define MOST_INDEX 2e9

#define INDEX_FIELD(owner, member, tag) \
    FIELD(owner, member, tag, FIELD_INT32, DIMENSION), .low = -MOST_INDEX, .high = MOST_INDEX
