/* Each generation plays by the values so far. A turn with tiles in the bag shows what its rack was worth: the
 * score of the best move, plus the value of its leave. The model is then fitted to those turns. */
#include "game/learning/learn.h"

#include "core/base/hash.h"
#include "game/learning/regression.h"
#include "game/learning/tournament.h"
#include "game/learning/vowels.h"
#include "game/model/leaves.h"

/* The effort comes to about a second. It ends the default games early where moves are slow to find. */
enum { DEFAULT_GAMES = 1600, DEFAULT_EFFORT = 100000000, PLAYERS = 2, SHARES = 8 };

/* Values from fewer turns are noise, which can make a player exchange for ever. */
enum { MIN_SAMPLES = 100 };

/* Each generation's part of the games. */
static const unsigned shares[] = {1, 1, 2, 4};

typedef struct {
    const game_rules *rules;
    monitor monitor;
    leave_values values;
    bool is_vowel[MAX_TILE_KINDS];
    buffer samples; /* rack_sample */
    uint64_t games_before;
    uint64_t games;
} learner;

static bool take_samples(void *context, const played_game *game, tilesift_error *error) {
    learner *self = context;
    const buffer *history = &game->state.history;
    size_t in_bag =
        tile_set_total(&self->rules->alphabet.set) - game->state.player_count * self->rules->rack_size;
    for (size_t i = 0; i < BUFFER_COUNT(turn_record, history) && in_bag > 0; i++) {
        const turn_record *turn = &BUFFER_ITEMS(turn_record, history)[i];
        rack kept = rack_after(&turn->rack, &turn->move);
        rack_sample sample = {
            (double)turn->move.score + leaves_find(&self->values, &kept) / (double)PER_POINT, {0}};
        rack_kinds(&turn->rack, sample.kinds);
        buffer_append(&self->samples, &sample, sizeof sample);
        in_bag -= turn->move.kind == MOVE_PLACE ? MIN(in_bag, move_count_new(&turn->move)) : 0;
    }
    monitor_progress(&self->monitor, self->games_before + game->number, self->games);
    return buffer_check(&self->samples, error);
}

static bool has_too_few_samples(const learner *self, bool is_bounded) {
    return is_bounded && BUFFER_COUNT(rack_sample, &self->samples) < MIN_SAMPLES;
}

static bool run_generations(learner *self, tournament games, bool is_bounded, tilesift_error *error) {
    const game_rules *rules = self->rules;
    for (size_t generation = 0, shared = 0; generation < COUNT_OF(shares); generation++) {
        shared += shares[generation];
        games.games = self->games * shared / SHARES - self->games_before;
        games.seed = hash_mix(games.seed) + 1;
        games.max_effort = is_bounded ? (uint64_t)DEFAULT_EFFORT / SHARES * shares[generation] : 0;
        /* The first generations played too poorly to learn from twice. */
        if (generation + 1 < COUNT_OF(shares) && !has_too_few_samples(self, is_bounded))
            self->samples.size = 0;
        if (!tournament_play(&games, NULL, error))
            return false;
        if (!has_too_few_samples(self, is_bounded) &&
            !regression_fit(&self->values.model, BUFFER_ITEMS(rack_sample, &self->samples),
                            BUFFER_COUNT(rack_sample, &self->samples), rules->rack_size, self->is_vowel,
                            &self->monitor, error))
            return false;
        leave_model_update(&self->values.model, &rules->alphabet.set, rules->rack_size);
        self->games_before += games.games;
    }
    monitor_progress(&self->monitor, self->games, self->games);
    return true;
}

bool learn_leaves(game_rules *rules, learning_plan plan, const monitor *watcher, leave_model *model,
                  tilesift_error *error) {
    /* Nothing can be learned unless the deal leaves a tile in the bag, and a rack has room for a leave. */
    size_t total = tile_set_total(&rules->alphabet.set);
    size_t max_players = rules->rack_size > 1 && total > 0 ? (total - 1) / rules->rack_size : 0;
    size_t players = MIN(PLAYERS, max_players);
    learner self = {.rules = rules, .games = plan.games > 0 ? plan.games : DEFAULT_GAMES};
    tournament games = {.rules = rules,
                        .names = (const char *const[PLAYERS]){"A", "B"},
                        .leaves = (const leave_values *const[PLAYERS]){&self.values, &self.values},
                        .player_count = players,
                        .seed = plan.seed,
                        .monitor = &self.monitor,
                        .context = &self,
                        .finish = take_samples};
    bool done = monitor_init(&self.monitor, &watcher->options, error) &&
                leave_model_init(&self.values.model, &rules->alphabet.set, error) &&
                (players == 0 || (lexicon_need_alphagrams(&rules->lexicon, error) &&
                                  vowels_find(rules, self.is_vowel, error) &&
                                  run_generations(&self, games, plan.games == 0, error)));
    buffer_free(&self.samples);
    if (done)
        *model = self.values.model;
    else
        leave_model_free(&self.values.model);
    return done;
}
