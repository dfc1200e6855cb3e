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
    if (ascii_is_letter(line.data[0]) && text_starts_with(text_from(line, 1), ")"))
        size = strlen("a)");
    else if (size == 1 && line.size > 4 && text_starts_with(text_from(line, 1), " [") &&
             text_contains(text_of(" xX"), line.data[3]) && line.data[4] == ']')
        size = strlen("- [x]");
    if (size == 0 || size == line.size || !ascii_is_blank(line.data[size]))
        return line;
    /* In YAML, a comment may follow. */
    const char *comment = memmem(line.data + size + 1, line.size - size - 1, " # ", strlen(" # "));
    return text_trim(text_between(line.data + size, comment != NULL ? comment : text_end(line)));
}

static text without_quotes(text line) {
    text rest = text_trim(text_first(line, line.size - text_ends_with(line, ",")));
    if (text_starts_with(rest, "“") && text_ends_with(rest, "”"))
        return (text){rest.data + strlen("“"), rest.size - strlen("“”")};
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

/* As in `"plum", "fig",`. */
static bool has_several_quoted(text line) {
    return line.data[0] == '"' && !is_wrapped(line) && text_contains(text_from(line, 1), ',');
}

#define BULLET "^\\s*(?:[-*+•]\\s|\\d+[.)])\\s*"

static void ask_for_part(const list_sample *sample, text line, size_t count, reading_choice *choice) {
    size_t headings = 0;
    size_t longer = 0;
    count_content_lines(sample->body, is_group_heading, &headings);
    count_content_lines(sample->body, has_more_than_entry, &longer);
    if (headings > 0 || longer * 2 > count)
        choice_ask(choice, sample_line_at(sample, line.data),
                   "which part of lines such as '%.*s' are the entries?", TEXT_SHOWN(line));
    text rest = unwrap(line);
    text key;
    /* In YAML, a record may start with a heading. */
    bool has_value = longer * 2 > count && text_contains(rest, ':') && text_next_item(&rest, ':', &key);
    if (longer * 2 > count && !(has_value && heading_rank(key) > 0))
        choice_add_pattern(choice, sample, BULLET "[*`[\"]*(.+?)(?:[]*`:\"(]| [-–—]|$)");
    if (has_value)
        choice_add_pattern(choice, sample, BULLET ".*?: *[\"']?(.+?)[\"']?$");
    if (headings > 0)
        choice_add_pattern(choice, sample, BULLET "[\"']?(.+?)[\"']?$");
}

/* The lines above the first that is wrapped. */
typedef struct {
    size_t count;
    text first_item;
    list_sample below_all;
    list_sample below_titles; /* the others may be entries that lack their marks */
} top_lines;

static top_lines find_top(const list_sample *whole) {
    enum { MAX_TITLE_LINES = 10 };
    top_lines top = {.first_item = text_first(whole->body, 0), .below_all = *whole, .below_titles = *whole};
    text rest = whole->body;
    bool is_title = true;
    for (; next_content_line(&rest, &top.first_item) && !is_wrapped(top.first_item) &&
           top.count < MAX_TITLE_LINES;
         top.count++) {
        is_title &= is_group_heading(top.first_item) || lines_are_set_apart(rest) ||
                    (count_words(top.first_item) > 1 && (cell_starts_with_capital(top.first_item) ||
                                                         heading_rank(last_word(top.first_item)) > 0));
        if (sample_has_open_top(whole))
            sample_pass(&top.below_all, rest.data);
        top.below_titles = is_title ? top.below_all : top.below_titles;
    }
    return top;
}

bool items_propose(const list_sample *whole, reading_choice *choice) {
    top_lines top = find_top(whole);
    const list_sample *sample = &top.below_all;
    text line = top.first_item;
    size_t wrapped = 0;
    size_t others = 0;
    size_t count = count_content_lines(sample->body, is_wrapped, &wrapped);
    if (sample_given(whole)->format == FORMAT_ITEMS)
        return choice_add_format(choice, wrapped > top.count ? &top.below_titles : whole, FORMAT_ITEMS);
    if (wrapped <= top.count || wrapped * 4 < count)
        return false;
    bool is_quoted = line.data[0] == '"' || line.data[0] == '\'';
    /* A table quotes only the words that need it, and its first line is a header only by its name. */
    if (is_quoted && !text_ends_with(line, ",") &&
        (sample_is_named(whole, ".csv") || sample_is_named(whole, ".tsv")))
        return false;
    count_content_lines(sample->body, is_quoted ? has_several_quoted : is_group_heading, &others);
    if ((wrapped + others) * 10 < count * 9)
        return false;
    if (!is_quoted) {
        ask_for_part(sample, line, count, choice);
    } else if (others > 0) {
        reading words = sample_reading(sample, FORMAT_WORDS);
        words.separator = ',';
        choice_ask(choice, 0, "some lines have several quoted items; is each an entry?");
        choice_add(choice, &words);
    }
    choice_add_format(choice, sample, FORMAT_ITEMS);
    if (top.below_titles.lines_above < sample->lines_above && choice->question[0] == '\0') {
        choice_ask(choice, sample->lines_above, "are the lines above '%.*s' a title, or entries?",
                   TEXT_SHOWN(line));
        choice_add_format(choice, &top.below_titles, FORMAT_ITEMS);
    }
    return true;
}
