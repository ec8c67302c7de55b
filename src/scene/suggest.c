// Edit distance, and the advice that is built on it.
#include "scene/suggest.h"

#include "base/maths.h"

#include <string.h>

enum { LONGEST_COMPARED = 64 };

static uint32_t compared_length(const char *word) {
    size_t length = strlen(word);
    return length < LONGEST_COMPARED ? (uint32_t)length : LONGEST_COMPARED;
}

static int fold(char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

// The fewest insertions, deletions, changes and swaps of neighbours that turn one word into the other, ignoring case.
static uint32_t edit_distance(const char *a, const char *b) {
    uint32_t a_length = compared_length(a), b_length = compared_length(b);
    uint32_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1];
    for (uint32_t k = 0; k <= b_length; ++k)
        cost[0][k] = k;
    for (uint32_t i = 1; i <= a_length; ++i) {
        cost[i][0] = i;
        for (uint32_t k = 1; k <= b_length; ++k) {
            uint32_t changed = cost[i - 1][k - 1] + (fold(a[i - 1]) != fold(b[k - 1]));
            cost[i][k] = uint_min(changed, uint_min(cost[i - 1][k], cost[i][k - 1]) + 1);
            if (i > 1 && k > 1 && fold(a[i - 1]) == fold(b[k - 2]) && fold(a[i - 2]) == fold(b[k - 1]))
                cost[i][k] = uint_min(cost[i][k], cost[i - 2][k - 2] + 1);
        }
    }
    return cost[a_length][b_length];
}

// Start with only `word` set, and offer each candidate.
typedef struct Nearest {
    const char *word;
    const char *best; // NULL until there is a candidate.
    uint32_t distance;
} Nearest;

static void nearest_offer(Nearest *nearest, const char *candidate) {
    uint32_t distance = edit_distance(nearest->word, candidate);
    // "velocity" is far from "linear_velocity" by its letters, but not by its meaning.
    if (strlen(nearest->word) >= 4 && strstr(candidate, nearest->word))
        distance = uint_min(distance, 2);
    // So is "position" from a piece's "offset", while its letters are near those of "rotation".
    if (strcmp(nearest->word, "position") == 0 && strcmp(candidate, "offset") == 0)
        distance = 1;
    if (!nearest->best || distance < nearest->distance) {
        nearest->best = candidate;
        nearest->distance = distance;
    }
}

static void suggest_nearest(const Source *source, const Nearest *nearest) {
    if (nearest->best)
        report_more(source, "; did you mean \"%.80s\"?", nearest->best);
}

void suggest_name(const Source *source, const char *word, const Names *names) {
    Nearest nearest = {.word = word};
    for (uint32_t i = 0; i < names->count; ++i)
        nearest_offer(&nearest, names_get(names, i));
    suggest_nearest(source, &nearest);
}

void suggest_choice(const Source *source, const char *word, const char *const *choices) {
    Nearest nearest = {.word = word};
    for (const char *const *choice = choices; *choice; ++choice)
        nearest_offer(&nearest, *choice);
    if (nearest.distance <= 1 + compared_length(word) / 4) {
        suggest_nearest(source, &nearest);
        return;
    }
    for (const char *const *choice = choices; *choice; ++choice)
        report_more(source, "%s%s", choice == choices ? "; the choices are " : ", ", *choice);
}
