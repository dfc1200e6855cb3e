/* The headings and types of a report's columns, and what stands around their cells in its dialect. */
#pragma once

#include "engine/columns/column.h"
#include "engine/writers/dialect.h"
#include "io/arrow/record_batch.h"

/* Zeroed but for the dialect, it has no columns. Add them, and then complete it. */
typedef struct {
    report_dialect dialect;
    record_layout layout;
    text *gaps; /* before each cell, and after the last; they are padded as cells are */
    buffer fields;
    arena storage;
} row_form;

/* A failure shows when it is completed. */
void row_form_add(row_form *self, const char *heading, field_type type);
void row_form_add_field(row_form *self, schema_field added);
void row_form_add_column(row_form *self, const char *heading, const column *shown,
                         const tilesift_scorer *scorer);
bool row_form_complete(row_form *self, tilesift_error *error);
/* The same for a table that is not one of entries, which `what` names. */
bool row_form_complete_table(row_form *self, const char *what, tilesift_error *error);
void row_form_free(row_form *self);

/* What comes before the first row of CSV: a byte-order mark for Excel, and the header if it is wanted. */
void row_form_append_start(const row_form *self, buffer *out);

/* For rows that are made one at a time. Each appends the cell at `place`, and after the last ends the row. In
 * a column of numbers, the text is a number or empty. */
void row_form_append_text(const row_form *self, size_t place, text value, buffer *out);
/* In a column of text, it writes the digits. In one of numbers, it takes NUMBER_NONE too. */
void row_form_append_number(const row_form *self, size_t place, uint64_t number, buffer *out);
/* A row that has no values. */
void row_form_append_null_row(const row_form *self, buffer *out);

/* Takes a cell off the front of rows that are REPORT_CELLS. */
static inline text cells_take(text *rows, field_type type) {
    bool is_number = field_has_numbers(type);
    text cell = is_number ? (text){rows->data, sizeof(uint64_t)}
                          : text_between(rows->data, memchr(rows->data, CELL_END, rows->size));
    *rows = text_from(*rows, cell.size + !is_number);
    return cell;
}
