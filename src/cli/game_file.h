/* The file of a game that is being played, which someone else may save too. */
#pragma once

#include <sys/stat.h>

#include "core/base/buffer.h"
#include "tilesift/game.h"

typedef struct {
    const char *path; /* borrowed */
    struct stat seen;
} game_file;

/* Call before loading the game. */
bool game_file_watch(game_file *self, const char *path, tilesift_error *error);
/* Prints `news` and then saves, so that a failure of either leaves the file as it was. Refuses if the file
 * has changed since it was watched, or last saved here. */
bool game_file_announce_and_save(game_file *self, const tilesift_game *game, const buffer *news,
                                 tilesift_error *error);
