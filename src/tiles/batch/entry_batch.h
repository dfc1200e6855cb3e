/* Up to 2048 entries as columns, few enough that every step finds them in cache. One batch goes down a
 * straight line, and each step fills or narrows its arrays:
 *
 *   split (lists) -> spell and score (score) -> select -> compute (columns) -> write, sort or tally */
#pragma once

#include "core/base/escape.h"
#include "tiles/batch/selection.h"
#include "tiles/batch/tile_key.h"
#include "tiles/batch/verdict.h"

/* Set in the start of a span whose text had to be cleaned, and lies in the batch's `cleaned`. Every other
 * span is plain, as base/escape.h defines that. The flag makes end - start huge, so a loop that checks for
 * long text needs no other check. */
#define SPAN_CLEANED 0x80000000U

/* A piece of text for each row, as offsets into the batch's `bytes`. */
typedef struct {
    LINE_ALIGNED uint32_t start[BATCH_CAPACITY];
    uint32_t end[BATCH_CAPACITY];
} text_spans;

/* Zeroed, it is ready. */
typedef struct {
    /* Filled by splitting. A row may yet turn out to hold no entry, and then leaves the selection. */
    text bytes; /* part of a block */
    size_t count;
    text_spans words;
    const char *file;
    size_t file_number;            /* from 0; the members of an archive share one */
    uint64_t lines_before;         /* the block's, if the plan counts lines */
    uint32_t first_line;           /* from 1, within the block */
    size_t first_row;              /* among the block's, if they are indexed */
    bool has_line_numbers;         /* as rows and lines do not go in step */
    uint32_t line[BATCH_CAPACITY]; /* counted from first_line, if it has them */
    buffer cleaned;

    /* Filled by scoring. */
    LINE_ALIGNED verdict verdicts[BATCH_CAPACITY];
    /* Only if the plan needs them, or where a verdict's length has reached its cap. */
    LINE_ALIGNED tile_key keys[BATCH_CAPACITY];
    arena long_keys;
    /* See score/kernel.h. Below CODE_APOSTROPHE, a code says only that the entry cannot be spelled. */
    LINE_ALIGNED uint8_t lowest_codes[BATCH_CAPACITY];

    selection selected;
    struct lexicon_lookups *lexicon; /* borrowed, for the columns that need it */

    /* If fields are kept: each row's whole record, and its word before any cleaning. */
    text_spans records;
    text_spans raw_words;
    /* The kept fields of the selected rows, borrowed. The ith is fields[field_slots[i]]. */
    text_spans *fields;
    const uint16_t *field_slots;
    bool is_in_semicolon_table;
    uint64_t digit_fields; /* once types are checked: a bit for each of the first fields whose cells are all
                              short integers */
    bool has_own_numbers;  /* as JSON and workbooks do */
    /* For each list of --join, the record that each selected row has in it. They are borrowed too. */
    const char *(*joined)[BATCH_ENTRIES];
} entry_batch;

void entry_batch_free(entry_batch *self);

static inline bool span_is_cleaned(const text_spans *spans, size_t row) {
    return (spans->start[row] & SPAN_CLEANED) != 0;
}

static inline text entry_batch_text(const entry_batch *self, const text_spans *spans, size_t row) {
    uint32_t start = spans->start[row] & ~SPAN_CLEANED;
    const char *base = span_is_cleaned(spans, row) ? self->cleaned.data : self->bytes.data;
    return (text){base + start, spans->end[row] - start};
}

static inline text entry_batch_word(const entry_batch *self, size_t row) {
    return entry_batch_text(self, &self->words, row);
}

static inline bool entry_batch_is_all_selected(const entry_batch *self) {
    return self->selected.count == self->count && !self->selected.is_reordered;
}

/* The spans of the selected rows, with no gaps. They are gathered into `spare` unless they lie so already. */
const text_spans *entry_batch_selected_spans(const entry_batch *self, const text_spans *spans,
                                             text_spans *spare);
const verdict *entry_batch_selected_verdicts(const entry_batch *self, verdict spare[BATCH_ENTRIES]);

/* `value` lies in the batch's bytes. */
static inline void entry_batch_set_text(const entry_batch *self, text_spans *spans, size_t row, text value) {
    spans->start[row] = (uint32_t)(value.data - self->bytes.data);
    spans->end[row] = spans->start[row] + (uint32_t)value.size;
}

/* Copies `value`. Returns false if memory ran out. */
bool entry_batch_set_cleaned(entry_batch *self, text_spans *spans, size_t row, text value);

/* From 1, within the block. */
static inline uint32_t entry_batch_line(const entry_batch *self, size_t row) {
    return self->first_line + (self->has_line_numbers ? self->line[row] : (uint32_t)row);
}

/* In tiles, with no cap; 0 if the entry cannot be spelled. */
static inline size_t entry_batch_length(const entry_batch *self, size_t row) {
    size_t length = self->verdicts[row].length;
    return __builtin_expect(length < UINT8_MAX, 1) ? length : self->keys[row].apart.size;
}
