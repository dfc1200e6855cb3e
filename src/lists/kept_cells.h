/* Finding the kept fields in the records of a batch. */
#pragma once

#include "lists/split_state.h"

/* Fills the `fields` of the splitter's latest batch, for its selected rows. */
bool splitter_take_kept_fields(record_splitter *self, tilesift_error *error);
