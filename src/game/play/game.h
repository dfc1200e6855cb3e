/* A game as the public interface holds it: its rules, its state, and what it takes to deal it again. */
#pragma once

#include "game/model/state.h"
#include "game/moves/generator.h"

struct tilesift_game {
    game_rules *rules;
    game_state state;
    uint64_t seed;
    char **names;
    size_t name_count;
    char *lexicon_path;
    char *nearby_lexicon_path; /* the same name beside the saved game; may be NULL */
    char *loaded_from;         /* may be NULL */
    uint64_t lexicon_checksum;
    bool has_strategy; /* else advice goes by `learned`, and lists of moves by `score` */
    move_generator generator;
};

/* Copies the names and deals. */
bool game_seat_players(tilesift_game *self, const char *const *names, size_t count, tilesift_error *error);
bool game_need_lexicon(tilesift_game *self, tilesift_error *error);
/* Call before asking for the best moves. It also opens the lexicon. */
bool game_need_strategy(tilesift_game *self, tilesift_error *error);
/* Refuses to write a view or a list of moves over the saved game or its lexicon. */
bool game_check_output(const tilesift_game *self, const char *output, tilesift_error *error);
/* For a game that is not over, by the strategy that it has. */
bool game_find_best_move(tilesift_game *self, move *best, tilesift_error *error);
/* Takes back all but the first `count` turns. */
bool game_go_back(tilesift_game *self, size_t count, tilesift_error *error);
/* What `game moves` prints. */
bool write_moves(const move_query *query, int top, const char *output, const monitor *watcher,
                 tilesift_error *error);
/* Frees the game and clears *game unless `made`. */
tilesift_status game_keep_if(bool made, tilesift_game **game, const tilesift_error *error);
/* Gives `content` to the caller as a string if it was `written`, and otherwise frees it. */
tilesift_status game_hand_over_text(bool written, buffer *content, char **description, tilesift_error *error);
