// Joins the pieces of a decomposition in pairs, the cheapest first. This undoes cuts that were only a way to reach
// others.
#pragma once

#include "cook/workshop.h"

// A pair's price is worked out by stages, each only when the pair is the cheapest so far.
typedef enum Knowledge { PAIR_APART, PAIR_WEIGHED, PAIR_MEASURED, PAIR_REFUSED } Knowledge;

typedef struct Pairing {
    double price, error;
    Knowledge known;
    bool is_free; // May be joined though the count is low enough.
} Pairing;

// What each dimension does with two of its job's pieces.
typedef struct MergeRules {
    bool (*is_gone)(const void *job, uint32_t piece);
    // With `may_guess`, pieces that are far apart get a rough price and PAIR_APART. All others are PAIR_WEIGHED.
    Pairing (*weigh)(void *job, uint32_t a, uint32_t b, bool may_guess);
    // Sets `error` and `is_free`, and adds to the price. Unless `forced`, it may stop once the pair cannot be free.
    void (*measure)(void *job, uint32_t a, uint32_t b, bool forced, Pairing *pair);
    // The second is then gone.
    void (*join)(void *job, uint32_t a, uint32_t b, double error);
} MergeRules;

// Merges until there are at most `most` pieces, and then while there is a free pair.
cn_status merge_pieces(Workshop *shop, const MergeRules *rules, void *job, uint32_t piece_count, uint32_t most,
                       Stage stage) INTERNAL(merge_pieces);
