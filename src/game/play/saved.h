/* The saved form of a game: its rules, its seed and its moves. Loading replays them, so a file can only give
 * a state that the rules allow, and the position that is stored with them shows any damage. */
#pragma once

#include "game/play/game.h"
#include "io/json/json.h"

enum { SAVED_GAME_FORMAT = 3, LAST_FORMAT_WITHOUT_READINGS = 2 };

/* Fills a zeroed game. */
bool game_from_json(tilesift_game *self, const dom_value *document, const char *file, tilesift_error *error);
/* As tilesift_game_load, for a file that has been read. */
bool game_load_content(text content, const char *path, tilesift_game **game, tilesift_error *error);
