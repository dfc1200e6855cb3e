/* A position to look at: that of a saved game or of a record, at any turn. */
#pragma once

#include "game/play/game.h"
#include "game/records/replay.h"
#include "game/records/rules_cache.h"

typedef struct {
    const char *path;
    const tilesift_game_rules *rules; /* a saved game takes only the lexicon and the leaves */
    int turn;                         /* from 1; -1 is the end */
    bool needs_lexicon;
    const char *output;
    const monitor *watcher;
} study_request;

/* Zeroed, it can be freed. */
typedef struct {
    const game_state *state;
    tilesift_game *game; /* NULL for a record */
    rules_cache cache;
    record_file file;
    replay record;
} study;

/* Tells the two kinds of file apart by their content. */
bool study_open(study *self, const study_request *request, tilesift_error *error);
void study_free(study *self);
