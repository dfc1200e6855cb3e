#include "reader/sniff/layout.h"

#include "core/base/names.h"
#include "core/base/number.h"
#include "io/tables/record.h"
#include "reader/sniff/cells.h"
#include "reader/sniff/line_census.h"
#include "reader/sniff/table_guess.h"
#include "reader/sniff/unlined.h"
#include "reader/sniff/word_field.h"

enum { MIN_SPACED_LINES = 5, MAX_TITLE_LINES = 4 };

const char *const list_format_names[] = {"auto",     "lines", "csv",   "tsv",     "spaces",
                                         "hunspell", "json",  "jsonl", "strings", NULL};

bool list_settings_check(list_settings *settings, const char *format, tilesift_error *error) {
    int index = 0;
    uint64_t number = 0;
    transcoder trial = {0};
    bool is_known = transcoder_open(&trial, settings->encoding, text_of(""), error);
    transcoder_close(&trial);
    if (!is_known || !names_choose_option(list_format_names, format, "format", &index, error))
        return false;
    settings->format = (list_format)index;
    const char *prefix = list_option_prefix(settings);
    if (settings->extract != NULL && (settings->field != NULL || index > FORMAT_LINES))
        return error_argument(error, "--extract stands in for a layout; leave out %s",
                              settings->field != NULL ? "--field" : "--format");
    if (settings->field == NULL)
        return true;
    if (index == FORMAT_LINES || index == FORMAT_HUNSPELL || index == FORMAT_STRINGS)
        return error_argument(error, "%sformat %s has no fields; leave out %sfield", prefix, format, prefix);
    return (settings->field[0] != '\0' &&
            (!number_parse(text_of(settings->field), UINT64_MAX, &number) || number > 0)) ||
           error_argument(error, "%sfield '%s' is no good; give a number from 1, or a column's name", prefix,
                          settings->field);
}

/* Lines at the top that start with one of the `marks`, which have spaces between them. */
static void skip_leading_comments(layout_guess *self, const char *marks) {
    text rest = self->body;
    for (text line; !self->settings->exact_skip && !self->settings->reads_as_first_release &&
                    next_content_line(&rest, &line);) {
        bool is_comment = false;
        text others = text_of(marks);
        for (text mark; text_next_word(&others, &mark);)
            is_comment |= text_equals(text_first(line, mark.size), mark);
        if (!is_comment)
            return;
        self->body = rest;
        self->skipped_title = true;
    }
}

/* A fence may have a sentence or two above it, as in a chat's answer. */
static void skip_fence(layout_guess *self) {
    text rest = self->body;
    size_t sentences = 0;
    for (text line; sentences <= MAX_TITLE_LINES && text_next_line(&rest, &line);) {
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

static bool take_hunspell(layout_guess *self, const line_census *lines) {
    layout_guess trial = *self;
    skip_leading_comments(&trial, "/");
    text rest = trial.body;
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
    trial.layout.kind = LAYOUT_HUNSPELL;
    if (counted && !self->settings->exact_skip)
        trial.body = rest;
    skip_leading_comments(&trial, "/");
    *self = trial;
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
    for (text line; titles < MAX_TITLE_LINES && next_content_line(&rest, &line) && count_words(line) > 1;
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
    for (size_t i = 0; !self->settings->exact_skip && i < MAX_TITLE_LINES && next_content_line(&rest, &line);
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
    if (fitting * 4 < lines->count * 3 || (guessed && fitting < MIN_SPACED_LINES) ||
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
    return lines->count >= MIN_SPACED_LINES && lines->with_definition * 2 > lines->count;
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
           error_input(error, self->name, 0, "there is no field '%s' in the first lines; check %s", wanted,
                       list_layout_options(self->settings));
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
           !is_named_as_table(self->name) && !is_named(self->name, ".dic");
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
    if (is_named_as_table(self->name))
        return table_guess_columns(self, is_named(self->name, ".csv") ? ',' : '\t', error);
    if (self->settings->field != NULL)
        return take_spaces(self, &lines, error);
    lines = line_census_of(self->body);
    if (lines.quoted * 10 > lines.count * 9)
        self->layout.kind = LAYOUT_QUOTED;
    return true;
}

static bool guess_freely(layout_guess *self, tilesift_error *error) {
    if (is_surely_plain(self))
        return true;
    if (!guess_from_content(self, error))
        return false;
    list_layout *layout = &self->layout;
    if (self->settings->field != NULL || self->settings->reads_as_first_release ||
        (layout->kind != LAYOUT_LINES && layout->kind != LAYOUT_SPACES))
        return true;
    size_t first_choice = layout->field;
    if (!word_field_choose(self, error))
        return false;
    line_census lines = line_census_of(self->body);
    bool number_after = lines.number_after * 2 > lines.count;
    bool number_first = lines.number_first * 2 > lines.count;
    bool is_first_word = layout->field == (number_first && !layout->has_numbers ? 1 : first_choice);
    if (layout->kind == LAYOUT_SPACES && !layout->phrases && is_first_word &&
        (number_after || number_first) && lines.phrases * 3 > lines.count)
        self->cuts_phrases = number_after ? PHRASES_BEFORE_NUMBERS : PHRASES_AFTER_NUMBERS;
    return true;
}

static bool detect_below_comments(layout_guess *self, tilesift_error *error) {
    list_format format = self->settings->format;
    self->layout.original = unlined_form_of(self);
    if (self->layout.original != ORIGINAL_LINES) {
        self->layout.kind = LAYOUT_CONVERTED;
        return true;
    }
    if (format == FORMAT_AUTO)
        return guess_freely(self, error);
    if (format == FORMAT_TSV)
        return table_guess_columns(self, '\t', error);
    if (format == FORMAT_CSV) {
        char separator = table_guess_separator(self).separator;
        return table_guess_columns(self, (char)(separator != 0 ? separator : ','), error);
    }
    line_census lines = line_census_of(self->body);
    return format == FORMAT_HUNSPELL ? take_hunspell(self, &lines) : take_spaces(self, &lines, error);
}

/* The guesses about words would only mislead. */
static bool find_scores(layout_guess *self) {
    static const char *const headings[] = {"score", "scores", "points"};
    list_settings named = *self->settings;
    tilesift_error ignored;
    for (size_t i = 0; i < COUNT_OF(headings); i++) {
        layout_guess trial = *self;
        named.field = headings[i];
        trial.settings = &named;
        if (layout_detect(&trial, &ignored) &&
            ((trial.layout.kind == LAYOUT_TABLE &&
              record_count_fields(trial.header, trial.layout.separator) >= trial.layout.usual_width) ||
             (trial.layout.kind == LAYOUT_CONVERTED && text_contains(self->body, '"')))) {
            trial.settings = self->settings;
            *self = trial;
            return true;
        }
    }
    skip_fence(self);
    return true;
}

bool layout_detect(layout_guess *self, tilesift_error *error) {
    if (self->settings->holds_scores && self->settings->field == NULL)
        return find_scores(self);
    if (self->settings->extract != NULL) {
        self->layout.kind = LAYOUT_EXTRACTED;
        return true;
    }
    if (self->sheet != NULL)
        return table_guess_columns(self, ',', error);
    if (self->settings->format == FORMAT_LINES)
        return true;
    if (!self->settings->exact_skip)
        skip_fence(self);
    skip_leading_comments(self, "//");
    layout_guess trial = *self;
    skip_leading_comments(&trial, "// ;;;");
    /* In a table with semicolons, those are empty cells. */
    if (trial.body.data != self->body.data && line_census_of(trial.body).count > 0 &&
        table_guess_separator(&trial).separator != ';')
        *self = trial;
    return detect_below_comments(self, error);
}
