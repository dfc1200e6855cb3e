#include "game/model/rules.h"

#include <stdlib.h>

#include "core/base/names.h"
#include "core/base/number.h"
#include "game/model/leaves.h"
#include "game/model/notation.h"
#include "io/files/output_file.h"
#include "reader/archives/affix_files.h"

const char *const game_ending_names[] = {"transfer", "double", NULL};
const char *const game_strategy_names[] = {"score", "learned", "leaves", NULL};

bool game_rules_finish(game_rules *self, const tilesift_game_rules *figures, list_options lexicon_options,
                       tilesift_error *error) {
    int ending = 0;
    if (!number_check(figures->rack_size, 1, MAX_RACK_SIZE, "--rack-size", error) ||
        !number_check(figures->bonus, -1, MAX_BONUS, "--bonus", error) ||
        !names_choose_option(game_ending_names, figures->ending, "ending", &ending, error))
        return false;
    self->rack_size = (size_t)figures->rack_size;
    self->bonus = figures->bonus < 0 ? DEFAULT_BONUS : figures->bonus;
    self->ending = (game_ending)ending;
    self->lexicon_options = lexicon_options;
    self->lowercase_only = figures->lowercase_only;
    notation_prepare(&self->alphabet);
    return list_options_copy_texts(&self->lexicon_options, &self->option_texts, error) &&
           speller_init(&self->alphabet.speller, &self->alphabet.set, true, error);
}

bool game_rules_build_lexicon(game_rules *self, entry_source source, const monitor *watcher,
                              tilesift_error *error) {
    lexicon_free(&self->lexicon);
    return lexicon_build(&self->lexicon, source, &self->alphabet.speller,
                         MAX(self->layout.width, self->layout.height), watcher, error);
}

typedef struct {
    game_rules *rules;
    const char *path;
    const monitor *watcher;
} lexicon_file;

static bool visit_file(void *context, entry_visitor visitor, tilesift_error *error) {
    const lexicon_file *file = context;
    game_rules *self = file->rules;
    list_settings settings;
    if (!list_settings_init(&settings, &self->lexicon_options, true, error))
        return false;
    settings.speller = &self->alphabet.speller;
    settings.settled = BUFFER_ITEMS(reading, &self->readings);
    settings.settled_count = BUFFER_COUNT(reading, &self->readings);
    visitor.readings = settings.settled_count == 0 ? &self->readings : NULL;
    return list_each_entry(file->path, &settings, file->watcher, visitor, error) &&
           buffer_check(&self->readings, error);
}

bool game_rules_load_lexicon(game_rules *self, const char *path, const monitor *watcher,
                             tilesift_error *error) {
    return game_rules_build_lexicon(
        self, (entry_source){visit_file, &(lexicon_file){self, path, watcher}, path, self->lowercase_only},
        watcher, error);
}

bool game_rules_new(const tilesift_game_rules *given, bool needs_lexicon, const char *output,
                    const monitor *watcher, game_rules **rules, tilesift_error *error) {
    tilesift_game_rules options = game_rules_or_defaults(given);
    game_rules *self = *rules = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    list_options twins = LIST_OPTIONS_OF(&options, list_);
    return (options.lexicon != NULL || !needs_lexicon ||
            error_argument(error, "a lexicon is needed; name a word list with --lexicon")) &&
           (options.lexicon != NULL || list_options_refuse_unused(&twins, "--lexicon", error)) &&
           (options.lexicon != NULL || !options.lowercase_only ||
            error_argument(error, "--lowercase-only has no lexicon to narrow; name one with --lexicon")) &&
           output_check_not_list(output, options.lexicon, options.list_affixes, error) &&
           output_check_not_input(output, options.leaves, error) &&
           output_check_not_input(output, options.board, error) &&
           output_check_not_input(output, tile_set_file(options.tiles), error) &&
           tile_set_load(&self->alphabet.set, options.tiles, error) &&
           board_load(&self->layout, options.board, error) &&
           game_rules_finish(self, &options, twins, error) &&
           (options.leaves == NULL || leaves_load(self, options.leaves, error)) &&
           (options.lexicon == NULL || game_rules_load_lexicon(self, options.lexicon, watcher, error));
}

void game_rules_drop_leaves(game_rules *self) {
    leave_model_free(&self->leaves.model);
    leave_table_free(&self->leaves.table);
    self->strategy = STRATEGY_SCORE;
}

void game_rules_free(game_rules *self) {
    if (self == NULL)
        return;
    speller_free(&self->alphabet.speller);
    lexicon_free(&self->lexicon);
    game_rules_drop_leaves(self);
    arena_free(&self->option_texts);
    buffer_free(&self->readings);
    free(self);
}
