/* The columns that a report can have. To add one, write a file that defines NAME_column, and give it a row.
 */
#pragma once

#include "columns/column.h"

// clang-format off
#define COLUMN_TABLE(ROW) \
    ROW(word)         \
    ROW(score)        \
    ROW(blanks)       \
    ROW(status)       \
    ROW(length)       \
    ROW(face_value)   \
    ROW(tiles)        \
    ROW(missing)      \
    ROW(alphagram)    \
    ROW(combinations) \
    ROW(file)         \
    ROW(line)
// clang-format on

#define COLUMN_DECLARATION(name) extern const column name##_column;
COLUMN_TABLE(COLUMN_DECLARATION)

/* Both are in the table's order, and end in NULL. */
extern const column *const built_in_columns[];
extern const char *const column_names[];

/* Two that are not in the table: an entry's tiles in the order typed, and the pattern for a kept field. */
extern const column spelling_column, kept_field_column;
