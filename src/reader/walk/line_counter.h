/* Follows blocks in input order, to give their notes, warnings and faults a file and a line. */
#pragma once

#include "reader/walk/reader.h"

/* Zeroed but for its first two members, it is ready. */
typedef struct {
    const reader_plan *plan;
    const monitor *monitor;
    /* Of the present list. */
    uint64_t lines;
    uint64_t entries;
    uint64_t unspellable;
    uint64_t total_row; /* the line of the last row, if that is headed Total; else 0 */
    uint64_t taken;
    uint64_t bare_comments;
    bool has_text;
} line_counter;

/* Whether adding the block will ask how the list is to be read. */
bool line_counter_will_ask(const list_block *block);
/* Call once the block is split. Fails with the block's fault. */
bool line_counter_add(line_counter *self, const list_block *block, tilesift_error *error);
