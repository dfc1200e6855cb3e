/* What is fixed for a whole game: the alphabet, the layout, the lexicon and a few figures. */
#pragma once

#include "game/model/layout.h"
#include "game/model/leave_table.h"
#include "game/model/lexicon.h"
#include "reader/choice/input_options.h"
#include "tilesift/game.h"

enum { MAX_BONUS = 1000000, DEFAULT_RACK_SIZE = 7, DEFAULT_BONUS = 50 };

typedef enum { ENDING_TRANSFER, ENDING_DOUBLE } game_ending;

extern const char *const game_ending_names[];

typedef enum { STRATEGY_SCORE, STRATEGY_LEARNED, STRATEGY_LEAVES } game_strategy;

extern const char *const game_strategy_names[];

static inline tilesift_game_rules game_rules_or_defaults(const tilesift_game_rules *given) {
    return given ? *given : (tilesift_game_rules)TILESIFT_GAME_RULES_INIT;
}

typedef struct {
    tile_set set;
    speller speller;
    tile_id bare_tiles[TILE_SET_MAX_TILES]; /* the long ones that are read without brackets too */
    size_t bare_count;
    bool has_bar_tile; /* then | is no bracket */
} alphabet;

/* The model serves if it has weights, and else the table. */
typedef struct {
    leave_model model;
    leave_table table;
} leave_values;

/* Zeroed, it can be freed. Threads may share one. */
typedef struct {
    alphabet alphabet;
    board_layout layout;
    lexicon lexicon;
    game_strategy strategy;
    leave_values leaves; /* that the strategy goes by */
    size_t rack_size;
    int bonus;
    game_ending ending;
    bool lowercase_only;
    list_options lexicon_options;
    arena option_texts;
    buffer readings; /* of the lexicon's lists, once they are settled */
} game_rules;

/* Call once the set and the layout are in place. */
bool game_rules_finish(game_rules *self, const tilesift_game_rules *figures, list_options lexicon_options,
                       tilesift_error *error);
/* Follows the settled readings, or else chooses and settles them. */
bool game_rules_load_lexicon(game_rules *self, const char *path, const monitor *watcher,
                             tilesift_error *error);
bool game_rules_build_lexicon(game_rules *self, entry_source source, const monitor *watcher,
                              tilesift_error *error);

/* Loads all that a caller's options name, and checks that `output`, which may be NULL, is none of it. The
 * caller frees *rules even after a failure. */
bool game_rules_new(const tilesift_game_rules *given, bool needs_lexicon, const char *output,
                    const monitor *watcher, game_rules **rules, tilesift_error *error);
void game_rules_free(game_rules *self);
/* Goes back to STRATEGY_SCORE. */
void game_rules_drop_leaves(game_rules *self);

static inline bool game_rules_have_lexicon(const game_rules *self) {
    return self->lexicon.graph.root.next != 0;
}

static inline bool game_rules_have_leaves(const game_rules *self) {
    return self->strategy != STRATEGY_SCORE;
}

/* NULL under STRATEGY_SCORE. */
static inline const leave_values *game_rules_leaves(const game_rules *self) {
    return game_rules_have_leaves(self) ? &self->leaves : NULL;
}
