/* Splits a block into batches of entries.
 *
 * Splitting only finds where the words lie. Most are then ready to use. The scoring kernel, which looks at
 * every byte anyway, names the rest, and splitter_clean_entry trims, decodes or skips those. */
#pragma once

#include "reader/lists/scan.h"

/* `self` is zeroed, or has split other blocks. This resets the block's tally. */
void splitter_begin(record_splitter *self, list_block *block, const list_settings *settings);
/* Returns false at the end of the block, or at a fault that it has put in the block. */
bool splitter_next(record_splitter *self, entry_batch *batch);
/* Returns false if the row has no entry after all; its line is then tallied as skipped. */
bool splitter_clean_entry(record_splitter *self, size_t row);

/* Fails if cleaning ran out of memory. */
bool splitter_check(const record_splitter *self, tilesift_error *error);
void splitter_free(record_splitter *self);
