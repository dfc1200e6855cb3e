/* --extract: each line's entry is what a regular expression takes from it. */
#pragma once

#include "reader/lists/split_state.h"

bool extract_check_pattern(const char *pattern, tilesift_error *error);

/* Narrows the batch's lines to their entries. If memory runs out, splitter_check fails. */
void extract_entries(record_splitter *self);
void extract_release(record_splitter *self);
