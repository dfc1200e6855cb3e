/* Narrowing a batch's lines to their entries, in the layouts that have no vector pass. */
#pragma once

#include "reader/lists/split_state.h"

/* Empties a line that is a comment, and returns whether it was. */
bool fields_drop_comment(record_splitter *self, size_t row);

void fields_unquote(record_splitter *self);
void fields_select_spaced(record_splitter *self, size_t row);
void fields_select_hunspell(record_splitter *self);

/* Makes the batch anew from the records of `rest` that start within its present bytes, minding quotes.
 * Returns how many lines they take. */
uint32_t fields_split_records(record_splitter *self, text rest);
void fields_select_quoted_column(record_splitter *self);

/* Whether the line of an empty entry has letters in another field. */
bool fields_row_has_text(const record_splitter *self, size_t row);

/* Appends an entry without its layout's escapes: doubled quotes, or Hunspell's \/. Returns false if it has
 * none. */
bool fields_unescape(const record_splitter *self, text entry, buffer *out);
