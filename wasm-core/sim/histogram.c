// A log-linear histogram. Octave 0 holds the smallest values exactly.
#include "sim/histogram.h"

#include "sim/arena.h"

INLINE void histogram_add(histogram_t *histogram, int64_t value) {
    int64_t buckets = INT64_C(1) << histogram->precision;
    int octave = value < buckets ? 0 : ilog2(value) - histogram->precision + 1;
    SIM_ASSERT(value >= 0 && octave < HISTOGRAM_OCTAVES);
    if (!histogram->octaves[octave])
        histogram->octaves[octave] = arena_new(bucket_t, buckets);
    bucket_t *bucket = &histogram->octaves[octave][(value >> max(octave - 1, 0)) & (buckets - 1)];
    bucket->count++;
    bucket->largest = max(bucket->largest, value);
    histogram->count++;
    histogram->largest = max(histogram->largest, value);
}

int64_t histogram_percentile(const histogram_t *histogram, int64_t percent) {
    int64_t rank = div_round_up(histogram->count * percent, 100);
    for (int octave = 0; octave < HISTOGRAM_OCTAVES; octave++) {
        const bucket_t *buckets = histogram->octaves[octave];
        for (int i = 0; buckets && i < 1 << histogram->precision; i++) {
            rank -= buckets[i].count;
            if (rank <= 0)
                return buckets[i].largest;
        }
    }
    return NONE;
}
