/* What changes in a game, and the rules of taking turns. */
#pragma once

#include "game/model/bag.h"

/* So many rounds without points end a game. */
enum { SCORELESS_ROUNDS = 3 };

typedef struct {
    const char *name; /* borrowed */
    rack rack;
    int64_t score;
    int64_t adjustment; /* the part of the score that the ending gave */
} player;

typedef struct {
    size_t player;
    rack rack; /* before the move */
    move move;
    int64_t total;
} turn_record;

/* Zeroed, it can be dealt or freed. */
typedef struct {
    const game_rules *rules; /* borrowed */
    position board;
    bag bag;
    player *players;
    size_t player_count;
    size_t turn;
    size_t scoreless_turns;
    bool over;
    bool went_out;  /* the player whose turn it was has */
    buffer history; /* turn_record */
} game_state;

/* Checks that there are players, that their names are fit to show and differ, and that each gets a full rack.
 */
bool game_check_players(const game_rules *rules, const char *const *names, size_t count,
                        tilesift_error *error);

/* Starts a game for checked players, in place of any that `self` held. */
bool game_deal(game_state *self, const game_rules *rules, const char *const *names, size_t count,
               uint64_t seed, tilesift_error *error);
void game_state_free(game_state *self);

/* Checks a typed move against every rule but the lexicon, and completes it as placement_check does. */
bool game_check_move(const game_state *self, move *typed, bool any_case, tilesift_error *error);
/* Plays a checked or generated move. If memory runs out, nothing has changed. */
bool game_apply(game_state *self, move played, tilesift_error *error);

/* Checks --turn, which may be -1 or the one after the last, against a game of `count` turns. */
bool turn_number_check(int number, size_t count, const char *file, tilesift_error *error);

static inline const turn_record *game_last_turn(const game_state *self) {
    size_t count = BUFFER_COUNT(turn_record, &self->history);
    return count > 0 ? &BUFFER_ITEMS(turn_record, &self->history)[count - 1] : NULL;
}

/* A sum that stops at the ends of its range, which only an absurd board can reach. */
static inline int64_t score_add(int64_t score, int64_t more) {
    int64_t sum = 0;
    return __builtin_add_overflow(score, more, &sum) ? (more > 0 ? INT64_MAX : INT64_MIN) : sum;
}
