// The sizes of a 2D contact, and what a pair of shapes remembers from one test to the next.
#pragma once

#include "base/algebra.h"

enum { MAX_POINTS = 2, MAX_PATCHES = 6 };

// All zero at first. It must stay pointer-free, free of padding, and at most 8 bytes.
typedef struct TouchCache {
    uint16_t edge_a, edge_b; // Of two hulls: one more than the edge that kept them out of reach, or zero.
} TouchCache;
