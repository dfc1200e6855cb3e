#include "reader/sniff/headings.h"

#include "core/base/number.h"
#include "io/tables/record.h"
#include "reader/sniff/cells.h"
#include "reader/sniff/spaced_fields.h"

static size_t count_named(const list_headings *self) {
    return BUFFER_COUNT(size_t, &self->ends);
}

static void add(list_headings *self, const layout_guess *guess, text name) {
    buffer decoded = {0};
    buffer_append_text(&self->names, encoding_trim_and_decode(name, guess->settings->fallback, &decoded));
    self->names.failed |= decoded.failed;
    buffer_free(&decoded);
    buffer_append(&self->ends, &self->names.size, sizeof self->names.size);
    self->count = MAX(self->count, count_named(self));
}

/* Names the one field after the entry. */
static void add_last(list_headings *self, const layout_guess *guess, const char *name) {
    for (size_t field = 0; field <= guess->layout.field; field++)
        add(self, guess, text_of(""));
    add(self, guess, text_of(name));
}

static void find_in_table(list_headings *self, const layout_guess *guess) {
    char separator = guess->layout.separator;
    buffer name = {0};
    text rest = guess->header;
    for (field_end ending = FIELD_SEPARATED; guess->header.size > 0 && ending == FIELD_SEPARATED;) {
        field taken;
        ending = field_next(&rest, separator, &taken);
        name.size = 0;
        field_append(&name, taken);
        add(self, guess, buffer_text(&name));
    }
    self->names.failed |= name.failed;
    buffer_free(&name);
    text header = text_trim(guess->header);
    self->framed = separator == '|' && text_starts_with(header, "|") && text_ends_with(header, "|");
    rest = guess->body;
    for (text record; rest.size > 0 && record_next(&rest, layout_record_separator(&guess->layout), &record) !=
                                           FIELD_UNCLOSED;) {
        size_t count = line_is_comment(record) ? 0 : record_count_fields(record, separator);
        self->count = MAX(self->count, count);
    }
}

static size_t count_spaced_fields(const list_layout *layout, text lines) {
    size_t most = 0;
    for (text line; next_content_line(&lines, &line);) {
        spaced_cursor cursor = {line, spaced_entry(layout, line), 0};
        while (cursor.rest.size > 0)
            spaced_next_field(layout, &cursor);
        most = MAX(most, cursor.field);
    }
    return most;
}

static void find_among_spaces(list_headings *self, layout_guess *guess) {
    list_layout *layout = &guess->layout;
    text body = guess->body;
    text first = {"", 0};
    next_content_line(&body, &first);
    size_t named = count_words(guess->header);
    size_t found = layout->has_numbers ? count_spaced_fields(layout, guess->body) : 0;
    /* A line above the list may be a title, so it must have a word for each field. */
    bool has_header = named > layout->field &&
                      (named == found || named == count_words(first) || guess->column_name.size > 0);
    text header = guess->header;
    for (text name; has_header && text_next_word(&header, &name);)
        add(self, guess, name);
    if (!layout->has_numbers && self->count <= layout->field + 1) {
        self->names.size = self->ends.size = 0;
        add_last(self, guess, "definition");
    }
    if (self->count > layout->field + 1 && self->count != found)
        layout->fixed_fields = self->count;
    else
        self->count = found;
}

bool headings_find(list_headings *self, layout_guess *guess, tilesift_error *error) {
    layout_kind kind = guess->layout.kind;
    text body = guess->body;
    text line;
    if (kind != LAYOUT_CONVERTED && guess->header.size == 0 && !next_content_line(&body, &line))
        return true;
    self->count = 1;
    if (kind == LAYOUT_TABLE)
        find_in_table(self, guess);
    else if (kind == LAYOUT_SPACES)
        find_among_spaces(self, guess);
    else if (kind == LAYOUT_HUNSPELL || guess->layout.original == ORIGINAL_JSON_KEYS)
        add_last(self, guess, kind == LAYOUT_HUNSPELL ? "flags" : "value");
    return buffer_check(&self->names, error) && buffer_check(&self->ends, error);
}

void headings_free(list_headings *self) {
    buffer_free(&self->names);
    buffer_free(&self->ends);
}

text heading_of(const list_headings *self, size_t field) {
    if (field >= count_named(self))
        return text_of("");
    const size_t *ends = BUFFER_ITEMS(size_t, &self->ends);
    return text_from(text_first(buffer_text(&self->names), ends[field]), field > 0 ? ends[field - 1] : 0);
}
