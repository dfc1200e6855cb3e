/* Making an endgame of a game or a position, or saying why it is none. Errors have no place.
 *
 * The endgame borrows the rules and the board. Its budget, threads and monitor are left as zeros. */
#pragma once

#include "game/endgame/solver.h"
#include "game/model/state.h"

/* The other rack is taken to be the tiles not seen. */
bool endgame_pose_game(endgame *problem, const game_state *state, tilesift_error *error);
/* Reads the position into *board. */
bool endgame_pose_position(endgame *problem, const game_rules *rules, text cgp, position *board,
                           tilesift_error *error);

/* Whether the solver failed only because the scores are too large for it, or the moves too many for its
 * budget. Advice then does without. */
static inline bool endgame_is_beyond_solver(const tilesift_error *error) {
    return error->status == TILESIFT_BAD_INPUT;
}
