/* Whole games between players who always make the best move, one game a job. */
#include <inttypes.h>
#include <stdlib.h>

#include "core/base/escape.h"
#include "core/base/hash.h"
#include "core/parallel/threads.h"
#include "game/play/game.h"
#include "io/codecs/jobs.h"

typedef struct {
    game_state state;
    move_generator generator;
} table_of_players;

typedef struct {
    monitor monitor;
    game_rules *rules;
    const char *const *names;
    size_t name_count;
    uint64_t seed;
    uint64_t games;
    uint64_t dealt;
    table_of_players *tables; /* by worker */
} tournament;

static bool number_game(void *context, void *job, bool *last, tilesift_error *error) {
    (void)error;
    tournament *self = context;
    *(uint64_t *)job = ++self->dealt;
    *last = self->dealt >= self->games;
    return true;
}

static void append_results(const game_state *state, uint64_t number, buffer *out) {
    for (size_t index = 0; index < state->player_count; index++) {
        size_t moves = 0;
        size_t bingos = 0;
        for (size_t i = index; i < BUFFER_COUNT(turn_record, &state->history);
             i += state->player_count, moves++) {
            const move *played = &BUFFER_ITEMS(turn_record, &state->history)[i].move;
            bingos += played->kind == MOVE_PLACE && move_count_new(played) == state->rules->rack_size;
        }
        buffer_printf(out, "%" PRIu64 ",", number);
        escape_csv(out, text_of(state->players[index].name), CSV_STANDARD);
        buffer_printf(out, ",%" PRId64 ",%zu,%zu\n", state->players[index].score, moves, bingos);
    }
}

static bool play_game(void *context, void *job, unsigned worker, buffer *out, tilesift_error *error) {
    const tournament *self = context;
    uint64_t number = *(const uint64_t *)job;
    table_of_players *own = &self->tables[worker];
    game_state *state = &own->state;
    if (number > self->games)
        return true;
    /* Mixed, so that neighbouring seeds share no games. */
    if (!game_deal(state, self->rules, self->names, self->name_count, hash_mix(self->seed) + number, error))
        return false;
    for (ranked_move best; !state->over;) {
        move_query query = move_query_for(state);
        if (!generate_best(&own->generator, &query, &best, &self->monitor, error) ||
            !game_apply(state, best.move, error))
            return false;
    }
    append_results(state, number, out);
    return true;
}

static bool report_game(void *context, void *job, const sink_block *written, tilesift_error *error) {
    (void)written;
    (void)error;
    const tournament *self = context;
    monitor_progress(&self->monitor, *(const uint64_t *)job, self->games);
    return true;
}

static bool play_all(tournament *self, const char *output, tilesift_error *error) {
    unsigned threads = threads_choose(self->monitor.options.threads);
    self->tables = calloc(threads, sizeof *self->tables);
    if (self->tables == NULL)
        return error_memory(error);
    job_plan plan = {self, sizeof(uint64_t), number_game,    play_game, report_game,
                     NULL, threads,          &self->monitor, false};
    bool done = jobs_write_file(&plan, output, "game,player,score,moves,bingos\n", error);
    for (unsigned i = 0; i < threads; i++) {
        game_state_free(&self->tables[i].state);
        move_generator_free(&self->tables[i].generator);
    }
    free(self->tables);
    return done;
}

tilesift_status tilesift_game_selfplay(const tilesift_game_rules *rules, const char *const *players,
                                       size_t count, uint64_t games, uint64_t seed, const char *output,
                                       const tilesift_run_options *run, tilesift_error *error) {
    tournament self = {.names = players, .name_count = count, .seed = seed, .games = games};
    bool done = monitor_init(&self.monitor, run, error) &&
                game_rules_new(rules, true, output, &self.monitor, &self.rules, error) &&
                game_check_players(self.rules, players, count, error) &&
                alphagram_table_build(&self.rules->lexicon.alphagrams, &self.rules->lexicon.graph, error) &&
                play_all(&self, output, error);
    game_rules_free(self.rules);
    return error_status(done, error);
}
