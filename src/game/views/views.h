/* The ways to show a game. */
#pragma once

#include "game/model/state.h"

/* The rows, the racks and scores from the player on turn onwards, and the turns without points. */
void game_append_cgp(const game_state *self, buffer *out);
void game_write_json(const game_state *self, buffer *out);
/* Says what other programs will not read as it is meant. */
void game_write_gcg(const game_state *self, const monitor *watcher, buffer *out);
void game_write_text(const game_state *self, bool colour, buffer *out);
/* With `hides_racks`, only the rack on turn is drawn until the game is over. */
void game_write_svg(const game_state *self, bool hides_racks, buffer *out);
/* Any of those. */
bool game_write(const game_state *self, tilesift_game_form form, const monitor *watcher, buffer *out,
                tilesift_error *error);

/* "Ann played 8D WINDY for 32", for a person. */
void game_describe_turn(const game_state *self, const turn_record *turn, buffer *out);
/* Appends a placement with the tiles on the board spelled out in round brackets. */
void game_append_spelled_out(const game_state *self, const move *placed, buffer *out);
