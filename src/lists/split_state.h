/* What the passes that split a block share. */
#pragma once

#include "batch/entry_batch.h"
#include "lists/list.h"

typedef enum { LINE_ENDS_LF, LINE_ENDS_CRLF, LINE_ENDS_MIXED } line_end_style;

typedef struct {
    list_block *block;
    const list_settings *settings;
    entry_batch *batch;       /* the latest */
    const char *next;         /* where the next batch starts */
    line_end_style line_ends; /* the next to try on this block */
    text_spans *fields;       /* lent to one batch at a time */
    buffer unescaped;
    buffer decoded;
} record_splitter;

static inline void splitter_warn(record_splitter *self, size_t row, input_warning kind) {
    uint32_t *first = &self->block->tally.warning_line[kind];
    uint32_t line = entry_batch_line(self->batch, row);
    if (*first == 0 || line < *first)
        *first = line;
}

/* Ends the batch and the block at a record that is too long. */
static inline void splitter_fail_at(record_splitter *self, const char *record) {
    self->batch->bytes = text_between(self->batch->bytes.data, record);
    list_block_cut(self->block, record);
    error_fill(&self->block->fault, TILESIFT_BAD_INPUT, "%s",
               self->block->layout.separator ? LIST_LONG_RECORD : LIST_LONG_LINE);
}
