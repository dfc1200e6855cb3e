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

enum { USUAL_TRIAL_GAMES = 2000 };

/* Fills in what `given` leaves out, which may be all. */
bool trial_plan_init(trial_plan *self, const tilesift_game_trial *given, monitor *watcher,
                     tilesift_error *error);

/* Of one figure for each game. */
typedef struct {
    double sum;
    double sum_of_squares;
} game_figure;

typedef enum { FIGURE_SCORE, FIGURE_BINGOS, FIGURE_EXCHANGES, FIGURE_FIRST_WINS, FIGURE_KINDS } figure_kind;

typedef struct {
    leave_value value;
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
} set_trial;

/* It starts as zeros, but for its name. The rules get the strategy `learned`. */
bool set_trial_run(set_trial *self, game_rules *rules, const trial_plan *plan, tilesift_error *error);

static inline double set_trial_mean(const set_trial *self, figure_kind kind) {
    return self->figures[kind].sum / (double)self->games;
}

/* How far from the true mean it may be, 19 times in 20. It needs two games. */
double set_trial_margin(const set_trial *self, figure_kind kind);
double set_trial_imbalance(const set_trial *self);
double set_trial_turns_held(const set_trial *self, size_t kind);
double set_trial_left_over(const set_trial *self, size_t kind);

/* The kinds in the bag, in the order of a set's file, which has the blank last. Returns their number. */
size_t list_kinds_in_bag(const tile_set *set, tile_kind kinds[MAX_TILE_KINDS]);

/* The value of keeping each kind alone, in points. */
void find_tile_values(const leave_model *model, double values[MAX_TILE_KINDS]);
/* Over the bag's tiles but the blanks. */
double root_mean_square(const tile_set *set, const double values[MAX_TILE_KINDS]);
/* With three decimals. */
void append_decimal(buffer *out, double number);
