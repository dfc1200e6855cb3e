/* What a player at the prompt can ask without moving. Each appends its answer. */
#pragma once

#include "game/play/game.h"

/* `typed` is a number of moves, or empty. */
bool give_hints(tilesift_game *game, text typed, buffer *out, tilesift_error *error);
/* The tiles that are neither on the board nor on the rack on turn. */
void list_unseen(const game_state *state, buffer *out);
bool check_words(const game_rules *rules, text typed, buffer *out, tilesift_error *error);
