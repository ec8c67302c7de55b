// Reservoir sampling and order statistics.
#include "samples.h"

#include "base/hash.h"

#include <stdlib.h>

void samples_add(Samples *samples, double value) {
    uint64_t slot = samples->count++;
    if (slot >= MAX_SAMPLES)
        slot = hash_finish(slot) % samples->count;
    if (slot < MAX_SAMPLES)
        samples->kept[slot] = value;
    samples->sum += value;
}

double samples_mean(const Samples *samples) { return samples->count ? samples->sum / (double)samples->count : 0; }

static int compare(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double samples_percentile(Samples *samples, uint32_t percent) {
    size_t count = samples->count < MAX_SAMPLES ? (size_t)samples->count : MAX_SAMPLES;
    if (count == 0)
        return 0;
    qsort(samples->kept, count, sizeof samples->kept[0], compare);
    size_t rank = count * percent / 100;
    return samples->kept[rank < count ? rank : count - 1];
}
