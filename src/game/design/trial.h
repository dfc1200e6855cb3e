/* How a tile set plays: figures from many games under the strategy `learned`. */
#pragma once

#include "game/learning/learn.h"

typedef struct {
    const char *const *players;
    size_t player_count;
    uint64_t games;
    uint64_t seed;
    monitor *monitor;
} trial_plan;

/* Fewer games than the second say too little of their own spread. */
enum { USUAL_TRIAL_GAMES = 2000, MIN_GAMES_FOR_MARGINS = 20 };

#define LEARNING_ADVICE "try racks of 2 to 10 tiles, fewer blanks or a larger bag"

/* Fills in what `given` leaves out, which may be all. */
bool trial_plan_init(trial_plan *self, const tilesift_game_trial *given, monitor *watcher,
                     tilesift_error *error);

/* Of one figure for each game. */
typedef struct {
    double sum;
    double sum_of_squares;
} game_figure;

typedef enum { FIGURE_SCORE, FIGURE_BINGOS, FIGURE_EXCHANGES, FIGURE_FIRST_WINS, FIGURE_KINDS } figure_kind;

/* How far from the truth the learned figures may be, 19 times in 20. */
typedef struct {
    double value; /* of a typical tile */
    double imbalance;
} learning_margins;

typedef struct {
    uint64_t draws;
    uint64_t turns_held; /* by all copies together */
    uint64_t left_over;
} tile_figures;

typedef struct {
    const char *name;
    tile_set set;
    uint64_t games;
    game_figure figures[FIGURE_KINDS];
    tile_figures tiles[MAX_TILE_KINDS];
    double values[MAX_TILE_KINDS];
    learning_margins margins; /* the caller's to find, as that takes a second learning */
} set_trial;

/* It starts as zeros, but for its name. The rules get the strategy `learned`. */
bool set_trial_run(set_trial *self, game_rules *rules, const trial_plan *plan, tilesift_error *error);

static inline double set_trial_mean(const set_trial *self, figure_kind kind) {
    return self->figures[kind].sum / (double)self->games;
}

/* How far from the true mean it may be, 19 times in 20. It needs MIN_GAMES_FOR_MARGINS. */
double set_trial_margin(const set_trial *self, figure_kind kind);
double set_trial_imbalance(const set_trial *self);

/* Learning leaves every value 0 if it sees too few turns with a choice of what to keep. */
static inline bool set_trial_has_values(const set_trial *self) {
    return set_trial_imbalance(self) > 0;
}

double set_trial_turns_held(const set_trial *self, size_t kind);
double set_trial_left_over(const set_trial *self, size_t kind);

/* The kinds in the bag, in the order of a set's file, which has the blank last. Returns their number. */
size_t list_kinds_in_bag(const tile_set *set, tile_kind kinds[MAX_TILE_KINDS]);

/* The value of keeping each kind alone, in points. */
void find_tile_values(const leave_model *model, double values[MAX_TILE_KINDS]);
/* Over the bag's tiles but the blanks. */
double root_mean_square(const tile_set *set, const double values[MAX_TILE_KINDS]);
/* `values` are those of the strategy `learned`. */
bool find_learning_margins(game_rules *rules, const double values[MAX_TILE_KINDS], const monitor *watcher,
                           learning_margins *found, tilesift_error *error);
/* With three decimals. */
void append_decimal(buffer *out, double number);
