/* Finding the legal placements of a rack: each once, with every choice of blank. */
#pragma once

#include "game/anchors.h"

/* One thread's working space, for one set of rules. Zeroed, it is ready. */
typedef struct {
    anchor_map map;
    buffer stems[LARGEST_RACK]; /* by length */
    buffer found;               /* move */
} move_generator;

void move_generator_free(move_generator *self);

/* Leaves the best `most` placements in `found`, in the order of move_compare. */
bool generate_moves(move_generator *self, const game_rules *rules, const position *board, const rack *in_hand,
                    size_t most, tilesift_error *error);

/* The first of them, or a pass. */
bool generate_best(move_generator *self, const game_rules *rules, const position *board, const rack *in_hand,
                   move *best, tilesift_error *error);
