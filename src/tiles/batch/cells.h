/* Runs of bytes for a window of rows, and joining them row by row. Report rows, sort keys and the pages of a
 * sort are all made this way. */
#pragma once

#include "core/base/aligned.h"
#include "core/base/buffer.h"
#include "core/simd/isa.h"

/* Columns are computed for this many rows at a time, which keeps even a wide report in the nearest caches. */
enum { WINDOW_ROWS = 256, CELL_PADDING = 32 };

/* One column's. CELL_PADDING bytes can be read after each cell, so that most take a single wide copy. */
typedef struct {
    LINE_ALIGNED const char *data[WINDOW_ROWS];
    uint32_t size[WINDOW_ROWS];
    /* A byte that follows each cell. That costs far less than a column of them. */
    bool has_separator;
    char separator;
    bool is_wide; /* for the joiner's own use */
} cells;

static inline text cell_at(const cells *self, size_t row) {
    return (text){self->data[row], self->size[row]};
}

static inline void cell_set(cells *self, size_t row, text value) {
    self->data[row] = value.data;
    self->size[row] = (uint32_t)value.size;
}

typedef struct {
    /* Appends the first cell of each column, then the second, and so on. Unless `ends` is NULL, it gains a
     * uint32_t for each row: the size of `out` after it. */
    void (*join)(cells *columns, size_t column_count, size_t row_count, buffer *out, buffer *ends);
    /* The same into memory that has room for the cells and CELL_PADDING more. */
    void (*copy)(cells *columns, size_t column_count, size_t row_count, char *to);
} cell_joiner;

ISA_DECLARE(cell_joiner, cell_joiner);

static inline void cells_join(isa which, cells *columns, size_t column_count, size_t row_count, buffer *out,
                              buffer *ends) {
    ISA_CHOOSE(cell_joiner, which)->join(columns, column_count, row_count, out, ends);
}
