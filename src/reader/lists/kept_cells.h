/* Finding the kept fields in the records of a batch. */
#pragma once

#include "reader/lists/split_state.h"

/* Fills the `fields` of a batch of `block`, for its selected rows. They last until the next call. Another
 * splitter may have made the batch. */
bool splitter_take_kept_fields(record_splitter *self, list_block *block, const list_settings *settings,
                               entry_batch *batch, tilesift_error *error);
