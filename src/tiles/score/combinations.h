/* The exact number of draws from the bag that spell a word, blanks included. */
#pragma once

#include "core/base/big.h"
#include "core/simd/isa.h"
#include "tiles/batch/tile_key.h"
#include "tiles/sets/tile_set.h"

enum { BINOMIALS_MAX_CHOSEN = 15, BINOMIALS_MAX_TERMS = 5, BINOMIALS_TERMS_ROOM = 6 };

/* The ways to choose some of each tile, and in the last row of the blanks; UINT64_MAX if there are more. */
typedef struct {
    uint64_t ways[TILE_SET_MAX_TILES + 1][BINOMIALS_MAX_CHOSEN + 1];
    /* The terms of the vector pass, by a tile as a key has it, its copies, and how many of those are blanks.
     */
    double (*terms)[BINOMIALS_MAX_CHOSEN + 1][BINOMIALS_TERMS_ROOM];
} binomials;

/* Returns false if memory ran out. The caller frees `terms`. */
bool binomials_init(binomials *self, const tile_set *set);

/* `word` has at most MAX_WORD_LENGTH tiles. `result` has BIG_MAX_LIMBS, which is enough for those from the
 * largest bag. Returns how many are in use. */
size_t count_combinations(const binomials *choices, const tile_set *set, const tile_key *word, limb *result);

/* In place of a number of over 63 bits. */
#define COMBINATIONS_HUGE (UINT64_C(1) << 63)

/* False only if no word of up to `longest` tiles has that many. */
bool combinations_can_be_huge(const tile_set *set, size_t longest);

typedef struct {
    /* numbers[places[i]] becomes the result for keys[rows[i]]. It goes on to a whole vector of rows, which
     * must be valid too. Returns whether any is COMBINATIONS_HUGE. */
    bool (*count)(const binomials *choices, const tile_set *set, const tile_key *keys, const uint16_t *rows,
                  const uint16_t *places, size_t count, uint64_t *numbers);
} combinations_counter;

ISA_DECLARE(combinations_counter, combinations_counter);
