#include "game/play/game.h"

#include <stdlib.h>
#include <unistd.h>

#include "game/learning/strategy.h"
#include "game/migration/old_lexicon.h"
#include "game/model/leaves.h"
#include "game/model/notation.h"
#include "game/model/placement.h"
#include "game/play/saved_readings.h"
#include "io/files/input_file.h"
#include "io/files/output_file.h"
#include "reader/archives/affix_files.h"

bool game_seat_players(tilesift_game *self, const char *const *names, size_t count, tilesift_error *error) {
    if (!game_check_players(self->rules, names, count, error))
        return false;
    self->names = calloc(count, sizeof *self->names);
    for (; self->names != NULL && self->name_count < count; self->name_count++) {
        self->names[self->name_count] = strdup(names[self->name_count]);
        if (self->names[self->name_count] == NULL)
            break;
    }
    return (self->name_count == count || error_memory(error)) &&
           game_deal(&self->state, self->rules, (const char *const *)self->names, count, self->seed, error);
}

tilesift_status game_keep_if(bool made, tilesift_game **game, const tilesift_error *error) {
    if (!made) {
        tilesift_game_free(*game);
        *game = NULL;
    }
    return error_status(made, error);
}

/* The game may be opened from another folder, and at a later time. */
/* As realpath, but a dictionary that is a link stays beside its affixes. */
static char *absolute_path_of(const char *path) {
    buffer name = {0};
    if (affix_path_beside(path, &name) == NULL) {
        buffer_free(&name);
        return realpath(path, NULL);
    }
    const char *slash = strrchr(path, '/');
    const char *last = slash != NULL ? slash + 1 : path;
    name.size = 0;
    buffer_printf(&name, "%.*s.", (int)(last - path), path);
    char *folder = realpath(buffer_string(&name), NULL);
    name.size = 0;
    buffer_printf(&name, "%s/%s", folder != NULL ? folder : "", last);
    char *absolute = folder != NULL && !name.failed ? strdup(buffer_string(&name)) : NULL;
    free(folder);
    buffer_free(&name);
    return absolute;
}

static bool remember_lexicon(tilesift_game *self, const char *path, tilesift_error *error) {
    uint64_t size = 0;
    if (path_is_standard(path) || !input_check(path, &size, error) || size == 0)
        return error_argument(error, "%s: a game must be able to read its lexicon again; name a file",
                              input_name(path));
    char *absolute = absolute_path_of(path);
    if (absolute == NULL)
        return error_system(error, path, "find");
    free(self->lexicon_path);
    self->lexicon_path = absolute;
    return text_is_utf8(text_of(absolute)) ||
           error_argument(error, "%s: the lexicon's path is not UTF-8; rename it", absolute);
}

/* The game may be opened from another folder. */
static bool remember_affixes(game_rules *rules, tilesift_error *error) {
    list_options *options = &rules->lexicon_options;
    if (options->affixes == NULL)
        return true;
    char *absolute = realpath(options->affixes, NULL);
    if (absolute == NULL)
        return error_system(error, options->affixes, "find");
    options->affixes = arena_copy(&rules->option_texts, (text){absolute, strlen(absolute) + 1});
    free(absolute);
    return options->affixes != NULL || error_memory(error);
}

static bool check_storable(const game_rules *rules, tilesift_error *error) {
    return (list_options_are_utf8(&rules->lexicon_options) && readings_are_utf8(&rules->readings)) ||
           error_argument(
               error, "a --list- option or the lexicon's heading is not UTF-8, so a game cannot store it; "
                      "give a field or sheet by its number");
}

tilesift_status tilesift_game_new(const tilesift_game_rules *rules, const char *const *players, size_t count,
                                  uint64_t seed, const tilesift_run_options *run, tilesift_game **game,
                                  tilesift_error *error) {
    tilesift_game *self = *game = calloc(1, sizeof *self);
    if (self == NULL)
        return error_status(error_memory(error), error);
    monitor watcher;
    self->seed = seed;
    bool made = monitor_init(&watcher, run, error) &&
                strategy_load_rules(rules, STRATEGY_SCORE, NULL, &watcher, &self->rules, error) &&
                remember_lexicon(self, rules->lexicon, error) && remember_affixes(self->rules, error) &&
                check_storable(self->rules, error) && game_seat_players(self, players, count, error);
    self->lexicon_checksum = made ? self->rules->lexicon.checksum : 0;
    self->has_strategy = made && (rules->strategy != NULL || rules->leaves != NULL);
    return game_keep_if(made, game, error);
}

void tilesift_game_free(tilesift_game *game) {
    if (game == NULL)
        return;
    move_generator_free(&game->generator);
    game_state_free(&game->state);
    game_rules_free(game->rules);
    for (size_t i = 0; i < game->name_count; i++)
        free(game->names[i]);
    free((void *)game->names);
    free(game->lexicon_path);
    free(game->nearby_lexicon_path);
    free(game->loaded_from);
    free(game);
}

static bool has_own_words(const tilesift_game *self) {
    return game_rules_have_lexicon(self->rules) && self->rules->lexicon.checksum == self->lexicon_checksum;
}

/* Reads the list as a new game would. The readings stay as they were unless that gives the game's words. */
static bool try_new_readings(tilesift_game *self, const char *path, const monitor *watcher,
                             tilesift_error *error) {
    buffer *readings = &self->rules->readings;
    buffer earlier = {0};
    buffer_swap(&earlier, readings);
    bool loaded = game_rules_load_lexicon(self->rules, path, watcher, error);
    if (!has_own_words(self) || !readings_are_utf8(readings))
        buffer_swap(&earlier, readings);
    buffer_free(&earlier);
    return loaded;
}

static bool is_fault_of_content(const tilesift_error *error) {
    return error->status == TILESIFT_BAD_INPUT || error->status == TILESIFT_BAD_ARGUMENT;
}

static bool load_own_lexicon(tilesift_game *self, const char *path, const monitor *watcher,
                             tilesift_error *error) {
    bool is_settled = self->rules->readings.size > 0;
    bool loaded = is_settled && game_rules_load_lexicon(self->rules, path, watcher, error);
    /* A copy may have the same words in another layout. */
    if (!is_settled || (!has_own_words(self) && strcmp(path, self->lexicon_path) != 0))
        loaded = try_new_readings(self, path, watcher, error);
    if (!loaded && !is_fault_of_content(error))
        return false;
    if (!is_settled && !has_own_words(self) &&
        !old_lexicon_find(self->rules, path, self->lexicon_checksum, watcher, error))
        return false;
    return has_own_words(self) ||
           error_input(
               error, path, 0,
               "the lexicon has changed since the game began, as its checksum differs; restore it, or "
               "name a copy with --lexicon");
}

tilesift_status tilesift_game_open_lexicon(tilesift_game *game, const char *path,
                                           const tilesift_run_options *run, tilesift_error *error) {
    monitor watcher;
    bool missing = path == NULL && access(game->lexicon_path, F_OK) != 0;
    if (missing && (game->nearby_lexicon_path == NULL || access(game->nearby_lexicon_path, F_OK) != 0))
        return error_status(error_set(error, TILESIFT_SYSTEM_ERROR,
                                      "%s: the game's lexicon is missing; put it back, or give its new "
                                      "place with --lexicon",
                                      game->lexicon_path),
                            error);
    path = path ? path : missing ? game->nearby_lexicon_path : game->lexicon_path;
    bool opened = monitor_init(&watcher, run, error) && load_own_lexicon(game, path, &watcher, error) &&
                  remember_lexicon(game, path, error);
    if (!opened)
        lexicon_free(&game->rules->lexicon);
    return error_status(opened, error);
}

tilesift_status tilesift_game_open_leaves(tilesift_game *game, const char *path, tilesift_error *error) {
    game->has_strategy = leaves_load(game->rules, path, error);
    return error_status(game->has_strategy, error);
}

tilesift_status tilesift_game_set_strategy(tilesift_game *game, const char *strategy, const char *leaves,
                                           const tilesift_run_options *run, tilesift_error *error) {
    game_strategy chosen = STRATEGY_LEARNED;
    monitor watcher;
    if (!monitor_init(&watcher, run, error) || !strategies_parse(strategy, leaves, chosen, &chosen, 1, error))
        return error->status;
    if (chosen == STRATEGY_LEAVES)
        return tilesift_game_open_leaves(game, leaves, error);
    game->has_strategy = (chosen == STRATEGY_SCORE || game_need_lexicon(game, error)) &&
                         strategy_adopt(game->rules, chosen, &watcher, error);
    return error_status(game->has_strategy, error);
}

tilesift_status tilesift_game_resume(tilesift_game *game, const char *lexicon, const char *leaves,
                                     const tilesift_run_options *run, tilesift_error *error) {
    tilesift_run_options quiet = run ? *run : (tilesift_run_options)TILESIFT_RUN_OPTIONS_INIT;
    quiet.notice = NULL;
    tilesift_status status = tilesift_game_open_lexicon(game, lexicon, &quiet, error);
    return status == TILESIFT_OK && leaves != NULL ? tilesift_game_open_leaves(game, leaves, error) : status;
}

bool game_need_lexicon(tilesift_game *self, tilesift_error *error) {
    return game_rules_have_lexicon(self->rules) ||
           tilesift_game_open_lexicon(self, NULL, NULL, error) == TILESIFT_OK;
}

bool game_need_strategy(tilesift_game *self, tilesift_error *error) {
    return game_need_lexicon(self, error) &&
           (self->has_strategy || strategy_adopt(self->rules, STRATEGY_LEARNED, &(monitor){0}, error));
}

bool game_check_output(const tilesift_game *self, const char *output, tilesift_error *error) {
    return output_check_not_input(output, self->loaded_from, error) &&
           output_check_not_list(output, self->lexicon_path, self->rules->lexicon_options.affixes, error);
}

static bool choose_move(tilesift_game *self, text typed, move *chosen, tilesift_error *error) {
    const game_state *state = &self->state;
    bool any_case = false;
    *chosen = (move){.kind = MOVE_PASS};
    if (text_equals_ignore_case(text_trim(typed), "best"))
        return game_check_move(state, chosen, false, error) && game_need_strategy(self, error) &&
               game_find_best_move(self, chosen, error);
    if (!move_parse(&self->rules->alphabet, typed, chosen, &any_case, error)) {
        error->status = error->status == TILESIFT_BAD_INPUT ? TILESIFT_BAD_ARGUMENT : error->status;
        return false;
    }
    return game_check_move(state, chosen, any_case, error) &&
           (chosen->kind != MOVE_PLACE || placement_check_words(self->rules, &state->board, chosen, error));
}

tilesift_status tilesift_game_play(tilesift_game *game, const char *typed, tilesift_error *error) {
    move chosen;
    return error_status(game_need_lexicon(game, error) &&
                            choose_move(game, text_without_line_end(text_of(typed)), &chosen, error) &&
                            game_apply(&game->state, chosen, error),
                        error);
}

/* Dealing again and replaying also puts the bag back as it was. */
bool game_go_back(tilesift_game *self, size_t count, tilesift_error *error) {
    game_state earlier = {0};
    bool replayed = game_deal(&earlier, self->rules, (const char *const *)self->names, self->name_count,
                              self->seed, error);
    for (size_t i = 0; replayed && i < count; i++)
        replayed = game_apply(&earlier, BUFFER_ITEMS(turn_record, &self->state.history)[i].move, error);
    game_state_free(replayed ? &self->state : &earlier);
    if (replayed)
        self->state = earlier;
    return replayed;
}

tilesift_status tilesift_game_undo(tilesift_game *game, tilesift_error *error) {
    size_t count = tilesift_game_move_count(game);
    return error_status(count > 0 ? game_go_back(game, count - 1, error)
                                  : error_set(error, TILESIFT_NEGATIVE, "there is no move to take back"),
                        error);
}

size_t tilesift_game_player_count(const tilesift_game *game) {
    return game->state.player_count;
}

const char *tilesift_game_player_name(const tilesift_game *game, size_t index) {
    return index < game->name_count ? game->names[index] : NULL;
}

int64_t tilesift_game_player_score(const tilesift_game *game, size_t index) {
    return index < game->name_count ? game->state.players[index].score : 0;
}

size_t tilesift_game_turn(const tilesift_game *game) {
    return game->state.turn;
}

bool tilesift_game_is_over(const tilesift_game *game) {
    return game->state.over;
}

size_t tilesift_game_move_count(const tilesift_game *game) {
    return BUFFER_COUNT(turn_record, &game->state.history);
}
