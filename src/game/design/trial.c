#include "game/design/trial.h"

#include <math.h>

#include "core/base/number.h"
#include "game/learning/model_cache.h"
#include "game/learning/strategy.h"
#include "game/learning/tournament.h"

/* For 19 times in 20. */
static const double standard_errors = 1.96;

typedef struct {
    set_trial *trial;
    const trial_plan *plan;
} counting;

bool trial_plan_init(trial_plan *self, const tilesift_game_trial *given, monitor *watcher,
                     tilesift_error *error) {
    static const char *const usual_players[] = {"A", "B"};
    tilesift_game_trial own = given != NULL ? *given : (tilesift_game_trial){0};
    *self = (trial_plan){own.players != NULL ? own.players : usual_players,
                         own.players != NULL ? own.player_count : COUNT_OF(usual_players),
                         own.games > 0 ? own.games : USUAL_TRIAL_GAMES, own.seed, watcher};
    return own.players != NULL || own.player_count == 0 ||
           error_argument(error, "the players have no names; give them, or leave their count 0");
}

static void add_figure(game_figure *self, double figure) {
    self->sum += figure;
    self->sum_of_squares += figure * figure;
}

static double first_player_share(const game_state *state) {
    int64_t best_other = INT64_MIN;
    for (size_t i = 1; i < state->player_count; i++)
        best_other = MAX(best_other, state->players[i].score);
    return state->players->score > best_other ? 1 : state->players->score == best_other ? 0.5 : 0;
}

/* Each draw of a tile ends when it is laid or exchanged, or with the game. */
static bool count_game(void *context, const played_game *game, tilesift_error *error) {
    (void)error;
    const counting *self = context;
    const game_state *state = &game->state;
    tile_figures *tiles = self->trial->tiles;
    double totals[FIGURE_FIRST_WINS] = {0};
    for (size_t i = 0; i < BUFFER_COUNT(turn_record, &state->history); i++) {
        const turn_record *turn = &BUFFER_ITEMS(turn_record, &state->history)[i];
        totals[FIGURE_BINGOS] +=
            turn->move.kind == MOVE_PLACE && move_count_new(&turn->move) == state->rules->rack_size;
        totals[FIGURE_EXCHANGES] += turn->move.kind == MOVE_EXCHANGE;
        for (size_t place = 0; place < turn->rack.size; place++)
            tiles[turn->rack.pieces[place] % PIECE_BLANK].turns_held++;
        for (const piece *gone = turn->move.pieces; gone < turn->move.pieces + turn->move.length; gone++)
            tiles[piece_on_rack(*gone) % PIECE_BLANK].draws += *gone != PIECE_NONE;
    }
    for (const player *each = state->players; each < state->players + state->player_count; each++) {
        totals[FIGURE_SCORE] += (double)each->score;
        for (size_t place = 0; place < each->rack.size; place++) {
            tiles[each->rack.pieces[place] % PIECE_BLANK].draws++;
            tiles[each->rack.pieces[place] % PIECE_BLANK].left_over++;
        }
    }
    for (size_t kind = 0; kind < COUNT_OF(totals); kind++)
        add_figure(&self->trial->figures[kind], totals[kind] / (double)state->player_count);
    add_figure(&self->trial->figures[FIGURE_FIRST_WINS], first_player_share(state));
    monitor_progress(self->plan->monitor, game->number, self->plan->games);
    return true;
}

bool set_trial_run(set_trial *self, game_rules *rules, const trial_plan *plan, tilesift_error *error) {
    self->set = rules->alphabet.set;
    self->games = plan->games;
    if (!game_check_players(rules, plan->players, plan->player_count, error) ||
        !strategy_adopt(rules, STRATEGY_LEARNED, plan->monitor, error) ||
        !lexicon_need_alphagrams(&rules->lexicon, error))
        return false;
    find_tile_values(&rules->leaves.model, self->values);
    tournament games = {.rules = rules,
                        .names = plan->players,
                        .player_count = plan->player_count,
                        .seed = plan->seed,
                        .games = plan->games,
                        .monitor = plan->monitor,
                        .context = &(counting){self, plan},
                        .finish = count_game};
    return tournament_play(&games, NULL, error);
}

double set_trial_margin(const set_trial *self, figure_kind kind) {
    const game_figure *figure = &self->figures[kind];
    double games = (double)self->games;
    double variance = (figure->sum_of_squares - figure->sum * figure->sum / games) / (games - 1);
    return standard_errors * sqrt(fmax(variance, 0) / games);
}

double set_trial_imbalance(const set_trial *self) {
    return root_mean_square(&self->set, self->values);
}

double set_trial_turns_held(const set_trial *self, size_t kind) {
    return (double)self->tiles[kind].turns_held / (double)MAX(self->tiles[kind].draws, 1);
}

double set_trial_left_over(const set_trial *self, size_t kind) {
    return (double)self->tiles[kind].left_over / ((double)self->games * kind_copies(&self->set, kind));
}

size_t list_kinds_in_bag(const tile_set *set, tile_kind kinds[MAX_TILE_KINDS]) {
    size_t count = 0;
    for (size_t place = 1; place <= set->size + 1; place++) {
        kinds[count] = (tile_kind)(place % (set->size + 1));
        count += kind_copies(set, kinds[count]) > 0;
    }
    return count;
}

void find_tile_values(const leave_model *model, double values[MAX_TILE_KINDS]) {
    for (size_t kind = 0; kind < model->kinds; kind++)
        values[kind] = leave_model_find(model, &(tile_kind){(tile_kind)kind}, 1) / (double)PER_POINT;
}

double root_mean_square(const tile_set *set, const double values[MAX_TILE_KINDS]) {
    double sum = 0;
    size_t count = 0;
    for (size_t kind = 1; kind <= set->size; kind++) {
        sum += kind_copies(set, kind) * (values[kind] * values[kind]);
        count += kind_copies(set, kind);
    }
    return sqrt(sum / (double)MAX(count, 1));
}

/* The letters' errors partly cancel in the root mean square, but they also add their own square to it. */
static double imbalance_margin(const tile_set *set, const double *values, const double *errors,
                               size_t letters) {
    double imbalance = root_mean_square(set, values);
    double noise = root_mean_square(set, errors);
    double bias = imbalance - sqrt(fmax(imbalance * imbalance - noise * noise, 0));
    return standard_errors * noise / sqrt((double)MAX(letters, 1)) + bias;
}

/* Learning again from other games shows how much of a value is chance. */
bool find_learning_margins(game_rules *rules, const double values[MAX_TILE_KINDS], const monitor *watcher,
                           learning_margins *found, tilesift_error *error) {
    const tile_set *set = &rules->alphabet.set;
    leave_model other = {0};
    if (!learn_leaves_or_recall(rules, (learning_plan){.seed = TILESIFT_GAME_LEARNING_SEED + 1}, watcher,
                                &other, error))
        return false;
    double errors[MAX_TILE_KINDS] = {0};
    find_tile_values(&other, errors);
    leave_model_free(&other);
    tile_kind kinds[MAX_TILE_KINDS];
    size_t count = list_kinds_in_bag(set, kinds);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        /* A difference has twice the variance. */
        errors[kinds[i]] = (errors[kinds[i]] - values[kinds[i]]) / sqrt(2);
        sum += pow(errors[kinds[i]], 2);
    }
    *found = (learning_margins){standard_errors * sqrt(sum / (double)count),
                                imbalance_margin(set, values, errors, count - (set->blanks > 0))};
    return true;
}

void append_decimal(buffer *out, double number) {
    /* Only an absurd board comes near the end of the range. */
    double whole = floor(fmin(fmax(number, -0x1p62), 0x1p62));
    equity_append(
        out, equity_of((int64_t)whole, (leave_value)lround(fmin(fmax(number - whole, 0), 1) * PER_POINT)));
}
