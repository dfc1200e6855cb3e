/* What is left of the lexicon's words that start, or end, with given tiles. */
#pragma once

#include "engine/lexicon/spelling_map.h"
#include "engine/lexicon/word_list.h"

/* `affix` is a pattern without *. Each remainder gets a value of one byte that is not 0. */
bool affix_find_remainders(const buffer *affix, word_end end, const word_list *words, const index_plan *plan,
                           spelling_map *remainders, tilesift_error *error);
