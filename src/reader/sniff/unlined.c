#include "reader/sniff/unlined.h"

#include "io/tables/record.h"
#include "reader/sniff/cells.h"
#include "reader/sniff/source_code.h"

static text skip_white_space(text rest) {
    while (rest.size > 0 && (ascii_is_blank(rest.data[0]) || ascii_is_line_end(rest.data[0])))
        rest = text_from(rest, 1);
    return rest;
}

/* Broken JSON counts too, so that it gets an error. A list that starts with "[sic]" does not. */
static bool looks_like_json(const layout_guess *self) {
    text start = skip_white_space(self->body);
    if (!text_starts_with(start, "[") && !text_starts_with(start, "{"))
        return false;
    text next = skip_white_space(text_from(start, 1));
    if (next.size == 0 || is_named(self->name, ".json") || text_contains(text_of("\"'[]{}"), next.data[0]))
        return true;
    text first = {"", 0};
    text rest = next;
    text_next_token(&rest, ",] \r\n", &first);
    bool scalar = looks_like_number(first) || text_equals_ignore_case(first, "null") ||
                  text_equals_ignore_case(first, "true") || text_equals_ignore_case(first, "false");
    return scalar && (!text_starts_with(rest, "]") || skip_white_space(text_from(rest, 1)).size == 0);
}

/* A table with a header and no rows is no list of words. */
static bool looks_like_header(text line) {
    enum { MAX_HEADINGS = 16 };
    size_t count = 0;
    bool names_words = false;
    bool names_more = false;
    for (text cell; text_next_item(&line, ',', &cell); count++) {
        names_words |= names_word_column(cell);
        names_more |=
            names_other_column(cell) || text_is_among(cell, "count|frequency|freq|rank|id|score|length");
    }
    return names_words && names_more && count <= MAX_HEADINGS;
}

static bool is_comma_line(const layout_guess *self) {
    enum { WIDEST_LONE_ROW = 8 };
    text rest = self->body;
    text line;
    text more;
    if (self->settings->field != NULL || !text_contains(rest, ',') || is_named_as_table(self->name) ||
        !next_content_line(&rest, &line) || next_content_line(&rest, &more) || looks_like_header(line))
        return false;
    /* Unless the line runs on past the head, more may follow it. */
    if (!self->is_whole && text_end(line) + 1 < text_end(self->body))
        return false;
    size_t count = 0;
    size_t single = 0;
    for (text word; text_next_item(&line, ',', &word);) {
        /* A number this early makes it the one row of a table. */
        if (looks_like_number(word) && count < WIDEST_LONE_ROW)
            return false;
        count += word.size > 0;
        single += looks_like_word(word) && count_words(word) == 1;
    }
    return count >= 3 && single * 4 >= count * 3;
}

original_form unlined_form_of(const layout_guess *guess) {
    list_format format = guess->settings->format;
    if (format != FORMAT_AUTO)
        return format == FORMAT_JSON      ? ORIGINAL_JSON_ARRAY
               : format == FORMAT_JSONL   ? ORIGINAL_JSON_LINES
               : format == FORMAT_STRINGS ? ORIGINAL_SOURCE_CODE
                                          : ORIGINAL_LINES;
    if (guess->settings->reads_as_first_release)
        return looks_like_json(guess) ? ORIGINAL_JSON_ARRAY : ORIGINAL_LINES;
    text start = skip_white_space(guess->body);
    if ((is_named(guess->name, ".jsonl") || is_named(guess->name, ".ndjson")) &&
        (text_starts_with(start, "{") || text_starts_with(start, "\"")))
        return ORIGINAL_JSON_LINES;
    if (guess->settings->field == NULL && !is_named_as_table(guess->name) &&
        (text_starts_with(start, "[") || text_contains(start, '=')) && looks_like_source_code(start))
        return ORIGINAL_SOURCE_CODE;
    return looks_like_json(guess) ? ORIGINAL_JSON_ARRAY
           : is_comma_line(guess) ? ORIGINAL_COMMA_LINE
                                  : ORIGINAL_LINES;
}
