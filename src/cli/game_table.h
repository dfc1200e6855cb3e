/* Playing a saved game in the terminal. */
#pragma once

#include "cli/command.h"
#include "cli/game_file.h"

/* Saves after every change. */
bool play_at_table(tilesift_game *game, game_file *file, const arguments *given, tilesift_error *error);
