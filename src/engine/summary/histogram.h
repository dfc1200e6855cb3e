/* Counts grouped into few enough bars to draw. */
#pragma once

#include "core/base/buffer.h"

enum { HISTOGRAM_MAX_BARS = 64 };

typedef struct {
    size_t first; /* the lowest value of the first bar */
    size_t width; /* values in a bar */
    size_t bar_count;
    uint64_t bars[HISTOGRAM_MAX_BARS];
    uint64_t tallest;
} histogram;

/* Covers the values that have a count, in at most `max_bars` bars of a round width. */
histogram histogram_of(const uint64_t *counts, size_t size, size_t max_bars);
/* Appends "7" or "5-9". */
void histogram_append_label(const histogram *self, size_t bar, buffer *out);
