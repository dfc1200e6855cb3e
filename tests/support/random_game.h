/* Small random rules, both as the library's files and as the oracle's. */
#pragma once

#include "game/model/state.h"
#include "support/oracle_placement.h"

typedef struct {
    oracle_game_rules oracle;
    unsigned spacing; /* between the tile ids of two of the oracle's kinds */
} random_rules;

extern const char *const tile_names[ORACLE_KINDS];

/* They write tiles.csv, words.txt and board.txt. */
void write_random_tiles(uint64_t *seed, random_rules *made);
void write_random_words(uint64_t *seed, oracle_game_rules *made);
void write_random_board(uint64_t *seed, oracle_game_rules *made);

char letter_of(const random_rules *rules, piece shown);
/* With the rack on turn. */
oracle_position position_of(const random_rules *rules, const game_state *state);
