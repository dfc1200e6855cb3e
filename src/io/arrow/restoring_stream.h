/* A table's kept columns go through a run as the places of their rows. This puts their own cells back. */
#pragma once

#include "io/arrow/arrow_table.h"

enum { ROW_PLACE_BITS = 40 };

/* Both count from 0. */
static inline uint64_t row_place(size_t table, uint64_t row) {
    return (uint64_t)table << ROW_PLACE_BITS | row;
}

typedef struct {
    size_t in_report; /* where it holds places, as int64 */
    size_t in_tables; /* which all have the same type there */
} restored_column;

/* Replaces one of our own streams with a stream that reads it. That borrows the tables, but neither array.
 * After a failure, the stream is released. */
bool restoring_stream_wrap(struct ArrowArrayStream *stream, const tilesift_table *const *tables,
                           size_t table_count, const restored_column *columns, size_t column_count,
                           tilesift_error *error);

/* Whether a field of such a stream's schema is a column of the tables, and which. */
bool restored_field_origin(const struct ArrowSchema *field, size_t *column);
