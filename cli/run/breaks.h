// The joints that break in a run, for its summary.
#pragma once

#include "run/worlds.h"

enum { LISTED_BREAKS = 10 };

typedef struct Break {
    uint64_t tick;
    cn_break_reason reason;
    uint32_t place; // In the scene.
    char id[81];    // Copied, since the joint may be gone by the end. A longer one is cut short.
} Break;

// Start from zero.
typedef struct Breaks {
    uint64_t count;
    Break first[LISTED_BREAKS];
} Breaks;

// Call once for each tick, just after the step that reaches it.
void note_breaks(Breaks *breaks, const CN(scene) * scene, uint64_t tick) PER_DIMENSION(note_breaks);
void print_breaks(const Breaks *breaks) PER_DIMENSION(print_breaks);
