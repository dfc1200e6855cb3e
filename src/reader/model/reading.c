#include "reader/model/reading.h"

#include <stdio.h>

#include "core/base/number.h"

const char *const list_format_names[] = {"auto",  "lines", "items",   "phrases",  "definitions",    "spaces",
                                         "words", "csv",   "tsv",     "hunspell", "hunspell-stems", "json",
                                         "jsonl", "keys",  "columns", "xml",      "strings",        NULL};

static bool copy_text(char *to, size_t capacity, text value) {
    text fitting = text_first(value, capacity - 1);
    memmove(to, fitting.data, fitting.size);
    to[fitting.size] = '\0';
    return fitting.size == value.size;
}

bool reading_set_field(reading *self, text field) {
    return copy_text(self->field, sizeof self->field, field);
}

bool reading_set_pattern(reading *self, text pattern) {
    return copy_text(self->pattern, sizeof self->pattern, pattern);
}

bool reading_set_encoding(reading *self, const char *encoding) {
    return copy_text(self->encoding, sizeof self->encoding, text_of(encoding));
}

void reading_set_column(reading *self, size_t column) {
    (void)snprintf(self->field, sizeof self->field, "%zu", column + 1);
}

bool reading_has_column(const reading *self, size_t *column) {
    uint64_t number = 0;
    if (!number_parse(text_of(self->field), SIZE_MAX, &number) || number == 0)
        return false;
    *column = (size_t)number - 1;
    return true;
}

bool reading_equals(const reading *left, const reading *right) {
    return left->format == right->format && left->separator == right->separator &&
           left->has_header == right->has_header && left->skip == right->skip &&
           left->skip_last == right->skip_last && strcmp(left->encoding, right->encoding) == 0 &&
           strcmp(left->field, right->field) == 0 && strcmp(left->pattern, right->pattern) == 0;
}

bool list_settings_check_use(const list_settings *self, containers_met met, tilesift_error *error) {
    if (self->affixes != NULL && !met.dictionary)
        return error_argument(error,
                              "%saffixes has no effect, as no list is named .dic or starts with a count; "
                              "give %sformat hunspell, or leave it out",
                              list_option_prefix(self), list_option_prefix(self));
    const char *lists = self->is_side_list ? "LIST" : "input";
    if (self->member != NULL && !met.archive)
        return error_argument(error, "%smember has no effect, as no %s is a zip or tar archive; leave it out",
                              list_option_prefix(self), lists);
    return self->sheet == NULL || met.workbook ||
           error_argument(error, "%ssheet has no effect, as no %s is a workbook; leave it out",
                          list_option_prefix(self), lists);
}
