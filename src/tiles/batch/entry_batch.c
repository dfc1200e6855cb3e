#include "tiles/batch/entry_batch.h"

void entry_batch_free(entry_batch *self) {
    buffer_free(&self->cleaned);
    arena_free(&self->long_keys);
}

bool entry_batch_set_cleaned(entry_batch *self, text_spans *spans, size_t row, text value) {
    self->cleaned.failed |= self->cleaned.size + value.size >= SPAN_CLEANED;
    if (!buffer_reserve(&self->cleaned, value.size))
        return false;
    spans->start[row] = (uint32_t)self->cleaned.size | SPAN_CLEANED;
    buffer_append_text(&self->cleaned, value);
    spans->end[row] = (uint32_t)self->cleaned.size;
    return true;
}

/* Keeps the compiler from packing single items into a vector, which is slower than storing each. */
static inline uint32_t kept_apart(uint32_t item) {
    __asm__("" : "+r"(item));
    return item;
}

const text_spans *entry_batch_selected_spans(const entry_batch *self, const text_spans *spans,
                                             text_spans *restrict spare) {
    if (entry_batch_is_all_selected(self))
        return spans;
#pragma GCC unroll 8
    for (size_t i = 0, count = self->selected.count; i < count; i++) {
        size_t row = self->selected.rows[i];
        spare->start[i] = kept_apart(spans->start[row]);
        spare->end[i] = kept_apart(spans->end[row]);
    }
    return spare;
}

const verdict *entry_batch_selected_verdicts(const entry_batch *self, verdict spare[BATCH_ENTRIES]) {
    if (entry_batch_is_all_selected(self))
        return self->verdicts;
#pragma GCC unroll 8
    for (size_t i = 0, count = self->selected.count; i < count; i++)
        spare[i] = self->verdicts[self->selected.rows[i]];
    return spare;
}
