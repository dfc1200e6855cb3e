/* One thread's state while it splits a block into batches, and what every format does with it. */
#pragma once

#include "reader/model/block.h"
#include "tiles/batch/entry_batch.h"

typedef enum { LINE_ENDS_LF, LINE_ENDS_CRLF, LINE_ENDS_MIXED } line_end_style;

/* Zeroed, it is ready. */
typedef struct {
    list_block *block;
    const list_settings *settings;
    entry_batch *batch;       /* the latest */
    const char *next;         /* where the next batch starts */
    size_t next_row;          /* the same among indexed rows */
    line_end_style line_ends; /* the next to try on this block */
    bool empty_lines_are_common;
    buffer inner_ends; /* uint32_t: where the block has line ends inside quotes */
    size_t next_inner_end;
    text_spans *fields; /* lent to one batch at a time */
    buffer unescaped;
    buffer repaired;
    struct extractor *extractor;
} record_splitter;

static inline const list_layout *splitter_layout(const record_splitter *self) {
    return &self->block->layout;
}

static inline const indexed_row *splitter_indexed_row(const record_splitter *self, size_t row) {
    return BUFFER_ITEMS(indexed_row, &self->block->storage.rows) + self->batch->first_row + row;
}

static inline text splitter_indexed_record(const record_splitter *self, size_t row) {
    const indexed_row *found = splitter_indexed_row(self, row);
    return text_from(text_first(chunk_text(&self->block->text), found->record_end), found->record_start);
}

static inline void splitter_set_entry(record_splitter *self, size_t row, text entry) {
    entry_batch_set_text(self->batch, &self->batch->words, row, entry);
}

/* Ends the batch and the block before `row`, which has a fault at `place`. Returns the error to fill. */
tilesift_error *splitter_stop(record_splitter *self, size_t row, const char *place);
/* The same for a row with text in a field that --keep all has not taken. */
void splitter_refuse_field(record_splitter *self, size_t row, text name, text value);
void splitter_refuse_column(record_splitter *self, size_t row, size_t column, text value);

/* Whether a line is skipped as a comment or as a fence. Bare comments are tallied. */
bool splitter_skips_line(record_splitter *self, text line);
/* Copies the rows' spans, if fields are kept. */
void splitter_remember(const record_splitter *self, text_spans *copy);
/* `value` without the first byte of each `escape`. It may be put in `unescaped`. */
text splitter_unescape(record_splitter *self, text value, const char *escape);

/* For a table whose cells a parser has made. The second is a format's `take_fields`. */
bool splitter_cells_have_text(const record_splitter *self, size_t row);
void splitter_take_cells(record_splitter *self, bool *is_plain);
