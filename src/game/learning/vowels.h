/* Telling vowels from consonants in any alphabet, from the lexicon alone. */
#pragma once

#include "game/model/rules.h"

/* By tile_kind. The blank is no vowel. */
bool vowels_find(const game_rules *rules, bool is_vowel[MAX_TILE_KINDS], tilesift_error *error);
