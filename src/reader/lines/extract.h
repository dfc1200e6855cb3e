/* --extract: the entry is what a PCRE2 pattern takes from its line. */
#pragma once

#include "reader/model/splitter.h"

/* `prefix` goes before the option's name in an error. */
bool extract_check_pattern(const char *pattern, const char *prefix, tilesift_error *error);
/* Narrows the batch's rows. One with no match becomes empty. */
void extract_entries(record_splitter *self, const char *pattern);
void extract_release(record_splitter *self);
