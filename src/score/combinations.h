/* The exact number of draws from the bag that spell a word, blanks included. */
#pragma once

#include "base/big.h"
#include "tiles/speller.h"

enum { BINOMIALS_MOST_CHOSEN = 15 };

/* The ways to choose some of each tile, and in the last row of the blanks; UINT64_MAX if there are more. */
typedef struct {
    uint64_t ways[TILE_SET_MAX_TILES + 1][BINOMIALS_MOST_CHOSEN + 1];
} binomials;

void binomials_init(binomials *self, const tile_set *set);

/* `result` has BIG_MOST_LIMBS, which is enough for 64 tiles from the largest bag. Returns how many are in
 * use. */
size_t count_combinations(const binomials *choices, const tile_set *set, const spelling *word, limb *result);
