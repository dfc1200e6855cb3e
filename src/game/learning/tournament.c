#include "game/learning/tournament.h"

#include <stdlib.h>

#include "core/base/hash.h"
#include "core/parallel/threads.h"
#include "io/codecs/jobs.h"

typedef struct {
    const tournament *plan;
    move_generator *generators; /* by worker */
    uint64_t dealt;
    uint64_t effort;
    atomic_bool is_spent; /* games that are under way then count for nothing */
} tournament_run;

static bool number_game(void *context, void *job, bool *last, tilesift_error *error) {
    (void)error;
    tournament_run *self = context;
    ((played_game *)job)->number = ++self->dealt;
    *last = self->dealt >= self->plan->games || atomic_load(&self->is_spent);
    return true;
}

static bool play_game(void *context, void *job, unsigned worker, buffer *out, tilesift_error *error) {
    tournament_run *self = context;
    const tournament *plan = self->plan;
    played_game *game = job;
    game_state *state = &game->state;
    move_generator *generator = &self->generators[worker];
    /* Mixed, so that neighbouring seeds share no games. */
    if (!game_deal(state, plan->rules, plan->names, plan->player_count, hash_mix(plan->seed) + game->number,
                   error))
        return false;
    generator->effort = game->notes.size = 0;
    generator->keeps_ties = plan->note_turn != NULL;
    generator->max_effort = plan->max_effort;
    while (!state->over && !atomic_load(&self->is_spent)) {
        move_query query = move_query_for(state);
        ranked_move best;
        if (plan->leaves != NULL)
            query.leaves = plan->leaves[state->turn];
        if (!generate_best(generator, &query, &best, plan->monitor, error))
            return false;
        if (move_generator_is_spent(generator))
            break;
        if (plan->note_turn != NULL)
            plan->note_turn(state, &generator->found, &game->notes);
        if (!game_apply(state, best.move, error))
            return false;
    }
    game->effort = generator->effort;
    if (plan->append_rows != NULL)
        plan->append_rows(plan->context, game, out);
    return buffer_check(&game->notes, error);
}

static bool finish_game(void *context, void *job, const sink_block *written, tilesift_error *error) {
    (void)written;
    tournament_run *self = context;
    const played_game *game = job;
    if (atomic_load(&self->is_spent))
        return true;
    self->effort += game->effort;
    atomic_store(&self->is_spent, self->plan->max_effort > 0 && self->effort > self->plan->max_effort);
    return self->plan->finish == NULL || self->plan->finish(self->plan->context, game, error);
}

static void release_game(void *job) {
    game_state_free(&((played_game *)job)->state);
    buffer_free(&((played_game *)job)->notes);
}

bool tournament_play(const tournament *plan, sink *out, tilesift_error *error) {
    if (plan->games == 0)
        return true;
    unsigned threads = threads_choose(plan->monitor->options.threads);
    tournament_run self = {.plan = plan, .generators = calloc(threads, sizeof *self.generators)};
    if (self.generators == NULL)
        return error_memory(error);
    job_plan jobs = {&self,   sizeof(played_game), number_game, play_game, finish_game, release_game,
                     threads, plan->monitor,       false};
    bool done = jobs_write(&jobs, out, error);
    for (unsigned i = 0; i < threads; i++)
        move_generator_free(&self.generators[i]);
    free(self.generators);
    return done;
}
