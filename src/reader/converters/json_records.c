#include "reader/converters/json_records.h"

#include "core/base/number.h"
#include "io/tables/record.h"
#include "reader/sniff/table_guess.h"

enum { MAX_HEADINGS = MAX_KEPT_FIELDS + 1, LONGEST_SAMPLE_CELL = 100, LONGEST_KEY = 4096 };

static size_t count_headings(const converter *self) {
    return BUFFER_COUNT(size_t, &self->headings);
}

static text read_key(converter *self, text key) {
    return converter_read_cell(self, (written_cell){text_first(key, LONGEST_KEY), true});
}

/* Most records have their keys in the same order, so the search starts after the last that was found. */
static size_t find_heading(const converter *self, text key, size_t likeliest) {
    size_t count = count_headings(self);
    for (size_t tried = 0, field = likeliest; tried < count; tried++, field++) {
        field = field < count ? field : 0;
        if (text_equals(text_set_member(&self->keys, BUFFER_ITEMS(size_t, &self->headings)[field]), key))
            return field;
    }
    return SIZE_MAX;
}

/* Fills `values`. Returns whether the record has a key that the first lacks. */
static bool gather_values(converter *self, json_scanner *scanner) {
    written_cell *values = BUFFER_ITEMS(written_cell, &self->values);
    for (size_t field = 0; field < count_headings(self); field++)
        values[field] = (written_cell){{scanner->at, 0}, false};
    bool started = false;
    bool has_other_key = false;
    size_t next = 0;
    for (text key, value; json_scanner_next_member(scanner, &started, &key, &value);) {
        size_t field = find_heading(self, read_key(self, key), next);
        has_other_key |= field == SIZE_MAX;
        if (field != SIZE_MAX) {
            values[field] = json_cell_of(value);
            next = field + 1;
        }
    }
    return has_other_key;
}

static void append_sample_cell(converter *self, text cell, size_t field) {
    buffer_append_string(&self->sample, field > 0 ? "," : "");
    field_append_quoted(&self->sample, cell);
}

static void learn_headings(converter *self, text record) {
    json_scanner scanner = json_scanner_over(record, true);
    bool started = false;
    for (text key, value;
         count_headings(self) < MAX_HEADINGS && json_scanner_next_member(&scanner, &started, &key, &value);) {
        bool is_new = false;
        key = read_key(self, key);
        size_t offset = text_set_add(&self->keys, key, &is_new);
        if (is_new) {
            append_sample_cell(self, key, count_headings(self));
            buffer_append(&self->headings, &offset, sizeof offset);
        }
    }
    buffer_append_byte(&self->sample, '\n');
    buffer_reserve(&self->values, count_headings(self) * sizeof(written_cell));
}

void json_records_add_to_sample(converter *self, text record) {
    if (self->sample.size == 0)
        learn_headings(self, record);
    if (self->values.failed)
        return;
    json_scanner scanner = json_scanner_over(record, true);
    gather_values(self, &scanner);
    for (size_t field = 0; field < count_headings(self); field++) {
        written_cell cell = BUFFER_ITEMS(written_cell, &self->values)[field];
        /* Only a string can be a word. */
        bool is_number = !cell.has_escapes && cell.written.size > 0 &&
                         ascii_is_digit(cell.written.data[cell.written.size - 1]);
        bool is_shown = (cell.has_escapes || is_number) && cell.written.size <= LONGEST_SAMPLE_CELL;
        append_sample_cell(self, is_shown ? converter_read_cell(self, cell) : text_of(""), field);
    }
    buffer_append_byte(&self->sample, '\n');
}

bool json_records_guess(converter *self, layout_guess *guess, tilesift_error *error) {
    guess->body = buffer_text(&self->sample);
    if (!buffer_check(&self->sample, error) || !table_guess_under_header(guess, ',', error))
        return false;
    /* It may as well be the senses of the one word in a dictionary. */
    if (self->is_nested && guess->column_name.size == 0 && guess->settings->field == NULL)
        return error_input(
            error, guess->name, 0,
            "the JSON object's only array holds objects; name the key of their words with %sfield",
            list_option_prefix(guess->settings));
    if (guess->layout.field < count_headings(self))
        guess->column_name =
            text_set_member(&self->keys, BUFFER_ITEMS(size_t, &self->headings)[guess->layout.field]);
    return true;
}

converter_result json_records_convert(converter *self, json_scanner *scanner, tilesift_error *error) {
    const char *record = scanner->at;
    bool has_other_key = gather_values(self, scanner);
    if (scanner->problem != NULL)
        return CONVERTED;
    const written_cell *values = BUFFER_ITEMS(written_cell, &self->values);
    if (self->layout.field >= count_headings(self) || values[self->layout.field].written.size == 0)
        converter_warn(self, WARNING_NO_ENTRY, record);
    if (has_other_key && self->settings->kept != NULL && self->layout.kept.first_unkept != SIZE_MAX)
        converter_warn(self, WARNING_UNKEPT_FIELD, record);
    return converted_line_write(self, values, count_headings(self), error);
}
