/* The crossword game, on any board, in any alphabet, for any number of players. The manual gives the rules
 * and the notation. */
#ifndef TILESIFT_GAME_H
#define TILESIFT_GAME_H

#include "tilesift/common.h"

/* A NULL string is what a record or position states, or else the first of its choices. */
typedef struct tilesift_game_rules {
    const char *board;  /* "standard", "super" or a board file */
    const char *tiles;  /* "english", another built-in set or a tile-set file */
    const char *ending; /* "transfer" or "double" */
    int rack_size;      /* 1 to 20 */
    int bonus;          /* for playing a full rack; -1 is what a position states, or else 50 */

    /* The words, and how to read them, as in tilesift_batch_options. */
    const char *lexicon; /* any word list; only an audit can do without */
    const char *list_format;
    const char *list_field;
    const char *list_separator;
    const char *list_encoding;
    const char *list_extract;
    const char *list_member;
    const char *list_sheet;
    const char *list_affixes;
    int list_skip;
    int list_skip_last;
    bool list_keep_comments;
    bool lowercase_only; /* leaves out the entries that have a capital */

    /* How moves are ranked: "score", "learned" or "leaves". Self-play takes one for each player, with commas
     * between. NULL is "leaves" if they are given; else "learned" for analysis, hints and "best", and "score"
     * for lists of moves and self-play. */
    const char *strategy;
    const char *leaves; /* a KLV2 or CSV file, for the strategy "leaves"; may be NULL */

    const char *encoding; /* of records, by iconv's name; NULL is what each states, or else UTF-8 */
} tilesift_game_rules;

#define TILESIFT_GAME_RULES_INIT                                                                             \
    TILESIFT_DEFAULTS(tilesift_game_rules, TILESIFT_SET(rack_size, 7) TILESIFT_SET(bonus, -1)                \
                                               TILESIFT_SET(list_skip, -1) TILESIFT_SET(list_skip_last, -1))

typedef enum tilesift_game_form {
    TILESIFT_GAME_TEXT = 0,
    TILESIFT_GAME_COLOURED_TEXT = 1,
    TILESIFT_GAME_JSON = 2,
    TILESIFT_GAME_SVG = 3,
    TILESIFT_GAME_GCG = 4,
    TILESIFT_GAME_SVG_HIDING_RACKS = 5 /* until the game is over, only the rack on turn is drawn */
} tilesift_game_form;

#define TILESIFT_GAME_MAX_HINTS 1000
/* The seed from which the strategy "learned" has its values. */
#define TILESIFT_GAME_LEARNING_SEED 0

/* A game in progress. While one thread changes it, no other may use it. */
typedef struct tilesift_game tilesift_game;

/* Deals a new game; the first player starts. On success the caller owns *game; otherwise it is NULL. */
TILESIFT_API tilesift_status tilesift_game_new(const tilesift_game_rules *rules, const char *const *players,
                                               size_t count, uint64_t seed, const tilesift_run_options *run,
                                               tilesift_game **game, tilesift_error *error);
/* Opens a saved game, but not yet its lexicon. Ownership is as above. */
TILESIFT_API tilesift_status tilesift_game_load(const char *path, tilesift_game **game,
                                                tilesift_error *error);
/* Accepts NULL. */
TILESIFT_API void tilesift_game_free(tilesift_game *game);
/* Without `replace`, it refuses a path that exists. */
TILESIFT_API tilesift_status tilesift_game_save(const tilesift_game *game, const char *path, bool replace,
                                                tilesift_error *error);

/* Reads the game's lexicon from `path`, or with NULL from where it was, and checks that it has not changed.
 * The calls that need it do this themselves if it has not been done. */
TILESIFT_API tilesift_status tilesift_game_open_lexicon(tilesift_game *game, const char *path,
                                                        const tilesift_run_options *run,
                                                        tilesift_error *error);

/* From now on, "best", hints and lists of moves go by this strategy, which is not saved with the game. The
 * two strings are as in tilesift_game_rules, and both NULL is "learned". Any learning is done now. A game
 * with no strategy learns at its first "best" or hint, which cannot be cancelled. */
TILESIFT_API tilesift_status tilesift_game_set_strategy(tilesift_game *game, const char *strategy,
                                                        const char *leaves, const tilesift_run_options *run,
                                                        tilesift_error *error);
/* The same for the strategy "leaves". After a failure the game has no strategy. */
TILESIFT_API tilesift_status tilesift_game_open_leaves(tilesift_game *game, const char *path,
                                                       tilesift_error *error);

/* Opens both for a loaded game, with no notes or warnings about its lexicon, which has not changed. Each
 * path may be NULL: the lexicon is then where it was, and no leave values are read. */
TILESIFT_API tilesift_status tilesift_game_resume(tilesift_game *game, const char *lexicon,
                                                  const char *leaves, const tilesift_run_options *run,
                                                  tilesift_error *error);

/* Plays "8D WINDY", "exchange ABC", "pass" or "best", with or without a line end. An illegal move is
 * TILESIFT_NEGATIVE, and its message names the rule or word. After any failure the game is as it was. */
TILESIFT_API tilesift_status tilesift_game_play(tilesift_game *game, const char *move, tilesift_error *error);
/* Takes the last move back. TILESIFT_NEGATIVE if there is none. */
TILESIFT_API tilesift_status tilesift_game_undo(tilesift_game *game, tilesift_error *error);

/* Players count from 0. A name lasts as long as the game; for no such player it is NULL, and the score 0. */
TILESIFT_API size_t tilesift_game_player_count(const tilesift_game *game);
TILESIFT_API const char *tilesift_game_player_name(const tilesift_game *game, size_t index);
TILESIFT_API int64_t tilesift_game_player_score(const tilesift_game *game, size_t index);
/* The player to move. It means nothing once the game is over. */
TILESIFT_API size_t tilesift_game_turn(const tilesift_game *game);
TILESIFT_API bool tilesift_game_is_over(const tilesift_game *game);
/* The moves made so far, with exchanges and passes. */
TILESIFT_API size_t tilesift_game_move_count(const tilesift_game *game);

/* Whether the lexicon has the word of `size` bytes, which may be spelled as in a list or as in a move. */
TILESIFT_API tilesift_status tilesift_game_has_word(tilesift_game *game, const char *word, size_t size,
                                                    bool *is_word, tilesift_error *error);

/* The game as text in any form; the JSON has the racks, the board and the size of the bag. On success the
 * caller passes *description to free(); otherwise it is NULL. */
TILESIFT_API tilesift_status tilesift_game_describe(const tilesift_game *game, tilesift_game_form form,
                                                    char **description, tilesift_error *error);

/* These three give text for a person to read. Ownership is as above. */
/* The move with that index, from 0: "Ann played 8D WINDY for 32". */
TILESIFT_API tilesift_status tilesift_game_describe_move(const tilesift_game *game, size_t index,
                                                         char **description, tilesift_error *error);
/* The tiles that are neither on the board nor on the rack on turn. */
TILESIFT_API tilesift_status tilesift_game_describe_unseen(const tilesift_game *game, char **description,
                                                           tilesift_error *error);
/* A line for each of the best `count` moves, up to TILESIFT_GAME_MAX_HINTS. TILESIFT_NEGATIVE if the game is
 * over. */
TILESIFT_API tilesift_status tilesift_game_describe_hints(tilesift_game *game, int count, char **description,
                                                          tilesift_error *error);

/* The rest write to the path `output` what the commands `game show`, `moves`, `audit`, `analyse` and
 * `selfplay` print. A `top` of -1 lists every move. */
TILESIFT_API tilesift_status tilesift_game_show(const tilesift_game *game, tilesift_game_form form,
                                                const char *output, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_game_list_moves(tilesift_game *game, int top, const char *output,
                                                      tilesift_error *error);
/* These two take the file of a saved game or a GCG record, as it stood before its turn `turn`, which counts
 * from 1; -1 is the end. A saved game has its own rules, so for one `rules` may name only `lexicon`,
 * `strategy` and `leaves`. */
TILESIFT_API tilesift_status tilesift_game_show_file(const tilesift_game_rules *rules, const char *path,
                                                     int turn, tilesift_game_form form, const char *output,
                                                     const tilesift_run_options *run, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_game_list_file_moves(const tilesift_game_rules *rules, const char *path,
                                                           int turn, int top, const char *output,
                                                           const tilesift_run_options *run,
                                                           tilesift_error *error);
/* `cgp` is a position, of which the rows, the first rack and the rules are used. */
TILESIFT_API tilesift_status tilesift_game_list_position_moves(const tilesift_game_rules *rules,
                                                               const char *cgp, int top, const char *output,
                                                               const tilesift_run_options *run,
                                                               tilesift_error *error);
/* These two write what `game solve` prints: the best line of an endgame of two players with an empty bag. Any
 * other position is TILESIFT_BAD_INPUT. The run's progress counts positions searched, of an unknown total. */
TILESIFT_API tilesift_status tilesift_game_solve_file(const tilesift_game_rules *rules, const char *path,
                                                      int turn, const char *output,
                                                      const tilesift_run_options *run, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_game_solve_position(const tilesift_game_rules *rules, const char *cgp,
                                                          const char *output, const tilesift_run_options *run,
                                                          tilesift_error *error);
/* TILESIFT_NEGATIVE unless every event of the GCG files at `paths` is right. A record that cannot be read
 * does not stop the others. The last such is the call's error, and earlier ones go to the run's `skipped`. */
TILESIFT_API tilesift_status tilesift_game_audit(const tilesift_game_rules *rules, const char *const *paths,
                                                 size_t count, const char *output,
                                                 const tilesift_run_options *run, tilesift_error *error);
/* Sets each turn of the records beside the best move. `html` is the path of a page, or NULL. Unreadable
 * records are treated as above. The run's progress counts records, and games while leave values are learned.
 */
TILESIFT_API tilesift_status tilesift_game_analyse(const tilesift_game_rules *rules, const char *const *paths,
                                                   size_t count, const char *output, const char *html,
                                                   const tilesift_run_options *run, tilesift_error *error);
TILESIFT_API tilesift_status tilesift_game_selfplay(const tilesift_game_rules *rules,
                                                    const char *const *players, size_t count, uint64_t games,
                                                    uint64_t seed, const char *output,
                                                    const tilesift_run_options *run, tilesift_error *error);
/* Learns leave values from `games` of self-play, and writes that of every leave: as KLV2 if `output` ends in
 * ".klv2", and else as CSV. With 0 games it plays as many as the strategy "learned" does, and so with
 * TILESIFT_GAME_LEARNING_SEED gives its values. Over 50 million leaves are TILESIFT_BAD_ARGUMENT. */
TILESIFT_API tilesift_status tilesift_game_learn(const tilesift_game_rules *rules, uint64_t games,
                                                 uint64_t seed, const char *output,
                                                 const tilesift_run_options *run, tilesift_error *error);

/* The games that the next three play. Zeroed or NULL, they are 2,000 between two players, from the seed 0. */
typedef struct tilesift_game_trial {
    uint64_t games;
    uint64_t seed;
    const char *const *players;
    size_t player_count;
} tilesift_game_trial;

/* Writes the rows of `game balance` for the sets, which are names or paths; with none, for the rules' own.
 * Either of `output` and `html` may be NULL. */
TILESIFT_API tilesift_status tilesift_game_balance(const tilesift_game_rules *rules, const char *const *sets,
                                                   size_t set_count, const tilesift_game_trial *trial,
                                                   bool by_tile, const char *output, const char *html,
                                                   const tilesift_run_options *run, tilesift_error *error);
/* Writes the rules' tile set with better balanced points. */
TILESIFT_API tilesift_status tilesift_game_tune(const tilesift_game_rules *rules,
                                                const tilesift_game_trial *trial, const char *output,
                                                const tilesift_run_options *run, tilesift_error *error);
/* Writes the rows of `game playability`. */
TILESIFT_API tilesift_status tilesift_game_playability(const tilesift_game_rules *rules,
                                                       const tilesift_game_trial *trial, const char *output,
                                                       const tilesift_run_options *run,
                                                       tilesift_error *error);

#endif
