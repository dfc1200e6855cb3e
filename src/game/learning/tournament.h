/* Whole games between players who always make the best move, on all threads, with the results in order. */
#pragma once

#include "game/moves/generator.h"
#include "io/codecs/sink.h"

typedef struct {
    uint64_t number; /* from 1 */
    game_state state;
    uint64_t effort; /* as move_generator counts it */
} played_game;

typedef struct {
    const game_rules *rules; /* with its alphagrams */
    const char *const *names;
    const leave_values *const *leaves; /* for each player; NULL for one who goes by score */
    size_t player_count;
    uint64_t seed;
    uint64_t games;
    /* Unless it is 0, the games end early with the one that takes their effort past it. A game that does so
     * alone is left unfinished. */
    uint64_t max_effort;
    monitor *monitor;

    /* Both are optional. The first runs on any thread, and its rows go to the output. The second is called
     * for one game at a time, in order. */
    void *context;
    void (*append_rows)(void *context, const played_game *game, buffer *rows);
    bool (*finish)(void *context, const played_game *game, tilesift_error *error);
} tournament;

/* `out` may be NULL. It must have been opened for threads_choose's threads. */
bool tournament_play(const tournament *plan, sink *out, tilesift_error *error);
