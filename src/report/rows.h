/* The rows of a CSV report. */
#pragma once

#include "base/escape.h"
#include "score/scorer.h"

/* All that follows the word in a default row, such as ",19,1,ok\n". */
typedef struct {
    char bytes[15];
    uint8_t size;
} row_tail;

typedef struct {
    csv_dialect dialect;
    size_t outcomes;
    row_tail *tails; /* by score, then outcome */
} row_format;

bool row_format_init(row_format *self, const tilesift_scorer *scorer, bool guard, tilesift_error *error);
void row_format_free(row_format *self);

void rows_write_header(const row_format *self, buffer *out);
/* Appends a row for each entry of a judged slice. */
void rows_write(const row_format *self, scorer_space *space, buffer *out);
