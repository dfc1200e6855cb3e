/* The rows of a CSV report, in the columns and dialect that were asked for. */
#pragma once

#include "report/columns.h"
#include "report/plain_rows.h"
#include "tilesift/batch.h"

enum { MOST_COLUMNS = 64 };

typedef struct {
    const tilesift_scorer *scorer;
    csv_dialect dialect;
    bool excel;
    size_t column_count;
    column columns[MOST_COLUMNS];
    const plain_row_writer *plain; /* NULL if the rows are not of the kind that it writes */
    row_tails tails;
} row_format;

bool row_format_init(row_format *self, const tilesift_scorer *scorer, const tilesift_batch_options *options,
                     tilesift_error *error);
void row_format_free(row_format *self);
bool row_format_has(const row_format *self, column wanted);

/* Appends what comes before the first row: a byte-order mark for Excel, and the header if it is wanted. */
void rows_write_start(const row_format *self, bool header, buffer *out);
void rows_write_one(const row_format *self, entry_view *entry, row_source *source, buffer *out);
/* Appends a row for each entry of a judged slice. */
void rows_write(const row_format *self, scorer_space *space, row_source *source, buffer *out);
