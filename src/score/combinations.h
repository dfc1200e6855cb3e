/* The exact number of draws from the bag that spell a word, blanks included. */
#pragma once

#include "base/big.h"
#include "tiles/tile_set.h"

enum { BINOMIALS_MOST_CHOSEN = 15, BINOMIALS_MOST_TERMS = 5, BINOMIALS_TERMS_ROOM = 6 };

/* The ways to choose some of each tile, and in the last row of the blanks; UINT64_MAX if there are more. */
typedef struct {
    uint64_t ways[TILE_SET_MAX_TILES + 1][BINOMIALS_MOST_CHOSEN + 1];
    /* The terms of the vector pass, by a tile as a key has it, its copies, and how many of those are blanks.
     */
    double (*terms)[BINOMIALS_MOST_CHOSEN + 1][BINOMIALS_TERMS_ROOM];
} binomials;

/* Returns false if memory ran out. The caller frees `terms`. */
bool binomials_init(binomials *self, const tile_set *set);

/* `word` is an array of tile_id. `result` has BIG_MOST_LIMBS, which is enough for 64 tiles from the largest
 * bag. Returns how many are in use. */
size_t count_combinations(const binomials *choices, const tile_set *set, text word, limb *result);
