#include "sniff/layout.h"

#include <stdio.h>

#include "base/names.h"
#include "base/number.h"
#include "sniff/cells.h"
#include "sniff/line_census.h"
#include "sniff/table_guess.h"
#include "tables/record.h"

enum { FEWEST_SPACED_LINES = 5, MOST_TITLE_LINES = 4 };

const char *const list_format_names[] = {"auto", "lines", "csv", "tsv", "spaces", "hunspell", "json", NULL};

bool layout_choose_format(list_settings *settings, const char *format, tilesift_error *error) {
    int index = 0;
    uint64_t number = 0;
    if (!names_choose_option(list_format_names, format, "format", &index, error))
        return false;
    settings->format = (list_format)index;
    if (settings->field == NULL)
        return true;
    if (index == FORMAT_LINES || index == FORMAT_HUNSPELL || index == FORMAT_JSON)
        return error_argument(error, "--format %s has no fields; leave out --field", format);
    return (settings->field[0] != '\0' &&
            (!number_parse(text_of(settings->field), UINT64_MAX, &number) || number > 0)) ||
           error_argument(error, "--field '%s' is no good; give a number from 1, or a column's name",
                          settings->field);
}

/* A fence may have a sentence or two above it, as in a chat's answer. */
static void skip_fence(layout_guess *self) {
    text rest = self->body;
    size_t sentences = 0;
    for (text line; sentences <= MOST_TITLE_LINES && text_next_line(&rest, &line);) {
        if (line_is_fence(line)) {
            self->layout.fenced = true;
            self->body = rest;
            return;
        }
        if (count_words(line) == 1 && !line_is_comment(line))
            return;
        sentences += count_words(line) > 0;
    }
}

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

static bool take_hunspell(layout_guess *self, const line_census *lines) {
    text rest = self->body;
    text first = {"", 0};
    text count = first;
    uint64_t ignored = 0;
    bool counted = next_content_line(&rest, &first) && text_next_word(&first, &count) &&
                   number_parse(count, UINT64_MAX, &ignored);
    bool likely =
        is_named(self->name, ".dic") || (text_trim(first).size == 0 && lines->slashed * 10 > lines->count);
    if (self->settings->format != FORMAT_HUNSPELL &&
        !(counted && likely && lines->number_first * 2 <= lines->count))
        return false;
    self->layout.kind = LAYOUT_HUNSPELL;
    if (counted && !self->settings->exact_skip)
        self->body = rest;
    return true;
}

/* An empty line follows, and not because the whole list is double-spaced. */
static bool is_set_apart(text after) {
    text next = after;
    return text_next_line(&after, &next) && text_trim(next).size == 0 && next_content_line(&after, &next) &&
           text_next_line(&after, &next) && text_trim(next).size > 0;
}

/* A sentence rather than a phrase such as "ice cream". In a list that holds phrases, it takes more to tell.
 */
static bool looks_like_title(text line, text after, bool among_phrases) {
    size_t words = count_words(line);
    bool set_apart = is_set_apart(after);
    bool punctuated =
        text_ends_with(line, ":") || (words >= 3 && (!looks_like_word(line) || text_ends_with(line, ".") ||
                                                     text_contains(line, ':') || text_contains(line, '(')));
    return words >= 2 && (punctuated || set_apart ||
                          (!among_phrases && (words >= 4 || (words == 3 && !ascii_is_lower(line.data[0])))));
}

static void skip_title(layout_guess *self) {
    text rest = self->body;
    text after_titles = rest;
    size_t titles = 0;
    for (text line; titles < MOST_TITLE_LINES && next_content_line(&rest, &line) && count_words(line) > 1;
         titles++)
        after_titles = rest;
    line_census below = line_census_of(after_titles);
    if (self->settings->exact_skip || below.count == 0 || below.spaced * 5 > below.count)
        return;
    rest = self->body;
    for (text line; titles-- > 0 && next_content_line(&rest, &line) &&
                    looks_like_title(line, rest, below.spaced * 50 > below.count);) {
        self->body = rest;
        self->skipped_title = true;
    }
}

/* Titles and a header are the first lines that have words and no number where the others have one. */
static void skip_text_above_numbers(layout_guess *self, const line_census *lines, bool number_first) {
    text rest = self->body;
    text line;
    for (size_t i = 0; !self->settings->exact_skip && i < MOST_TITLE_LINES && next_content_line(&rest, &line);
         i++) {
        line_census own = line_census_of(line);
        bool unlike_the_rest = (self->layout.phrases && own.phrases > 0 && count_words(line) > 3) ||
                               (own.ends_in_number == 0 && lines->ends_in_number * 4 >= lines->count * 3);
        if (own.spaced == 0 || own.only_numbers > 0 ||
            (number_first ? own.number_first > 0 : own.number_after > 0 && !unlike_the_rest))
            return;
        self->body = rest;
        self->header = line;
        self->skipped_header = true;
    }
}

static bool take_numbered(layout_guess *self, const line_census *lines) {
    bool number_first = lines->number_first >= lines->number_after;
    size_t matching = MAX(lines->number_first, lines->number_after);
    size_t fitting = matching + lines->only_numbers; /* Lists of counts hold years and such. */
    bool guessed = self->settings->format != FORMAT_SPACES;
    if (fitting * 4 < lines->count * 3 || (guessed && fitting < FEWEST_SPACED_LINES) ||
        matching <= lines->only_numbers)
        return false;
    self->layout.kind = LAYOUT_SPACES;
    self->layout.has_numbers = true;
    self->layout.field = number_first ? (lines->leading_numbers + matching / 2) / matching : 0;
    /* Among single words, "ice cream 12" is a phrase. If most lines are like it, they have a field more. */
    self->layout.phrases = lines->phrases * 2 < matching;
    skip_text_above_numbers(self, lines, number_first);
    return true;
}

static bool has_definitions(const line_census *lines) {
    return lines->count >= FEWEST_SPACED_LINES && lines->with_definition * 2 > lines->count;
}

/* A title reads much like a definition, so it must stand apart, or lack the capitals of the words below it.
 */
static void skip_title_above_definitions(layout_guess *self) {
    text rest = self->body;
    text line;
    if (self->settings->exact_skip || !next_content_line(&rest, &line) || count_words(line) < 2)
        return;
    line_census below = line_census_of(rest);
    if (is_set_apart(rest) || (line_census_of(line).capital_first == 0 &&
                               below.capital_first == below.spaced && below.spaced > 2)) {
        self->body = rest;
        self->skipped_title = true;
    }
}

static bool choose_spaced_field(layout_guess *self, text head, tilesift_error *error) {
    const char *wanted = self->settings->field;
    uint64_t number = 0;
    if (wanted == NULL)
        return true;
    self->layout.phrases = false;
    bool numbered = number_parse(text_of(wanted), SIZE_MAX, &number);
    for (text line; next_content_line(&head, &line);) {
        text whole = line;
        self->layout.field = 0;
        for (text word; text_next_word(&line, &word); self->layout.field++) {
            if (numbered ? self->layout.field + 1 != number : !text_equals_ignore_case(word, wanted))
                continue;
            if (!numbered) {
                self->body = head;
                self->header = whole;
                self->column_name = word;
                self->skipped_header = true;
            }
            return true;
        }
    }
    return line_census_of(self->body).count == 0 ||
           error_input(error, self->name, 0,
                       "there is no field '%s' in the first lines; check --field and --format", wanted);
}

static bool take_spaces(layout_guess *self, const line_census *lines, tilesift_error *error) {
    text head = self->body;
    self->layout.kind = LAYOUT_SPACES;
    if (!take_numbered(self, lines))
        skip_title_above_definitions(self);
    return choose_spaced_field(self, head, error);
}

/* The usual case, which is quick to tell. */
static bool is_surely_plain(const layout_guess *self) {
    for (const char *mark = " \"/" TABLE_SEPARATORS; *mark != '\0'; mark++)
        if (text_contains(self->body, *mark))
            return false;
    return self->settings->field == NULL &&
           memchr(self->body.data, '=', MIN(self->body.size, strlen("sep="))) == NULL &&
           !is_named(self->name, ".csv") && !is_named(self->name, ".tsv") && !is_named(self->name, ".dic");
}

static bool guess_from_content(layout_guess *self, tilesift_error *error) {
    line_census lines = line_census_of(self->body);
    table_evidence table = table_guess_separator(self);
    if (self->settings->field == NULL && take_hunspell(self, &lines))
        return true;
    if (table.certain)
        return table_guess_columns(self, table.separator, error);
    layout_guess trial = *self;
    if (take_numbered(&trial, &lines) || (has_definitions(&lines) && !table.has_plain_column))
        return take_spaces(self, &lines, error);
    if (table.separator != 0)
        return table_guess_columns(self, table.separator, error);
    skip_title(self);
    if (is_named(self->name, ".csv") || is_named(self->name, ".tsv"))
        return table_guess_columns(self, is_named(self->name, ".csv") ? ',' : '\t', error);
    if (self->settings->field != NULL)
        return take_spaces(self, &lines, error);
    lines = line_census_of(self->body);
    if (lines.quoted * 10 > lines.count * 9)
        self->layout.kind = LAYOUT_QUOTED;
    return true;
}

bool layout_detect(layout_guess *self, tilesift_error *error) {
    list_format format = self->settings->format;
    if (format == FORMAT_LINES)
        return true;
    if (!self->settings->exact_skip)
        skip_fence(self);
    if (format == FORMAT_JSON || (format == FORMAT_AUTO && looks_like_json(self))) {
        self->layout.kind = LAYOUT_JSON;
        return self->settings->field == NULL ||
               error_input(error, self->name, 0, "JSON has no fields; leave out --field");
    }
    if (format == FORMAT_AUTO)
        return is_surely_plain(self) || guess_from_content(self, error);
    if (format == FORMAT_TSV)
        return table_guess_columns(self, '\t', error);
    if (format == FORMAT_CSV) {
        char separator = table_guess_separator(self).separator;
        return table_guess_columns(self, (char)(separator != 0 ? separator : ','), error);
    }
    line_census lines = line_census_of(self->body);
    return format == FORMAT_HUNSPELL ? take_hunspell(self, &lines) : take_spaces(self, &lines, error);
}

void layout_describe(const layout_guess *self, text head, char note[LIST_NOTE_SIZE]) {
    static const char *const fixed[] = {[LAYOUT_LINES] = "whole lines",
                                        [LAYOUT_QUOTED] = "the words in double quotes",
                                        [LAYOUT_HUNSPELL] = "the words of a Hunspell dictionary",
                                        [LAYOUT_JSON] = "JSON"};
    const list_layout *layout = &self->layout;
    bool plain = layout->kind == LAYOUT_LINES || (layout->kind == LAYOUT_TABLE && !self->several_columns);
    char skipped[LIST_NOTE_SIZE / 2] = "";
    text first = {"", 0};
    text above = text_between(head.data, self->body.data);
    size_t count = text_count_line_ends(above);
    /* Showing what was left out lets a person see a wrong guess. */
    if ((self->skipped_header || self->skipped_title) && next_content_line(&above, &first))
        (void)snprintf(skipped, sizeof skipped, ", after skipping %s%u line%s ('%.*s'%s)",
                       self->skipped_header ? "a header of " : "a title of ", (unsigned)MAX(count, 1),
                       count > 1 ? "s" : "", TEXT_SHOWN(text_first(first, 40)),
                       count > 1 || first.size > 40 ? " ..." : "");
    else if (self->skipped_header || layout->fenced)
        (void)snprintf(skipped, sizeof skipped, "%s",
                       layout->fenced ? ", inside a Markdown fence" : ", below a header");
    char separator[] = {'\'', layout->separator, '\'', '\0'};
    bool named = self->column_name.size > 0;
    if (plain && *skipped == '\0')
        note[0] = '\0';
    else if (layout->kind == LAYOUT_TABLE || layout->kind == LAYOUT_SPACES)
        (void)snprintf(note, LIST_NOTE_SIZE, "field %zu%s%.*s%s of lines separated by %s%s",
                       layout->field + 1, named ? " ('" : "",
                       TEXT_SHOWN(text_first(named ? self->column_name : text_of(""), 40)), named ? "')" : "",
                       layout->separator == '\t' ? "tabs"
                       : layout->separator == 0  ? "spaces"
                                                 : separator,
                       skipped);
    else
        (void)snprintf(note, LIST_NOTE_SIZE, "%s%s", fixed[layout->kind], skipped);
}
