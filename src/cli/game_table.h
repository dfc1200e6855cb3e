/* Playing a saved game in the terminal. */
#pragma once

#include "cli/command.h"

/* Saves to `path` after every change. */
bool play_at_table(tilesift_game *game, const char *path, const arguments *given, tilesift_error *error);
