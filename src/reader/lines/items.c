/* Lines that are wrapped alike: after a bullet or a number, or in quotes. */
#include "core/base/number.h"
#include "reader/lines/lines.h"
#include "reader/model/cells.h"

static text without_bullet(text line) {
    text rest = line;
    if (number_take_digits(&rest).size > 0) {
        bool is_numbered =
            rest.size > 1 && (rest.data[0] == '.' || rest.data[0] == ')') && !ascii_is_digit(rest.data[1]);
        return is_numbered ? text_trim(text_from(rest, 1)) : line;
    }
    size_t size = text_starts_with(line, "•") ? strlen("•") : text_contains(text_of("-*+"), line.data[0]);
    if (size == 0 || size == line.size || !ascii_is_blank(line.data[size]))
        return line;
    /* In YAML, a comment may follow. */
    const char *comment = memmem(line.data + size + 1, line.size - size - 1, " # ", strlen(" # "));
    return text_trim(text_between(line.data + size, comment != NULL ? comment : text_end(line)));
}

static text without_quotes(text line) {
    text rest = text_trim(text_first(line, line.size - text_ends_with(line, ",")));
    bool is_quoted = rest.size >= 2 && (rest.data[0] == '"' || rest.data[0] == '\'') &&
                     rest.data[rest.size - 1] == rest.data[0];
    return is_quoted ? (text){rest.data + 1, rest.size - 2} : line;
}

/* For a trimmed line that is not empty. */
static text unwrap(text line) {
    return without_quotes(without_bullet(line));
}

static void split(record_splitter *self, text rest) {
    lines_split(self, rest, rest.data);
    for (size_t row = 0; row < self->batch->count; row++) {
        text line = entry_batch_word(self->batch, row);
        if (line.size >= 2 && line.data[0] == '"' && line.data[line.size - 1] == '"')
            line = (text){line.data + 1, line.size - 2};
        else if ((line = text_trim(line)).size > 0)
            line = splitter_skips_line(self, line) ? text_first(line, 0) : unwrap(line);
        splitter_set_entry(self, row, line);
    }
}

static text unescape(record_splitter *self, text entry) {
    char quote = entry.data[-1];
    if (quote != '"' && quote != '\'')
        return entry;
    char escape[] = {(char)(text_contains(entry, '\\') ? '\\' : quote), quote, '\0'};
    return splitter_unescape(self, entry, escape);
}

const format items_format = {.description = "what is inside the bullets, numbers or quotes",
                             .cut = lines_cut,
                             .split = split,
                             .unescape = unescape};

/* Several fields make a table, and a count after a numbered word makes a phrase with numbers. */
static bool is_wrapped(text line) {
    text inside = unwrap(line);
    bool has_fields = text_contains(inside, '\t');
    for (const char *at = TABLE_SEPARATORS; line.data[0] == '"' && *at != '\0'; at++)
        has_fields |= record_count_fields(text_first(line, line.size - text_ends_with(line, ",")), *at) > 1 &&
                      text_contains(inside, '"');
    return inside.size < line.size && !has_fields &&
           !(line.data[0] == '\'' && memmem(inside.data, inside.size, "',", 2)) &&
           !(count_words(inside) > 1 && cell_is_number(last_word(inside)) && ascii_is_digit(line.data[0]));
}

static bool has_more_than_entry(text line) {
    text inside = unwrap(line);
    return count_words(inside) > 2 || text_contains(inside, ':') || text_starts_with(inside, "[") ||
           text_starts_with(inside, "*") || text_starts_with(inside, "`");
}

static bool is_group_heading(text line) {
    return !is_wrapped(line) && (text_contains(line, ':') || count_words(line) > 2);
}

#define BULLET "^\\s*(?:[-*+•]|\\d+[.)])\\s+"

bool items_propose(const list_sample *whole, reading_choice *choice) {
    enum { MAX_TITLE_LINES = 10 };
    list_sample sample = *whole;
    text rest = sample.body;
    text line = text_first(rest, 0);
    size_t titles = 0;
    for (; next_content_line(&rest, &line) && !is_wrapped(line) && titles < MAX_TITLE_LINES; titles++)
        if (sample_has_open_top(whole))
            sample_pass(&sample, rest.data);
    size_t wrapped = 0;
    size_t count = count_content_lines(sample.body, is_wrapped, &wrapped);
    if (sample_given(whole)->format == FORMAT_ITEMS)
        return choice_add_format(choice, wrapped > titles ? &sample : whole, FORMAT_ITEMS);
    if (wrapped <= titles || wrapped * 4 < count)
        return false;
    size_t headings = 0;
    size_t longer = 0;
    count_content_lines(sample.body, is_group_heading, &headings);
    count_content_lines(sample.body, has_more_than_entry, &longer);
    if (line.data[0] == '"' || line.data[0] == '\'')
        /* A table quotes only the words that need it, and its first line is a header only by its name. */
        return wrapped * 10 >= count * 9 &&
               (text_ends_with(line, ",") ||
                !(sample_is_named(whole, ".csv") || sample_is_named(whole, ".tsv"))) &&
               choice_add_format(choice, &sample, FORMAT_ITEMS);
    if ((wrapped + headings) * 10 < count * 9)
        return false;
    if (headings > 0 || longer * 2 > count)
        choice_ask(choice, sample_line_at(&sample, line.data),
                   "which part of lines such as '%.*s' are the entries?", TEXT_SHOWN(line));
    if (longer * 2 > count)
        choice_add_pattern(choice, &sample, BULLET "[*`[\"]*(.+?)(?:[]*`:\"(]| [-–—]|$)");
    if (longer * 2 > count && text_contains(line, ':'))
        choice_add_pattern(choice, &sample, BULLET ".*?: *[\"']?(.+?)[\"']?$");
    if (headings > 0)
        choice_add_pattern(choice, &sample, BULLET "[\"']?(.+?)[\"']?$");
    return choice_add_format(choice, &sample, FORMAT_ITEMS);
}
