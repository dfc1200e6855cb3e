/* A block's rows as records, while a worker gathers them. */
#pragma once

#include "engine/sort/sort_keys.h"
#include "engine/writers/row_writer.h"

/* Zeroed, it is empty. */
typedef struct {
    record_sorter sorter;
    size_t row_count;
    sort_key_space key_space;
    buffer row_buffers; /* a buffer for each batch, so that no rows move */
    size_t buffers_used;
    buffer row_ends;
    arena storage; /* for the caller's own records */
} block_rows;

void block_rows_clear(block_rows *self);
void block_rows_free(block_rows *self);

/* For records that are no report's rows. Their bytes must last until it is cleared. */
static inline void block_rows_add_records(block_rows *self, const sort_record *records, size_t count) {
    record_sorter_add(&self->sorter, records, count);
    self->row_count += count;
}

/* Adds the selected rows. With `joins`, those whose keys are the same single byte become one record, and the
 * selection is put in another order. That is every row of a sort by score, and each that has no value. */
bool block_rows_add(block_rows *self, const sort_order *order, bool joins, entry_batch *batch,
                    const row_writer *writer, row_writer_space *writer_space, tilesift_error *error);
