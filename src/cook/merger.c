// The table of pairs, and the order in which they are looked at.
#include "cook/merger.h"

#include "base/maths.h"

#include <float.h>

typedef struct Merger {
    const MergeRules *rules;
    void *job;
    uint32_t piece_count;
    Pairing *pairs; // That of pieces a > b is at a (a - 1) / 2 + b. All those of a piece that is gone are refused.
} Merger;

static Pairing *pair_of(const Merger *merger, uint32_t a, uint32_t b) {
    return &merger->pairs[uint_max(a, b) * (uint_max(a, b) - 1) / 2 + uint_min(a, b)];
}

static void weigh_pairs(const Merger *merger, uint32_t a, uint32_t end) {
    const MergeRules *rules = merger->rules;
    for (uint32_t b = 0; b < end; ++b)
        if (b != a)
            *pair_of(merger, a, b) = rules->is_gone(merger->job, a) || rules->is_gone(merger->job, b)
                                         ? (Pairing){.known = PAIR_REFUSED}
                                         : rules->weigh(merger->job, a, b, true);
}

// Pieces that are far apart compete only when the count has to fall.
static Pairing *find_cheapest(const Merger *merger, bool forced, uint32_t *first, uint32_t *second) {
    Pairing *best = NULL, *pair = merger->pairs;
    double least = DBL_MAX;
    for (uint32_t a = 1; a < merger->piece_count; ++a)
        for (uint32_t b = 0; b < a; ++b, ++pair)
            if (pair->known != PAIR_REFUSED && (forced || pair->known != PAIR_APART) && pair->price < least)
                best = pair, least = pair->price, *first = b, *second = a;
    return best;
}

static cn_status merge_all(const Workshop *shop, const Merger *merger, uint32_t most, Stage stage) {
    const MergeRules *rules = merger->rules;
    uint32_t count = merger->piece_count;
    for (uint32_t a = 1; a < count; ++a) {
        TRY(workshop_report(shop, stage, 0.4f * (float)a / (float)count));
        weigh_pairs(merger, a, a);
    }
    for (;;) {
        TRY(workshop_report(shop, stage, 1 - 0.6f * (float)count / (float)merger->piece_count));
        uint32_t a = 0, b = 0;
        bool forced = count > most;
        Pairing *pair = find_cheapest(merger, forced, &a, &b);
        if (!pair)
            return CN_OK;
        if (pair->known == PAIR_APART) {
            *pair = rules->weigh(merger->job, a, b, false);
        } else if (pair->known == PAIR_WEIGHED) {
            rules->measure(merger->job, a, b, forced, pair);
            pair->known = PAIR_MEASURED;
        } else if (forced || pair->is_free) {
            rules->join(merger->job, a, b, pair->error);
            weigh_pairs(merger, b, merger->piece_count);
            weigh_pairs(merger, a, merger->piece_count);
            --count;
        } else {
            pair->known = PAIR_REFUSED;
        }
    }
}

cn_status merge_pieces(Workshop *shop, const MergeRules *rules, void *job, uint32_t piece_count, uint32_t most,
                       Stage stage) {
    Buffer pairs = {0};
    Merger merger = {rules, job, piece_count,
                     workshop_grow(shop, &pairs, (size_t)piece_count * piece_count / 2 + 1, sizeof(Pairing))};
    cn_status status = merger.pairs ? merge_all(shop, &merger, most, stage) : FAIL_MEMORY(stage.error);
    buffer_release(&shop->memory, &pairs);
    return status;
}
