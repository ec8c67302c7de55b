// Finds what a misspelt word was meant to be.
#pragma once

#include "scene/report.h"

// Start with only `word` set, and offer each candidate.
typedef struct Nearest {
    const char *word;
    const char *best; // NULL until there is a candidate.
    uint32_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *candidate) INTERNAL(nearest_offer);

// These add to the last report. The first names the best candidate, if there is one. The second names the nearest of
// a list that ends with NULL or, when none is near, all of them.
void suggest_nearest(const Source *source, const Nearest *nearest) INTERNAL(suggest_nearest);
void suggest_choice(const Source *source, const char *word, const char *const *choices) INTERNAL(suggest_choice);
