/* Whether a placement is legal, and what it scores. A broken rule is TILESIFT_NEGATIVE, with its name. */
#pragma once

#include "game/model/pieces.h"

#define illegal_move(error, ...) error_set(error, TILESIFT_NEGATIVE, "illegal move: " __VA_ARGS__)

/* Checks all but the rack and the words. It turns tiles that were spelled out into PIECE_NONE, takes in any
 * that touch either end, and sets the score. */
bool placement_check(const game_rules *rules, const position *board, move *placed, tilesift_error *error);
/* Checks every word that a checked placement makes. */
bool placement_check_words(const game_rules *rules, const position *board, const move *placed,
                           tilesift_error *error);

/* Puts down the pieces that fit, which for a checked placement is all, and leaves only those in the move. */
void placement_lay(const game_rules *rules, position *board, move *placed);
/* Takes back what placement_lay put down, and leaves a pass, for which it does nothing. */
void placement_withdraw(position *board, move *placed);
