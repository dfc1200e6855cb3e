#include "reader/choice/settings.h"

#include <limits.h>

#include "core/base/names.h"
#include "core/base/number.h"
#include "io/text/encoding.h"
#include "reader/lines/extract.h"

static bool take_separator(reading *given, const char *typed, const char *prefix, tilesift_error *error) {
    if (typed == NULL)
        return true;
    given->separator = (char)(text_is_among(text_of(typed), "tab|\\t") ? '\t'
                              : strlen(typed) == 1                     ? typed[0]
                                                                       : 0);
    bool is_mark = given->separator >= ' ' && given->separator < 0x7F && !ascii_is_letter(given->separator) &&
                   !ascii_is_digit(given->separator) && given->separator != '"';
    if (!is_mark && given->separator != '\t')
        return error_argument(error,
                              "%sseparator '%s' is no good; give tab, or one ASCII mark other than a quote",
                              prefix, typed);
    return given->format == FORMAT_AUTO || given->format == FORMAT_CSV || given->format == FORMAT_WORDS ||
           error_argument(error, "%sseparator goes only with the formats csv and words; leave one out",
                          prefix);
}

static bool take_field(reading *given, const char *typed, const char *prefix, tilesift_error *error) {
    uint64_t number = 0;
    if (typed == NULL)
        return true;
    if (!text_is_utf8(text_of(typed)))
        return error_argument(error, "%sfield is not UTF-8; give the field's number", prefix);
    if (given->format == FORMAT_LINES || given->format == FORMAT_ITEMS || given->format == FORMAT_PHRASES ||
        given->format == FORMAT_DEFINITIONS || given->format == FORMAT_WORDS ||
        given->format == FORMAT_HUNSPELL || given->format == FORMAT_STEMS)
        return error_argument(error, "%sformat %s has no fields to choose from; leave out %sfield", prefix,
                              list_format_names[given->format], prefix);
    return (typed[0] != '\0' && reading_set_field(given, text_of(typed)) &&
            (!number_parse(text_of(typed), UINT64_MAX, &number) || number > 0)) ||
           error_argument(error, "%sfield '%.*s' is no good; give a number from 1, a column's name or a path",
                          prefix, TEXT_SHOWN(text_of(typed)));
}

static bool take_encoding(reading *given, const char *typed, tilesift_error *error) {
    transcoder trial = {0};
    bool is_known = transcoder_open(&trial, typed, text_of(""), error);
    transcoder_close(&trial);
    return is_known && (typed == NULL || reading_set_encoding(given, typed) ||
                        error_argument(error, "unknown encoding '%s'", typed));
}

static bool check_affixes(const list_settings *self, const list_options *options, tilesift_error *error) {
    const char *prefix = list_option_prefix(self);
    list_format format = self->given.format;
    if (options->affixes != NULL &&
        (options->extract != NULL || options->field != NULL || options->separator != NULL ||
         (format != FORMAT_AUTO && format != FORMAT_HUNSPELL)))
        return error_argument(
            error,
            "%saffixes makes the forms of a Hunspell dictionary; leave out the options for another format",
            prefix);
    return true;
}

bool list_settings_init(list_settings *self, const list_options *options, bool is_side_list,
                        tilesift_error *error) {
    *self = (list_settings){.given = {.skip = options->skip, .skip_last = options->skip_last},
                            .extract = options->extract,
                            .member = options->member,
                            .sheet = options->sheet,
                            .affixes = options->affixes,
                            .keep_comments = options->keep_comments,
                            .is_side_list = is_side_list};
    const char *prefix = list_option_prefix(self);
    int format = 0;
    if (!names_choose_option(list_format_names, options->format, "format", &format, error))
        return false;
    self->given.format = (list_format)format;
    if (options->extract != NULL &&
        (options->field != NULL || options->separator != NULL || format > FORMAT_LINES))
        return error_argument(error, "%sextract stands in for a layout; leave out %s%s", prefix, prefix,
                              options->field != NULL       ? "field"
                              : options->separator != NULL ? "separator"
                                                           : "format");
    return check_affixes(self, options, error) &&
           number_check(options->skip, -1, INT_MAX, is_side_list ? "--list-skip" : "--skip", error) &&
           number_check(options->skip_last, -1, MAX_SKIP_LAST,
                        is_side_list ? "--list-skip-last" : "--skip-last", error) &&
           take_encoding(&self->given, options->encoding, error) &&
           take_separator(&self->given, options->separator, prefix, error) &&
           take_field(&self->given, options->field, prefix, error) &&
           (options->extract == NULL || extract_check_pattern(options->extract, prefix, error)) &&
           isa_choose(NULL, &self->isa, error);
}
