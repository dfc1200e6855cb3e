#include "engine/run/input_settings.h"

#include "reader/choice/input_options.h"

static bool choose(list_settings *self, const tilesift_scorer *scorer, const tilesift_table *const *tables,
                   list_options options, bool is_side_list, tilesift_error *error) {
    if (!list_settings_init(self, &options, is_side_list, error))
        return false;
    self->speller = &scorer->speller;
    self->tables = tables;
    self->isa = scorer->isa;
    return true;
}

bool input_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                           const tilesift_batch_options *options, tilesift_error *error) {
    return choose(self, scorer, options->tables, LIST_OPTIONS_OF(options, ), false, error);
}

static bool names_a_list(const char *const *paths) {
    return paths != NULL && paths[0] != NULL;
}

bool side_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                          const tilesift_batch_options *options, tilesift_error *error) {
    list_options twins = LIST_OPTIONS_OF(options, list_);
    bool has_list = names_a_list(options->lexicons) || names_a_list(options->excludes) ||
                    names_a_list(options->stems) || names_a_list(options->joins) || options->against != NULL;
    return (has_list || list_options_refuse_unused(
                            &twins, "--lexicon, --exclude, --stems, --join or --against", error)) &&
           choose(self, scorer, options->tables, twins, true, error);
}
