/* What the passes that split a block share. */
#pragma once

#include <regex.h>

#include "reader/lists/list.h"
#include "tiles/batch/entry_batch.h"

typedef enum { LINE_ENDS_LF, LINE_ENDS_CRLF, LINE_ENDS_MIXED } line_end_style;

typedef struct {
    list_block *block;
    const list_settings *settings;
    entry_batch *batch;       /* the latest */
    const char *next;         /* where the next batch starts */
    line_end_style line_ends; /* the next to try on this block */
    bool empty_lines_are_common;
    text_spans *fields; /* lent to one batch at a time */
    buffer unescaped;
    buffer decoded;
    bool has_pattern;
    regex_t pattern; /* of --extract */
} record_splitter;

static inline void splitter_warn(record_splitter *self, size_t row, input_warning kind) {
    input_warnings_add(&self->block->tally.warnings, kind, entry_batch_line(self->batch, row));
}

/* Trims an entry or a cell, and decodes it with a warning if it is not UTF-8. */
static inline text splitter_trim_and_decode(record_splitter *self, size_t row, text value) {
    value = encoding_trim_and_decode(value, self->settings->fallback, &self->decoded);
    if (self->decoded.size > 0)
        input_warnings_add_decoded(&self->block->tally.warnings, entry_batch_line(self->batch, row), value);
    return value;
}

/* Overwrites part of the block with spaces. */
static inline void splitter_blank_out(record_splitter *self, text part) {
    char *bytes = self->block->text.bytes.data;
    memset(bytes + (part.data - bytes), ' ', part.size);
}

/* Ends the batch and the block at a record that is too long. */
static inline void splitter_fail_at(record_splitter *self, const char *record) {
    self->batch->bytes = text_between(self->batch->bytes.data, record);
    list_block_cut(self->block, record);
    list_block_fail_as_too_long(self->block, self->settings);
}
