#include "engine/summary/histogram.h"

#include "core/base/number.h"

histogram histogram_of(const uint64_t *counts, size_t size, size_t max_bars) {
    histogram self = {.width = 1};
    while (size > 0 && counts[size - 1] == 0)
        size--;
    if (size == 0)
        return self;
    size_t lowest = 0;
    while (counts[lowest] == 0)
        lowest++;
    /* 1, 2, 5, 10, 20, ... */
    for (int step = 0; (size - 1) / self.width - lowest / self.width >= max_bars; step++)
        self.width = step % 3 == 1 ? self.width / 2 * 5 : self.width * 2;
    self.first = lowest / self.width * self.width;
    for (size_t value = lowest; value < size; value++) {
        size_t bar = (value - self.first) / self.width;
        self.bars[bar] += counts[value];
        self.tallest = MAX(self.tallest, self.bars[bar]);
        self.bar_count = bar + 1;
    }
    return self;
}

void histogram_append_label(const histogram *self, size_t bar, buffer *out) {
    size_t low = self->first + bar * self->width;
    buffer_append_number(out, low);
    if (self->width > 1)
        buffer_printf(out, "-%zu", low + self->width - 1);
}
