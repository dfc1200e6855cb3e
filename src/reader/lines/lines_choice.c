/* Whether lines that have no other format are entries as they stand. */
#include <stdio.h>

#include "reader/lines/lines.h"
#include "reader/model/cells.h"

enum { MIN_LINES_TO_ASK = 5, MAX_TITLE_LINES = 4, SURVEYED_FIELDS = 16 };

bool lines_are_set_apart(text after) {
    text next = after;
    return text_next_line(&after, &next) && text_trim(next).size == 0 && next_content_line(&after, &next) &&
           text_next_line(&after, &next) && text_trim(next).size > 0;
}

static bool has_several_words(text line) {
    return count_words(line) > 1;
}

static bool has_many_words(text line) {
    return count_words(line) > 2;
}

static bool is_punctuated_as_title(text line) {
    return text_ends_with(line, ":") ||
           (has_many_words(line) &&
            (cell_has_digit(line) || text_contains(line, ':') || text_contains(line, '(') ||
             text_contains(text_of(".!?"), line.data[line.size - 1])));
}

/* Passes the lines that are surely titles. Returns true if the next may be one too. */
static bool pass_titles(list_sample *sample) {
    text below = sample->body;
    text line;
    size_t titles = 0;
    for (text rest = below;
         titles < MAX_TITLE_LINES && next_content_line(&rest, &line) && has_several_words(line); titles++)
        below = rest;
    size_t phrases = 0;
    size_t count = titles > 0 ? count_content_lines(below, has_several_words, &phrases) : 0;
    bool is_above_words = count > 0 && phrases * 5 <= count;
    for (text rest = sample->body; titles-- > 0 && next_content_line(&rest, &line);
         sample_pass(sample, rest.data)) {
        bool may_be_title = is_above_words && phrases * 50 <= count && count_words(line) > 3 &&
                            cell_starts_with_capital(line);
        /* A name such as United States of America ends as it starts. */
        bool is_sentence = may_be_title && !cell_starts_with_capital(last_word(line));
        if (!(lines_are_set_apart(rest) || (is_above_words && is_punctuated_as_title(line)) || is_sentence))
            return may_be_title;
    }
    return false;
}

/* As in `otter: an animal` or `otter->Otter`. */
static bool offer_sides_of_mark(const list_sample *sample, reading_choice *choice) {
    static const char *const marks[] = {"->", "=>", "→",  " - ", " – ", " — ", " = ", "=",
                                        "::", ":",  "//", " /",  " [",  " (",  "/",   "_"};
    const char *best = NULL;
    size_t best_count = 0;
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t size = strlen(marks[i]);
        size_t count = 0;
        size_t marked = 0;
        text rest = memmem(sample->body.data, sample->body.size, marks[i], size) ? sample->body : text_of("");
        for (text line; next_content_line(&rest, &line); count++) {
            const char *found = memmem(line.data + 1, line.size - 1, marks[i], size);
            marked += found != NULL && (size > 1 || !has_many_words(text_between(line.data, found)));
        }
        if (marked * 2 > count && marked > 1 && marked > best_count + count / 10) {
            best = marks[i];
            best_count = marked;
        }
    }
    if (best != NULL && strpbrk(best, "[(") != NULL) {
        choice_add_pattern(choice, sample, "^(.+?)(?: \\%c|$)", best[1]);
    } else if (best != NULL) {
        choice_add_pattern(choice, sample, "^(.+?)(?:%s|$)", best);
        choice_add_pattern(choice, sample, "%s+(.+)", best);
    }
    return best != NULL;
}

/* The fields that hold mostly different words, from the left. Idioms share their first words, and then whole
 * lines are likelier. */
static void offer_fields(const list_sample *sample, reading_choice *choice) {
    enum { MAX_OFFERED = 2, MAX_SURVEYED = 1000 };
    distinct_counter words[SURVEYED_FIELDS] = {0};
    size_t count = 0;
    size_t phrases = 0;
    text rest = sample->body;
    for (text line, word; count < MAX_SURVEYED && next_content_line(&rest, &line); count++) {
        phrases += cell_is_word(first_word(line));
        for (size_t field = 0; field < SURVEYED_FIELDS && text_next_word(&line, &word); field++)
            if (cell_is_word(word))
                distinct_add(&words[field], word);
    }
    if (phrases * 2 > count && words[0].count * 3 <= count * 2)
        choice_add_format(choice, sample, FORMAT_LINES);
    for (size_t field = 0, offered = 0; field < SURVEYED_FIELDS && offered < MAX_OFFERED; field++) {
        reading spaced = sample_reading(sample, FORMAT_SPACES);
        reading_set_column(&spaced, field);
        if (words[field].count * 3 > count || (field == 0 && words[field].count > 1)) {
            choice_add(choice, &spaced);
            offered++;
        }
    }
}

static bool looks_like_code(text line) {
    for (const char *mark = "<>{};="; *mark != '\0'; mark++)
        if (text_contains(line, *mark))
            return true;
    return false;
}

/* As in `otter noun`. */
static bool ends_in_tags(text lines) {
    enum { MAX_TAGS = 40 };
    distinct_counter tags = {0};
    size_t tagged = 0;
    size_t count = count_content_lines(lines, has_several_words, &tagged);
    for (text line; tagged * 10 >= count * 9 && next_content_line(&lines, &line);)
        distinct_add(&tags, last_word(line));
    return tags.count > 0 && tags.count <= MAX_TAGS && tags.count * 3 <= count;
}

bool lines_propose(const list_sample *whole, reading_choice *choice) {
    list_sample sample = *whole;
    if (sample_given(whole)->format == FORMAT_LINES)
        return choice_add_format(choice, whole, FORMAT_LINES);
    bool may_have_title = sample_has_open_top(whole) && pass_titles(&sample);
    text rest = sample.body;
    text first = text_first(rest, 0);
    next_content_line(&rest, &first);
    uint64_t line = sample_line_at(&sample, first.data);
    size_t wide = 0;
    size_t count = count_content_lines(sample.body, has_many_words, &wide);
    bool is_wide = count >= MIN_LINES_TO_ASK && (wide * 2 > count || ends_in_tags(sample.body));
    size_t code = 0;
    count_content_lines(sample.body, looks_like_code, &code);
    if (offer_sides_of_mark(&sample, choice) || is_wide || (count >= MIN_LINES_TO_ASK && code * 2 > count)) {
        choice_ask(choice, line, "which part of a line such as '%.*s' is the entry?", TEXT_SHOWN(first));
        if (is_wide)
            offer_fields(&sample, choice);
        choice_add_format(choice, &sample, FORMAT_LINES);
        return !is_wide || choice_add_format(choice, &sample, FORMAT_WORDS);
    }
    if (may_have_title) {
        list_sample below = sample;
        sample_pass(&below, rest.data);
        choice_ask(choice, line, "is '%.*s' a title or an entry?", TEXT_SHOWN(first));
        choice_add_format(choice, &below, FORMAT_LINES);
    }
    return choice_add_format(choice, &sample, FORMAT_LINES);
}

/* Where a comment starts, at the start of the line or after a blank; else NULL. */
static const char *find_comment(text line, const char *mark) {
    for (const char *at = line.data;
         (at = memmem(at, (size_t)(text_end(line) - at), mark, strlen(mark))) != NULL; at++)
        if (at == line.data || ascii_is_blank(at[-1]))
            return at;
    return NULL;
}

bool comments_propose(const list_sample *sample, reading_choice *choice) {
    static const char *const marks[][2] = {{"//", "//"}, {"#", "#"}, {";", ";"}, {"|", "\\|"}};
    char found[sizeof "|//|#|;|\\|"] = "";
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        size_t words = 0;
        size_t rows = 0;
        size_t trailing = 0;
        size_t alone = 0;
        text rest = text_contains(sample->body, *marks[i][0]) ? sample->body : text_of("");
        for (text line; next_content_line(&rest, &line);) {
            const char *mark = find_comment(line, marks[i][0]);
            text before = text_trim(mark != NULL ? text_between(line.data, mark) : line);
            bool is_row = text_starts_with(before, "- ") || text_contains(before, '\t') ||
                          text_contains(before, ',') || has_many_words(before) ||
                          text_contains(before, *marks[i][0]) || cell_is_number(last_word(before));
            alone += before.size == 0 && has_several_words(line);
            trailing += before.size > 0 && mark != NULL;
            rows += is_row;
            words += before.size > 0 && !is_row;
        }
        /* With a bar or a semicolon on every line, it is a table. */
        bool is_table = i >= 2 && trailing * 10 >= words * 9 && alone == 0;
        size_t size = strlen(found);
        if (alone + trailing > 0 && !is_table && words > rows * 10)
            (void)snprintf(found + size, sizeof found - size, "|%s", marks[i][1]);
    }
    if (found[0] != '\0')
        choice_add_pattern(choice, sample, "^(.*?)\\s*(?:(?<!\\S)(?:%s).*)?$", found + 1);
    return found[0] != '\0';
}
