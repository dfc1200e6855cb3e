/* What the columns of anagrams and of ranks share. */
#pragma once

#include "columns/table.h"
#include "lexicon/index.h"

/* Finds the lexicon's words with the tiles of each row. Overwrites values->keys, and returns false if memory
 * ran out. */
bool find_anagram_sets(const row_window *window, column_values *values, anagram_set *sets);
