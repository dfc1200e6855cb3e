/* --letters: each tile's share of the words and of the bag. */
#pragma once

#include "engine/summary/summary.h"
#include "engine/writers/row_form.h"

bool summary_letters_choose_form(row_form *form, tilesift_error *error);
void summary_write_letters(const summary *self, const row_form *form, buffer *out);
