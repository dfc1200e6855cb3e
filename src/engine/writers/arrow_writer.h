/* The rows of a report as Arrow's typed columns. */
#pragma once

#include "engine/writers/row_writer.h"

/* Makes the column `word` each batch's source. */
void arrow_share_words(row_writer *writer);

/* Appends a row for each selected entry. The writer's dialect is REPORT_CELLS. */
bool arrow_write(const row_writer *writer, const entry_batch *batch, column_values *values, record_batch *out,
                 tilesift_error *error);
/* Appends whole rows that were written as REPORT_CELLS, which is how they pass through a sort. */
void record_batch_take_cells(record_batch *out, text rows);
