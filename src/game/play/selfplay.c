/* Self-play as CSV, with a strategy for each player. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/parallel/threads.h"
#include "game/learning/model_cache.h"
#include "game/learning/strategy.h"
#include "game/learning/tournament.h"

static void append_results(void *context, const played_game *game, buffer *out) {
    (void)context;
    const game_state *state = &game->state;
    for (size_t index = 0; index < state->player_count; index++) {
        size_t moves = 0;
        size_t bingos = 0;
        for (size_t i = index; i < BUFFER_COUNT(turn_record, &state->history);
             i += state->player_count, moves++) {
            const move *played = &BUFFER_ITEMS(turn_record, &state->history)[i].move;
            bingos += played->kind == MOVE_PLACE && move_count_new(played) == state->rules->rack_size;
        }
        buffer_printf(out, "%" PRIu64 ",", game->number);
        escape_csv(out, text_of(state->players[index].name), CSV_STANDARD);
        buffer_printf(out, ",%" PRId64 ",%zu,%zu\n", state->players[index].score, moves, bingos);
    }
}

static bool report_game(void *context, const played_game *game, tilesift_error *error) {
    (void)error;
    const tournament *plan = context;
    monitor_progress(plan->monitor, game->number, plan->games);
    return true;
}

/* Zeroed, it can be freed. */
typedef struct {
    game_rules *rules;
    leave_values learned;
    game_strategy *strategies; /* these two are by player */
    const leave_values **leaves;
    sink *out;
} selfplay;

static bool choose_strategies(selfplay *self, const tilesift_game_rules *options, size_t count,
                              tilesift_error *error) {
    self->strategies = calloc(count, sizeof *self->strategies);
    self->leaves = (const leave_values **)calloc(count, sizeof *self->leaves);
    return ((self->strategies != NULL && self->leaves != NULL) || error_memory(error)) &&
           strategies_parse(options->strategy, options->leaves, STRATEGY_SCORE, self->strategies, count,
                            error);
}

static bool hand_out_leaves(selfplay *self, size_t count, const monitor *watcher, tilesift_error *error) {
    bool learns = false;
    for (size_t i = 0; i < count; i++) {
        learns |= self->strategies[i] == STRATEGY_LEARNED;
        self->leaves[i] = self->strategies[i] == STRATEGY_LEARNED  ? &self->learned
                          : self->strategies[i] == STRATEGY_LEAVES ? &self->rules->leaves
                                                                   : NULL;
    }
    return !learns ||
           learn_leaves_or_recall(self->rules, STANDARD_LEARNING, watcher, &self->learned.model, error);
}

static bool play_all(selfplay *self, tournament *plan, const char *output, tilesift_error *error) {
    unsigned threads = threads_choose(plan->monitor->options.threads);
    buffer header = {0};
    buffer_append_string(&header, "game,player,score,moves,bingos\n");
    plan->rules = self->rules;
    plan->leaves = self->leaves;
    plan->context = plan;
    bool done = sink_open(&(sink_plan){output, OUTPUT_REPLACE, threads, plan->monitor}, &self->out, error) &&
                hand_out_leaves(self, plan->player_count, plan->monitor, error) &&
                sink_write(self->out, &header, error) && tournament_play(plan, self->out, error) &&
                sink_commit(self->out, error);
    buffer_free(&header);
    return done;
}

tilesift_status tilesift_game_selfplay(const tilesift_game_rules *rules, const char *const *players,
                                       size_t count, uint64_t games, uint64_t seed, const char *output,
                                       const tilesift_run_options *run, tilesift_error *error) {
    tilesift_game_rules options = game_rules_or_defaults(rules);
    selfplay self = {0};
    monitor watcher = {0};
    tournament plan = {.names = players,
                       .player_count = count,
                       .seed = seed,
                       .games = games,
                       .monitor = &watcher,
                       .append_rows = append_results,
                       .finish = report_game};
    bool done = monitor_init(&watcher, run, error) &&
                game_rules_new(&options, true, output, &watcher, &self.rules, error) &&
                game_check_players(self.rules, players, count, error) &&
                choose_strategies(&self, &options, count, error) &&
                lexicon_need_alphagrams(&self.rules->lexicon, error) && play_all(&self, &plan, output, error);
    sink_close(self.out);
    leave_model_free(&self.learned.model);
    free(self.strategies);
    free((void *)self.leaves);
    game_rules_free(self.rules);
    return error_status(done, error);
}
