/* A small table with named columns, as a spreadsheet or a person saved it: any separator, any case and
 * order of the names, title rows above them, and empty rows anywhere. */
#pragma once

#include "core/base/buffer.h"

enum { TABLE_MAX_COLUMNS = 5 };

typedef struct {
    const char *names[TABLE_MAX_COLUMNS]; /* other names for a column follow a | */
    size_t required;                      /* this many of the first must be there */
    bool header_optional;                 /* without one, the columns are in this order */
    size_t repeat;                        /* which of several such tables side by side, from 0 */
} table_shape;

typedef struct {
    const char *name; /* of the file */
    text rest;
    char separator;
    size_t place[TABLE_MAX_COLUMNS];
    bool has_header;
    text header;
    uint64_t next_line;
    buffer values;

    /* The present row. */
    uint64_t line;
    text record;
    text cells[TABLE_MAX_COLUMNS]; /* trimmed; empty where a column is missing */
} table;

typedef enum { TABLE_ROW_READ, TABLE_ENDED, TABLE_FAILED } table_step;

/* Borrows `content` and `name`. */
bool table_open(table *self, text content, const char *name, const table_shape *shape, tilesift_error *error);
/* Moves to the next row that has something in one of the columns. */
table_step table_next(table *self, tilesift_error *error);
/* Appends a cell, and the cells after it that the header gives no name of their own, joined by spaces. */
void table_append_cell_and_overflow(const table *self, size_t column, buffer *out);
void table_close(table *self);

/* Reads a whole number as spreadsheets write it, which may be with a fraction of zeros: 9, 9.0 or 9,00. */
bool table_number(text cell, uint64_t highest, uint64_t *number);
