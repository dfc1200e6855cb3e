/* The rows of a report as Arrow's typed columns. */
#pragma once

#include "engine/writers/row_writer.h"
#include "io/arrow/record_batch.h"

/* Zeroed, it can be freed. It never changes during a run. */
typedef struct {
    const row_writer *rows; /* for its columns, and its way to print tiles */
    record_layout layout;
    arena names;
} arrow_writer;

/* With `shares_words`, the column `word` is each batch's source. */
bool arrow_writer_init(arrow_writer *self, const row_writer *rows, bool shares_words, tilesift_error *error);
void arrow_writer_free(arrow_writer *self);

/* Appends a row for each selected entry. */
bool arrow_writer_write(const arrow_writer *self, const entry_batch *batch, column_values *values,
                        record_batch *out, tilesift_error *error);
/* Appends whole rows that were written as REPORT_CELLS, which is how they pass through a sort. */
void arrow_writer_take_cells(text rows, record_batch *out);
