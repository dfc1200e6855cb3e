/* The columns that a report can have. To add one, write a file that defines NAME_column, and give it a row.
 */
#pragma once

#include "engine/columns/column.h"

// clang-format off
#define COLUMN_TABLE(ROW) \
    ROW(word)           \
    ROW(score)          \
    ROW(blanks)         \
    ROW(status)         \
    ROW(length)         \
    ROW(face_value)     \
    ROW(tiles)          \
    ROW(missing)        \
    ROW(alphagram)      \
    ROW(combinations)   \
    ROW(file)           \
    ROW(line)           \
    ROW(distinct)       \
    ROW(front_hooks)    \
    ROW(back_hooks)     \
    ROW(inner_hooks)    \
    ROW(anagram_count)  \
    ROW(anagrams)       \
    ROW(rank)           \
    ROW(rank_min)       \
    ROW(rank_max)       \
    ROW(alphagram_rank)
// clang-format on

#define COLUMN_DECLARATION(name) extern const column name##_column;
COLUMN_TABLE(COLUMN_DECLARATION)

/* Both are in the table's order, and end in NULL. */
extern const column *const built_in_columns[];
extern const char *const column_names[];

/* Those that are not in the table: an entry's tiles in the order typed, the text of one that has none, the
 * pattern for a kept field, and the first column of `diff`. */
extern const column spelling_column, unspellable_column, kept_field_column, change_column;
