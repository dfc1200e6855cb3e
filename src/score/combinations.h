/* The exact number of draws from the bag that spell a word, blanks included. */
#pragma once

#include "base/big.h"
#include "tiles/speller.h"

/* `result` has BIG_MOST_LIMBS, which is enough for 64 tiles from the largest bag. Returns how many are in
 * use. */
size_t count_combinations(const tile_set *set, const spelling *word, limb *result);
