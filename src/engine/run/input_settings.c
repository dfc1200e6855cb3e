#include "engine/run/input_settings.h"

#include <limits.h>

#include "core/base/number.h"
#include "reader/lists/extract.h"

bool input_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                           const tilesift_batch_options *options, tilesift_error *error) {
    *self = (list_settings){
        .field = options->field,
        .exact_skip = options->skip >= 0,
        .skip = (uint64_t)MAX(options->skip, 0),
        .keep_comments = options->keep_comments,
        .encoding = options->encoding,
        .fallback = options->encoding ? NULL : &scorer->fallback,
        .extract = options->extract,
        .member = options->member,
        .sheet = options->sheet,
        .speller = &scorer->speller,
        .isa = scorer->isa,
    };
    return number_check(options->skip, -1, INT_MAX, "--skip", error) &&
           list_settings_check(self, options->format, error) &&
           (options->extract == NULL || extract_check_pattern(options->extract, error));
}

bool side_settings_choose(list_settings *self, const tilesift_scorer *scorer,
                          const tilesift_batch_options *options, tilesift_error *error) {
    *self = (list_settings){
        .field = options->list_field,
        .encoding = options->list_encoding,
        .fallback = options->list_encoding ? NULL : &scorer->fallback,
        .is_side_list = true,
        .speller = &scorer->speller,
        .isa = scorer->isa,
    };
    return list_settings_check(self, options->list_format, error);
}
