/* The cells of one sheet of an xlsx workbook, row by row. Only the shared strings are held. */
#pragma once

#include "core/base/buffer.h"
#include "io/files/input_file.h"

typedef struct workbook workbook;

/* Each row that has text gives its cells in order, with empty ones for gaps, and then its number. */
typedef struct {
    void (*add_cell)(void *context, text value);     /* the value lasts until end_row returns */
    bool (*end_row)(void *context, uint64_t number); /* false when the caller has enough */
    void *context;
} workbook_rows;

/* Borrows `zip`, which is seekable. *opened is NULL if that is a plain zip. The caller closes it, even after
 * a failure. Errors have no place. */
bool workbook_open(input_file *zip, const char *sheet, workbook **opened, tilesift_error *error);
void workbook_close(workbook *self);

/* Makes a formula with no stored value an empty cell, and no error. */
void workbook_allow_bare_formulas(workbook *self);

/* "sheet 2 of 3 ('More')" */
const char *workbook_describe(workbook *self);
/* Hands over whole rows until the sheet ends or the caller has enough, after which a few more may come. */
bool workbook_read(workbook *self, workbook_rows rows, bool *ended, tilesift_error *error);
/* The row at which workbook_read failed. */
uint64_t workbook_row_number(const workbook *self);
/* Whether the rows so far have a text like 1.200 in that column, which counts from 0. */
bool workbook_has_grouped_text(const workbook *self, size_t column);
