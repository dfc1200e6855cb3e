/* The vector passes that find entries and fields in a block. */
#pragma once

#include "reader/lists/split_state.h"

typedef struct {
    /* Makes the first lines of `rest`, the end of a block, the batch's words. */
    void (*split_lines)(record_splitter *self, text rest);
    /* Narrows the lines of a table that has no quotes to their entries. */
    void (*select_column)(record_splitter *self);
    /* The same for fields that spaces separate. */
    void (*select_spaced)(record_splitter *self);
    /* For a table that has no quotes: takes the field at each row's cursor, and moves the
     * cursor to the next. Returns true only if all the fields are plain. */
    bool (*take_field)(const record_splitter *self, uint32_t *cursors, text_spans *field);
    /* Lists the selected rows whose text may not be plain, and returns how many. */
    size_t (*find_unusual)(const entry_batch *batch, const text_spans *field, uint16_t *rows);
    /* As text_count_line_ends, for a block's text. */
    size_t (*count_lines)(text bytes);
    /* Where `wanted` first starts in part of a block, or the size of that part. */
    size_t (*find_text)(text bytes, text wanted);
} scanner;

ISA_DECLARE(scanner, scanner);
