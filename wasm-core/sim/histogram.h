// Percentiles of durations in bounded memory.
//
// Each power of two is cut into 2^precision buckets, allocated when first needed. A bucket
// remembers the largest value it was given, so a percentile is always a value that really occurred:
// the exact one, or one less than 1/2^precision above it.
#pragma once

#include "sim/base.h"

#define HISTOGRAM_OCTAVES 48

typedef struct {
    int64_t count, largest;
} bucket_t;

typedef struct {
    int precision;
    int64_t count, largest;
    bucket_t *octaves[HISTOGRAM_OCTAVES];
} histogram_t;

void histogram_add(histogram_t *histogram, int64_t value);

// By nearest rank. NONE if the histogram is empty.
int64_t histogram_percentile(const histogram_t *histogram, int64_t percent);
