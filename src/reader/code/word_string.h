/* One string that holds a whole list of words, as in "ox elk".split(). */
#pragma once

#include "reader/code/tokens.h"

/* The bytes between its words, or NULL if it is an ordinary string. `after` is the code that follows it, and
 * `is_split` says that it is passed to a function that splits. */
const char *word_string_separators(const code_token *string, text after, bool is_split);

/* Takes a word, which may be empty, and one separator. Stops before the closer, which may be NULL. */
text word_string_take(text *rest, const char *separators, const code_closer *closer);
