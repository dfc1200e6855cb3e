/* The vector passes that find lines and fields in a block. */
#pragma once

#include "reader/model/splitter.h"

/* The rows of a batch, with no separator inside a field. */
typedef struct {
    const char *bytes;
    char separator;
    size_t count;
} separated_rows;

typedef struct {
    /* Makes the first lines of `rest`, the end of a block, the batch's words. Returns their size. */
    size_t (*split_lines)(entry_batch *batch, text rest, line_end_style *style);
    /* Narrows rows to one field. */
    void (*select_column)(separated_rows rows, size_t column, text_spans *spans);
    /* Narrows short lines to the first field, or to the word beside a number. It lists the rows that need
     * more care, and returns how many. */
    size_t (*select_spaced)(entry_batch *batch, size_t field, bool is_phrase, uint16_t *others);
    /* Takes the field at each row's cursor, and moves the cursor to the next. Returns true only if all the
     * fields are plain. */
    bool (*take_field)(separated_rows rows, const uint32_t *ends, uint32_t *cursors, text_spans *field);
    /* Lists the selected rows whose text may not be plain, and returns how many. */
    size_t (*find_unusual)(const entry_batch *batch, const text_spans *field, uint16_t *rows);
    /* As text_count_line_ends, for a block's text. */
    size_t (*count_lines)(text bytes);
    /* Where `wanted` first starts in part of a block, or the size of that part. */
    size_t (*find_text)(text bytes, text wanted);
} scanner;

ISA_DECLARE(scanner, scanner);
