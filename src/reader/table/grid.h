/* The first rows of anything that is a table, as cells, and what its columns hold. */
#pragma once

#include "reader/model/cells.h"
#include "reader/model/sample.h"

enum { GRID_MAX_ROWS = 1000, GRID_MAX_COLUMNS = 64 };
#define NO_COLUMN SIZE_MAX

typedef struct {
    size_t first_cell;
    size_t width;
    size_t filled;
    uint64_t line;     /* from 1 */
    uint64_t end_line; /* its last */
    text record;       /* to show */
    bool is_set_apart; /* an empty row comes before it */
} grid_row;

/* Zeroed, it is empty. It borrows its text. Rows with no text are left out. */
typedef struct {
    buffer cells; /* text, trimmed */
    buffer rows;  /* grid_row */
    grid_row next;
} grid;

void grid_add_cell(grid *self, text cell);
void grid_end_row(grid *self, uint64_t line, text record);
void grid_free(grid *self);

static inline size_t grid_row_count(const grid *self) {
    return self->cells.failed ? 0 : BUFFER_COUNT(grid_row, &self->rows);
}

static inline const grid_row *grid_row_at(const grid *self, size_t row) {
    return BUFFER_ITEMS(grid_row, &self->rows) + row;
}

/* Empty if the row is too short. */
text grid_cell(const grid *self, size_t row, size_t column);

/* Each member counts cells. */
typedef struct {
    size_t filled;
    size_t numbers;
    size_t with_digits;
    size_t words;
    size_t single_words;
    size_t long_phrases; /* of three words or more */
    size_t sentences;
    size_t capitalised;
    size_t distinct;
    size_t in_order; /* with the one before */
} column_census;

typedef struct {
    size_t rows;
    size_t divided; /* rows with a separator */
    size_t widest;
    size_t usual_width;
    size_t usual_rows; /* that are so wide */
    column_census columns[GRID_MAX_COLUMNS];
} grid_census;

void grid_take_census(const grid *self, size_t first_row, grid_census *census);

static inline bool census_has_numbers_in(const grid_census *self, size_t column) {
    const column_census *cells = &self->columns[column];
    return cells->numbers * 3 >= cells->filled * 2 && cells->numbers * 2 >= self->rows && cells->numbers > 0;
}

bool census_has_numbers(const grid_census *self);
/* As strcmp, without the case of ASCII letters. */
int compare_words(text left, text right);
