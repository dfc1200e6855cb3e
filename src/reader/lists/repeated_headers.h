/* A table's header again, where files were joined. */
#pragma once

#include "reader/lists/split_state.h"

/* Empties the batch's rows that are the header, and warns of those with its headings in another order. Its
 * words are still whole records. */
void repeated_headers_drop(record_splitter *self);
