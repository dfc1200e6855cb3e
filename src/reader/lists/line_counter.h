/* Follows blocks in input order, to give their notes, warnings and faults a file and a line. */
#pragma once

#include "reader/lists/reader.h"

/* Zeroed but for its plan, it is ready. */
typedef struct {
    const reader_plan *plan;
    /* Of the present list. */
    bool started;
    uint64_t lines;
    uint64_t entries;
    uint64_t unspellable;
    uint64_t total_row; /* the line of the last row, if that is headed Total; else 0 */
    bool warned[WARNING_KINDS];
} line_counter;

/* Call once the block is split. Fails with the block's fault. */
bool line_counter_add(line_counter *self, const list_block *block, tilesift_error *error);
