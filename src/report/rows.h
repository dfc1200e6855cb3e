/* The rows of a CSV report. */
#pragma once

#include "base/escape.h"
#include "report/plain_rows.h"

typedef struct {
    csv_dialect dialect;
    row_tails tails;
    const plain_row_writer *plain;
} row_format;

bool row_format_init(row_format *self, const tilesift_scorer *scorer, bool guard, tilesift_error *error);
void row_format_free(row_format *self);

void rows_write_header(const row_format *self, buffer *out);
/* Appends a row for each entry of a judged slice. */
void rows_write(const row_format *self, scorer_space *space, buffer *out);
