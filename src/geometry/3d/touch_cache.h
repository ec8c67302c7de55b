// The sizes of a 3D contact, and what a pair of shapes remembers from one test to the next.
#pragma once

#include "base/algebra.h"

enum { MAX_POINTS = 4, MAX_PATCHES = 8 };

// All zero at first. It must stay pointer-free, free of padding, and at most 32 bytes. It is only where a search
// starts, so it may outlive a change of either shape.
typedef struct TouchCache {
    Vec axis;                              // The last search's normal.
    uint16_t vertices_a[3], vertices_b[3]; // Its simplex.
    uint32_t vertex_count;
} TouchCache;
