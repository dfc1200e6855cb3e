/* A workbook of one sheet, written row by row in constant memory through libxlsxwriter. */
#pragma once

#include "io/codecs/sink.h"

enum { SHEET_MAX_ROWS = 1048576 };

typedef struct sheet_writer sheet_writer;

/* `name` is for messages, and is borrowed. The caller closes *opened, even after a failure. */
bool sheet_writer_open(const char *name, size_t columns, bool has_header, sheet_writer **opened,
                       tilesift_error *error);
void sheet_writer_close(sheet_writer *self);

/* Each fills the next cell, of the next row if this one is full. The text is UTF-8, and an empty one leaves
 * the cell empty. */
bool sheet_writer_add_text(sheet_writer *self, text value, tilesift_error *error);
bool sheet_writer_add_number(sheet_writer *self, double value, tilesift_error *error);

/* Writes the whole file. */
bool sheet_writer_finish(sheet_writer *self, sink *out, tilesift_error *error);
