/* Narrowing a slice's lines to their entries, in the layouts that have no vector pass. */
#pragma once

#include "lists/slice.h"

/* Empties a line that is a comment, and returns whether it was. */
bool fields_drop_comment(slice *self, size_t index);

void fields_unquote(slice *self);
void fields_select_spaced(slice *self, size_t index);
void fields_select_hunspell(slice *self);

/* Makes the slice anew from the records of `rest` that start within its present bytes, minding quotes.
 * Returns how many lines they take. */
uint32_t fields_split_records(slice *self, text rest);

/* Whether the line of an empty entry has letters in another field. */
bool fields_row_has_text(const slice *self, size_t index);

/* Appends an entry without its layout's escapes: doubled quotes, or Hunspell's \/. Returns false if it has
 * none. */
bool fields_unescape(const slice *self, text entry, buffer *out);
