#include "game/rules.h"

#include <stdlib.h>

#include "base/names.h"
#include "base/number.h"
#include "base/options.h"
#include "files/output_file.h"

const char *const game_ending_names[] = {"transfer", "double", NULL};

bool game_rules_finish(game_rules *self, const tilesift_game_rules *figures, tilesift_error *error) {
    int ending = 0;
    if (!number_check(figures->rack_size, 1, LARGEST_RACK, "--rack-size", error) ||
        !number_check(figures->bonus, 0, LARGEST_BONUS, "--bonus", error) ||
        !names_choose_option(game_ending_names, figures->ending, "ending", &ending, error))
        return false;
    self->rack_size = (size_t)figures->rack_size;
    self->bonus = figures->bonus;
    self->ending = (game_ending)ending;
    return speller_init(&self->alphabet.speller, &self->alphabet.set, true, error);
}

bool game_rules_load_lexicon(game_rules *self, const char *path, const monitor *watcher,
                             tilesift_error *error) {
    lexicon_free(&self->lexicon);
    return lexicon_load(&self->lexicon, path, &self->alphabet.set, &self->alphabet.speller,
                        MAX(self->layout.width, self->layout.height), watcher, error);
}

bool game_rules_new(const tilesift_game_rules *given, bool needs_lexicon, const char *output,
                    const monitor *watcher, game_rules **rules, tilesift_error *error) {
    tilesift_game_rules options = TILESIFT_GAME_RULES_INIT;
    game_rules *self = *rules = calloc(1, sizeof *self);
    if (self == NULL)
        return error_memory(error);
    return options_adopt(&options, sizeof options, given, error) &&
           (options.lexicon != NULL || !needs_lexicon ||
            error_argument(error, "a lexicon is needed; name a word list with --lexicon")) &&
           output_check_not_input(output, options.lexicon, error) &&
           output_check_not_input(output, options.board, error) &&
           output_check_not_input(output, tile_set_file(options.tiles), error) &&
           tile_set_load(&self->alphabet.set, options.tiles, error) &&
           board_load(&self->layout, options.board, error) && game_rules_finish(self, &options, error) &&
           (options.lexicon == NULL || game_rules_load_lexicon(self, options.lexicon, watcher, error));
}

void game_rules_free(game_rules *self) {
    if (self == NULL)
        return;
    speller_free(&self->alphabet.speller);
    lexicon_free(&self->lexicon);
    free(self);
}
