#include "engine/run/input_settings.h"

static bool choose(list_settings *self, const tilesift_scorer *scorer, list_options typed, bool is_side_list,
                   tilesift_error *error) {
    bool is_valid = list_settings_init(self, &typed, is_side_list, error);
    self->speller = &scorer->speller;
    self->isa = scorer->isa;
    return is_valid;
}

bool input_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                           const tilesift_batch_options *options, tilesift_error *error) {
    list_options typed = {.format = options->format,
                          .field = options->field,
                          .encoding = options->encoding,
                          .extract = options->extract,
                          .member = options->member,
                          .sheet = options->sheet,
                          .skip = options->skip,
                          .skip_last = -1,
                          .keep_comments = options->keep_comments};
    return choose(self, scorer, typed, false, error);
}

bool side_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                          const tilesift_batch_options *options, tilesift_error *error) {
    list_options typed = {.format = options->list_format,
                          .field = options->list_field,
                          .encoding = options->list_encoding,
                          .skip = -1,
                          .skip_last = -1};
    return choose(self, scorer, typed, true, error);
}
