/* Whole games between players who always make the best move, on all threads, with the results in order. */
#pragma once

#include "game/moves/generator.h"
#include "io/codecs/sink.h"

typedef struct {
    uint64_t number; /* from 1 */
    game_state state;
    uint64_t effort; /* as move_generator counts it */
    buffer notes;    /* from `note_turn` */
} played_game;

typedef struct {
    const game_rules *rules; /* with its alphagrams */
    const char *const *names;
    const leave_values *const
        *leaves; /* for each player, NULL for one who goes by score; or NULL for the rules' own */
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
    /* Optional too: on any thread, before each move is made, with all those that tie for the best. */
    void (*note_turn)(const game_state *state, const move_list *tied, buffer *notes);
} tournament;

/* `out` may be NULL. It must have been opened for threads_choose's threads. */
bool tournament_play(const tournament *plan, sink *out, tilesift_error *error);
