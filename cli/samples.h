// Collects measurements, for their mean and percentiles, in bounded memory.
#pragma once

#include <stdint.h>

enum { MAX_SAMPLES = 1 << 16 };

// Start from zero. Past MAX_SAMPLES, percentiles come from a uniform random choice of that many.
typedef struct Samples {
    uint64_t count;
    double sum;
    double kept[MAX_SAMPLES];
} Samples;

void samples_add(Samples *samples, double value);

// Both are zero when there are no samples.
double samples_mean(const Samples *samples);
double samples_percentile(Samples *samples, uint32_t percent);
