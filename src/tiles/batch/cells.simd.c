#include "tiles/batch/cells.h"

#include "core/base/load_first.h"
#include "core/simd/vector.h"

/* A store that is not aligned costs more the wider it is, so a cell takes one of 16 bytes unless many in its
 * column are longer. */
enum { TOGETHER = 4, USUAL = 16, WIDE = CELL_PADDING, WORTH_A_CALL = 128 };

/* What the compiler knows of a join, so that each kind gets a loop with nothing more in it. */
typedef struct {
    size_t columns; /* up to TOGETHER */
    size_t rows;
    bool any_wide;
    bool any_separator;
} join_shape;

VECTOR_INLINE void copy_cell(char *to, const char *from, size_t size, bool is_wide) {
    memcpy(to, from, USUAL);
    if (is_wide)
        memcpy(to + USUAL, from + USUAL, USUAL);
    if (__builtin_expect(size <= (is_wide ? WIDE : USUAL), 1))
        return;
    if (size > WORTH_A_CALL)
        memcpy(to, from, size);
    else
        for (size_t done = is_wide ? WIDE : USUAL; done < size; done += USUAL)
            memcpy(to + done, from + done, USUAL);
}

/* Copies a few rows of a few columns. */
VECTOR_INLINE char *copy_cells(const cells *columns, size_t row, join_shape shape, char *to) {
    size_t size[TOGETHER];
    UNROLLED
    for (size_t i = 0; i < shape.columns * shape.rows; i++)
        size[i] = columns[i % shape.columns].size[row + i / shape.columns];
    LOADS_END_HERE();
    UNROLLED
    for (size_t i = 0; i < shape.columns * shape.rows; i++) {
        const cells *column = &columns[i % shape.columns];
        copy_cell(to, column->data[row + i / shape.columns], size[i], shape.any_wide && column->is_wide);
        to += size[i];
        if (shape.any_separator && column->has_separator)
            *to++ = column->separator;
    }
    return to;
}

/* The columns are `groups` times TOGETHER, and then those of the shape. */
VECTOR_INLINE char *copy_rows(const cells *columns, size_t groups, size_t row_count, join_shape shape,
                              char *to) {
    join_shape group_shape = {TOGETHER, 1, shape.any_wide, shape.any_separator};
    size_t row = 0;
    for (shape.rows = TOGETHER / shape.columns; groups == 0 && row + shape.rows <= row_count;
         row += shape.rows)
        to = copy_cells(columns, row, shape, to);
    for (shape.rows = 1; row < row_count; row++) {
        for (size_t group = 0; group < groups; group++)
            to = copy_cells(columns + group * TOGETHER, row, group_shape, to);
        to = copy_cells(columns + groups * TOGETHER, row, shape, to);
    }
    return to;
}

VECTOR_INLINE char *copy_any_rows(const cells *columns, size_t column_count, size_t row_count, bool any_wide,
                                  bool any_separator, char *to) {
    size_t groups = (column_count - 1) / TOGETHER;
    switch (column_count - groups * TOGETHER) {
    case 1:
        return copy_rows(columns, groups, row_count, (join_shape){1, 0, any_wide, any_separator}, to);
    case 2:
        return copy_rows(columns, groups, row_count, (join_shape){2, 0, any_wide, any_separator}, to);
    case 3:
        return copy_rows(columns, groups, row_count, (join_shape){3, 0, any_wide, any_separator}, to);
    default:
        return copy_rows(columns, groups, row_count, (join_shape){TOGETHER, 0, any_wide, any_separator}, to);
    }
}

/* Decides whether the column is wide, and returns room enough for all its cells. */
static size_t measure(cells *column, size_t row_count) {
    enum { ROWS_PER_MISS = 10 };
    uint32_t all_bits = 0;
    uint32_t total = 0;
    uint32_t long_ones = 0;
    for (size_t row = 0; row < row_count; row++) {
        all_bits |= column->size[row];
        total += column->size[row];
        long_ones += (int32_t)column->size[row] > USUAL;
    }
    column->is_wide = (size_t)long_ones * ROWS_PER_MISS > row_count;
    return all_bits < UINT32_MAX / WINDOW_ROWS ? total : (size_t)all_bits * row_count;
}

static void append_ends(const cells *columns, size_t column_count, size_t row_count, uint32_t separators,
                        uint32_t end, buffer *ends) {
    if (!buffer_reserve(ends, row_count * sizeof end))
        return;
    uint32_t *restrict to = (uint32_t *)(void *)buffer_end(ends);
    memcpy(to, columns[0].size, row_count * sizeof end);
    for (size_t column = 1; column < column_count; column++)
        for (size_t row = 0; row < row_count; row++)
            to[row] += columns[column].size[row];
    _Pragma("GCC unroll 4") for (size_t row = 0; row < row_count; row++) to[row] = end +=
        to[row] + separators;
    ends->size += row_count * sizeof end;
}

static char *copy_measured(const cells *columns, size_t column_count, size_t row_count, char *to) {
    bool any_wide = false;
    bool any_separator = false;
    for (size_t column = 0; column < column_count; column++) {
        any_wide |= columns[column].is_wide;
        any_separator |= columns[column].has_separator;
    }
    if (any_separator)
        return any_wide ? copy_any_rows(columns, column_count, row_count, true, true, to)
                        : copy_any_rows(columns, column_count, row_count, false, true, to);
    return any_wide ? copy_any_rows(columns, column_count, row_count, true, false, to)
                    : copy_any_rows(columns, column_count, row_count, false, false, to);
}

static void join(cells *columns, size_t column_count, size_t row_count, buffer *out, buffer *ends) {
    size_t most = 0;
    uint32_t separators = 0;
    for (size_t column = 0; column < column_count; column++) {
        most += measure(&columns[column], row_count) + row_count;
        separators += columns[column].has_separator;
    }
    out->failed |= ends != NULL && out->size + most > INT32_MAX;
    if (!buffer_reserve(out, most))
        return;
    if (ends != NULL)
        append_ends(columns, column_count, row_count, separators, (uint32_t)out->size, ends);
    out->size = (size_t)(copy_measured(columns, column_count, row_count, buffer_end(out)) - out->data);
}

static void copy(cells *columns, size_t column_count, size_t row_count, char *to) {
    for (size_t column = 0; column < column_count; column++)
        measure(&columns[column], row_count);
    copy_measured(columns, column_count, row_count, to);
}

const cell_joiner VECTOR_SYMBOL(cell_joiner) = {join, copy};
