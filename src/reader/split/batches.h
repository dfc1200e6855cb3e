/* Splits a block of any format into batches of entries.
 *
 * Splitting only finds where the words lie. Most are then ready to use. The scoring kernel, which looks at
 * every byte anyway, names the rest, and splitter_clean_entry trims, unescapes, refuses or skips those. */
#pragma once

#include "reader/model/splitter.h"

/* `self` is zeroed, or has split other blocks. */
void splitter_begin(record_splitter *self, list_block *block, const list_settings *settings);
/* Returns false at the end of the block, or after a fault that it has put in the block. */
bool splitter_next(record_splitter *self, entry_batch *batch);
/* Returns false if the row has no entry after all. At a fault, the batch ends before the row. */
bool splitter_clean_entry(record_splitter *self, size_t row);

/* Fills the `fields` of a batch of `block`, for its selected rows. They last until the next call. Another
 * splitter may have made the batch. */
bool splitter_take_kept_fields(record_splitter *self, list_block *block, const list_settings *settings,
                               entry_batch *batch, tilesift_error *error);

/* Fails if memory ran out. */
bool splitter_check(const record_splitter *self, tilesift_error *error);
void splitter_free(record_splitter *self);
