#include "game/model/rules.h"

#include <stdlib.h>

#include "core/base/names.h"
#include "core/base/number.h"
#include "game/model/leaves.h"
#include "io/files/output_file.h"
#include "reader/choice/settings.h"

const char *const game_ending_names[] = {"transfer", "double", NULL};

bool game_rules_finish(game_rules *self, const tilesift_game_rules *figures, tilesift_error *error) {
    int ending = 0;
    if (!number_check(figures->rack_size, 1, MAX_RACK_SIZE, "--rack-size", error) ||
        !number_check(figures->bonus, -1, MAX_BONUS, "--bonus", error) ||
        !names_choose_option(game_ending_names, figures->ending, "ending", &ending, error))
        return false;
    self->rack_size = (size_t)figures->rack_size;
    self->bonus = figures->bonus < 0 ? DEFAULT_BONUS : figures->bonus;
    self->ending = (game_ending)ending;
    const char *typed[LIST_OPTION_COUNT] = {figures->list_format, figures->list_field,
                                            figures->list_encoding};
    for (size_t i = 0; i < LIST_OPTION_COUNT; i++)
        if (typed[i] != NULL && (self->list_options[i] = strdup(typed[i])) == NULL)
            return error_memory(error);
    return speller_init(&self->alphabet.speller, &self->alphabet.set, true, error);
}

bool game_rules_load_lexicon(game_rules *self, const char *path, bool as_first_release,
                             const monitor *watcher, tilesift_error *error) {
    lexicon_free(&self->lexicon);
    (void)as_first_release;
    list_settings settings;
    list_options typed = {.format = self->list_options[LIST_FORMAT],
                          .field = self->list_options[LIST_FIELD],
                          .encoding = self->list_options[LIST_ENCODING],
                          .skip = -1,
                          .skip_last = -1};
    bool is_valid = list_settings_init(&settings, &typed, true, error);
    settings.speller = &self->alphabet.speller;
    return is_valid && lexicon_load(&self->lexicon, path, &self->alphabet.set, settings,
                                    MAX(self->layout.width, self->layout.height), watcher, error);
}

bool game_rules_new(const tilesift_game_rules *given, bool needs_lexicon, const char *output,
                    const monitor *watcher, game_rules **rules, tilesift_error *error) {
    tilesift_game_rules options = game_rules_or_defaults(given);
    game_rules *self = *rules = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    return (options.lexicon != NULL || !needs_lexicon ||
            error_argument(error, "a lexicon is needed; name a word list with --lexicon")) &&
           output_check_not_input(output, options.lexicon, error) &&
           output_check_not_input(output, options.leaves, error) &&
           output_check_not_input(output, options.board, error) &&
           output_check_not_input(output, tile_set_file(options.tiles), error) &&
           tile_set_load(&self->alphabet.set, options.tiles, error) &&
           board_load(&self->layout, options.board, error) && game_rules_finish(self, &options, error) &&
           (options.leaves == NULL || leaves_load(self, options.leaves, error)) &&
           (options.lexicon == NULL || game_rules_load_lexicon(self, options.lexicon, false, watcher, error));
}

void game_rules_free(game_rules *self) {
    if (self == NULL)
        return;
    speller_free(&self->alphabet.speller);
    lexicon_free(&self->lexicon);
    text_set_free(&self->leaves.values);
    for (size_t i = 0; i < LIST_OPTION_COUNT; i++)
        free(self->list_options[i]);
    free(self);
}
