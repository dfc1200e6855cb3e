/* The columns that a report can have. */
#pragma once

#include "base/escape.h"
#include "report/entry.h"

typedef enum {
    COLUMN_WORD,
    COLUMN_SCORE,
    COLUMN_BLANKS,
    COLUMN_STATUS, /* the default report */
    COLUMN_LENGTH,
    COLUMN_FACE_VALUE,
    COLUMN_TILES,
    COLUMN_MISSING,
    COLUMN_ALPHAGRAM,
    COLUMN_COMBINATIONS,
    COLUMN_FILE,
    COLUMN_LINE
} column;

extern const char *const column_names[];

/* Where a slice's entries stood, and working space for their cells. */
typedef struct {
    const char *file;
    uint64_t lines_before; /* the block's */
    buffer cell;
    buffer sorted;
} row_source;

/* Appends an entry's cells, with delimiters between them. */
void columns_append(const column *columns, size_t count, entry_view *entry, row_source *source,
                    const csv_dialect *dialect, buffer *out);
