/* What the `tilesift game` commands do. */
#pragma once

#include "cli/command.h"

bool run_game_new(arguments *given, tilesift_error *error);
bool run_game_play(arguments *given, tilesift_error *error);
bool run_game_show(arguments *given, tilesift_error *error);
bool run_game_moves(arguments *given, tilesift_error *error);
bool run_game_solve(arguments *given, tilesift_error *error);
bool run_game_audit(arguments *given, tilesift_error *error);
bool run_game_analyse(arguments *given, tilesift_error *error);
bool run_game_learn(arguments *given, tilesift_error *error);
bool run_game_balance(arguments *given, tilesift_error *error);
bool run_game_playability(arguments *given, tilesift_error *error);
bool run_game_selfplay(arguments *given, tilesift_error *error);
