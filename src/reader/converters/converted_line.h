/* The lines that a converter makes: the entry in double quotes, and then each kept field after a mark. */
#pragma once

#include "reader/converters/converter.h"

/* UTF-8 never holds this byte. */
#define CONVERTED_FIELD_MARK '\xFF'

/* A cell as the file has it. */
typedef struct {
    text written;
    bool has_escapes;
} written_cell;

/* Decodes it into the converter's own space, where it lasts until the next call. */
text converter_read_cell(converter *self, written_cell cell);

/* Writes the line of a record, whose cells are numbered as the layout's fields are. */
converter_result converted_line_write(converter *self, const written_cell *cells, size_t count,
                                      tilesift_error *error);

/* Appends a kept field as it was before it was put on one line. */
void converted_field_restore(buffer *out, text converted);
