/* A caller's table: all the batches of an Arrow stream, which stay where they lie. */
#pragma once

#include <stdatomic.h>

#include "core/base/buffer.h"
#include "io/arrow/arrow_cell.h"

typedef struct {
    struct ArrowArray array; /* a struct */
    uint64_t first_row;
} table_batch;

/* It never changes, so threads may share it. */
struct tilesift_table {
    atomic_size_t users;
    const char *name;
    struct ArrowSchema schema;
    arrow_type row; /* its children are the columns */
    uint64_t row_count;
    buffer batches; /* table_batch */
    arena storage;
};

/* Adds a user, who calls tilesift_table_free. */
tilesift_table *arrow_table_share(tilesift_table *self);

/* The one that a path stands for, or NULL. `tables` ends in NULL, and may be NULL. */
const tilesift_table *arrow_table_named(const tilesift_table *const *tables, const char *path);

static inline size_t arrow_table_batch_count(const tilesift_table *self) {
    return BUFFER_COUNT(table_batch, &self->batches);
}

static inline const table_batch *arrow_table_batch(const tilesift_table *self, size_t batch) {
    return BUFFER_ITEMS(table_batch, &self->batches) + batch;
}

/* The batch that has a row, which counts from 0. `likeliest` is tried first. */
size_t arrow_table_find_batch(const tilesift_table *self, uint64_t row, size_t likeliest);

static inline arrow_cell arrow_table_cell(const tilesift_table *self, size_t batch, uint64_t row,
                                          size_t column) {
    const table_batch *found = arrow_table_batch(self, batch);
    return arrow_cell_at(&self->row.children[column], found->array.children[column],
                         (size_t)found->array.offset + (size_t)(row - found->first_row));
}
