/* Whether text is a table, and with which separator. */
#include "core/base/number.h"
#include "reader/table/columns.h"
#include "reader/table/table.h"

enum { MIN_QUOTED_ROWS = 20 };

/* Above the rows, a comment may hold the separator. A row such as `#1,apple` has no space after the mark, and
 * nor has a header such as `#word,count`. */
static bool is_top_comment(text line, char separator) {
    line = text_trim(line);
    if (!text_starts_with(line, "#"))
        return line.size == 0;
    const char *found = memchr(line.data, separator, line.size);
    return found == NULL || text_contains(text_between(line.data, found), ':') ||
           (count_words(text_between(line.data, found)) > 1) || (found > line.data + 1 && found[1] == ' ') ||
           text_starts_with(line, "##");
}

/* Passes a line such as "sep=;", and the comments above the rows. */
static void pass_preamble(list_sample *sample, char separator) {
    text rest = sample->body;
    for (text line; text_next_line(&rest, &line) &&
                    (record_declared_separator(line) != 0 ||
                     (!sample->settings->keep_comments && is_top_comment(line, separator)));)
        sample_pass(sample, rest.data);
}

static void fill_grid(grid *cells, const list_sample *sample, char separator) {
    uint64_t line = sample->lines_above + 1;
    text rest = sample->body;
    for (text record; rest.size > 0 && grid_row_count(cells) < GRID_MAX_ROWS && !cells->cells.failed;) {
        text before = rest;
        if (record_next(&rest, separator, &record) == FIELD_UNCLOSED) {
            rest = before;
            text_next_line(&rest, &record);
        }
        text fields = record;
        bool is_skipped =
            (line_is_comment(record) && !text_contains(record, separator)) || line_is_fence(record);
        for (field_end ending = FIELD_SEPARATED; !is_skipped && ending == FIELD_SEPARATED;) {
            field taken;
            ending = field_next(&fields, separator, &taken);
            grid_add_cell(cells, taken.content);
        }
        if (!is_skipped)
            grid_end_row(cells, line, record);
        line += 1 + text_count_line_ends(record);
    }
}

typedef struct {
    char separator;
    size_t weight; /* higher is likelier; 0 is no table */
    bool is_sure;
} separator_evidence;

static bool is_named_as_table(const list_sample *sample) {
    return sample_is_named(sample, ".csv") || sample_is_named(sample, ".tsv");
}

static bool is_padded(text record, char separator) {
    return field_next(&record, separator, &(field){0}) == FIELD_SEPARATED && text_starts_with(record, " ");
}

static separator_evidence weigh_grid(const grid *cells, const list_sample *sample, char separator) {
    const reading *given = sample_given(sample);
    size_t header = table_find_named_header(cells, given);
    bool is_headed = header != NO_COLUMN && grid_row_at(cells, header)->width > 1;
    grid_census rows;
    grid_take_census(cells, is_headed ? header + 1 : 0, &rows);
    size_t divided = 0;
    size_t led_by_words = 0;
    for (size_t row = is_headed ? header + 1 : 0; row < grid_row_count(cells); row++) {
        /* A tab beside a lone word is padding. */
        bool is_divided =
            separator == '\t' ? grid_row_at(cells, row)->filled > 1 : grid_row_at(cells, row)->width > 1;
        divided += is_divided;
        led_by_words +=
            grid_cell(cells, row, 0).size > 0 && (!is_divided || !cell_is_number(grid_cell(cells, row, 0)));
    }
    bool has_single_words = false;
    for (size_t column = 0; column < GRID_MAX_COLUMNS; column++)
        has_single_words |= rows.columns[column].single_words * 2 > rows.rows;
    bool is_mostly_divided = divided * 2 > rows.rows;
    is_headed &=
        is_mostly_divided || rows.rows == 0 || (header == 0 && heading_rank(grid_cell(cells, 0, 0)) > 0);
    bool is_asked = given->format != FORMAT_AUTO || given->field[0] != '\0' || is_named_as_table(sample);
    /* A definition may hold a comma too, but it has a space after it and words before. */
    bool is_prose = rows.columns[0].long_phrases * 2 > rows.rows && !census_has_numbers(&rows) && !is_asked &&
                    (separator == ',' || separator == ';') &&
                    is_padded(grid_row_at(cells, grid_row_count(cells) - 1)->record, separator);
    is_headed = is_headed && (!is_prose || count_words(grid_cell(cells, header, 0)) <= 2);
    /* As in `1. apple`, with a count after the tab, which is a phrase with numbers. */
    text last = grid_cell(cells, grid_row_count(cells) - 1, 0);
    if (separator == '\t' && !is_headed && !is_asked && rows.columns[0].with_digits == rows.rows &&
        rows.widest == 2 && census_has_numbers_in(&rows, 1) && count_words(last) > 1 &&
        cell_is_number(first_word(last)) && text_contains(text_of(".)"), text_end(first_word(last))[-1]))
        return (separator_evidence){0};
    bool has_notes = separator == '\t' && divided > 0 && led_by_words == rows.rows;
    if (!is_headed && !has_notes &&
        (is_prose || !is_mostly_divided ||
         (divided == 1 && !is_asked && !census_has_numbers(&rows) && separator != '\t')))
        return (separator_evidence){0};
    return (separator_evidence){
        separator,
        1 + (rows.usual_width > 1 ? rows.usual_rows : 0) +
            ((size_t)4 * is_headed + has_single_words + (separator == '\t' && is_mostly_divided)) *
                GRID_MAX_ROWS,
        (is_headed && rows.usual_rows * 5 >= rows.rows * 4) || (separator == '\t' && is_mostly_divided) ||
            is_named_as_table(sample)};
}

static separator_evidence choose_separator(const list_sample *whole) {
    const reading *given = sample_given(whole);
    text rest = whole->body;
    text first = text_first(rest, 0);
    text_next_line(&rest, &first);
    char named = (char)(given->separator != 0         ? given->separator
                        : given->format == FORMAT_TSV ? '\t'
                                                      : record_declared_separator(first));
    separator_evidence best = {named, named != 0, true};
    for (const char *separator = TABLE_SEPARATORS; named == 0 && *separator != '\0'; separator++) {
        list_sample sample = *whole;
        grid cells = {0};
        if (!text_contains(sample.body, *separator))
            continue;
        pass_preamble(&sample, *separator);
        fill_grid(&cells, &sample, *separator);
        separator_evidence evidence =
            grid_row_count(&cells) > 0 ? weigh_grid(&cells, &sample, *separator) : (separator_evidence){0};
        best = evidence.weight > best.weight ? evidence : best;
        grid_free(&cells);
    }
    return best;
}

static bool propose_with(const list_sample *whole, char separator, reading_choice *choice) {
    list_sample sample = *whole;
    grid cells = {0};
    text rest = whole->body;
    text first = text_first(rest, 0);
    text_next_line(&rest, &first);
    pass_preamble(&sample, separator);
    fill_grid(&cells, &sample, separator);
    reading base = sample_reading(&sample, FORMAT_CSV);
    base.separator = separator;
    table_habits habits = {.lacks_header_by_habit = separator == '\t' && !sample_is_named(whole, ".tsv"),
                           .heads_lone_column =
                               is_named_as_table(whole) || record_declared_separator(first) != 0};
    columns_propose(&cells, habits, &sample, base, choice);
    /* The preamble is passed with any --skip, and is no title. */
    for (size_t i = 0; i < choice->count; i++)
        if (choice->items[i].skip == (int64_t)sample.lines_above && choice->question[0] == '\0')
            choice->items[i].skip = (int64_t)whole->lines_above;
    if (choice->question[0] != '\0' && grid_row_count(&cells) > 0 &&
        is_padded(grid_row_at(&cells, 0)->record, separator))
        choice_add_format(choice, whole, FORMAT_LINES);
    choice->is_out_of_memory |= cells.cells.failed || cells.rows.failed;
    grid_free(&cells);
    return true;
}

bool table_propose_if_sure(const list_sample *sample, reading_choice *choice) {
    separator_evidence best = choose_separator(sample);
    return best.weight > 0 && best.is_sure && propose_with(sample, best.separator, choice);
}

bool table_propose(const list_sample *sample, reading_choice *choice) {
    separator_evidence best = choose_separator(sample);
    if (best.weight > 0)
        return propose_with(sample, best.separator, choice);
    bool has_commas = sample_given(sample)->format == FORMAT_CSV || sample_is_named(sample, ".csv");
    return (has_commas || sample_is_named(sample, ".tsv")) &&
           propose_with(sample, has_commas ? ',' : '\t', choice);
}

/* Whether a field starts with a quote that is text. */
static bool has_bare_quotes(const list_sample *sample) {
    text rest =
        text_first(sample->body, sample->is_whole ? SIZE_MAX : records_whole_size(sample->body, '\t'));
    for (text record; text_contains(rest, '"');) {
        record_next(&rest, '\t', &record);
        for (field_end ending = FIELD_SEPARATED; ending == FIELD_SEPARATED && !line_is_comment(record);) {
            field taken;
            ending = field_next(&record, '\t', &taken);
            if (!taken.quoted && text_starts_with(taken.content, "\"") &&
                !text_contains(text_from(taken.content, 1), '"'))
                return true;
        }
    }
    return false;
}

static void add_headings(list_headings *headings, text header, char separator) {
    buffer name = {0};
    for (field_end ending = FIELD_SEPARATED; ending == FIELD_SEPARATED;) {
        field taken;
        ending = field_next(&header, separator, &taken);
        name.size = 0;
        field_append(&name, taken);
        headings_add(headings, buffer_text(&name));
    }
    headings->ends.failed |= name.failed;
    buffer_free(&name);
}

bool table_prepare(list_layout *layout, list_sample *sample, list_headings *headings, tilesift_error *error) {
    char separator = layout->reading.separator;
    grid cells = {0};
    pass_preamble(sample, separator);
    fill_grid(&cells, sample, separator);
    text first = grid_row_count(&cells) > 0 ? grid_row_at(&cells, 0)->record : text_of("");
    bool has_header = layout->reading.has_header && first.size > 0;
    headings->is_tentative = !has_header && text_contains(sample->line_above, separator);
    if (has_header || headings->is_tentative)
        add_headings(headings, has_header ? first : sample->line_above, separator);
    headings->count = has_header ? headings->count : 0;
    headings->is_framed =
        separator == '|' && text_starts_with(text_trim(first), "|") && text_ends_with(text_trim(first), "|");
    bool is_ready = columns_prepare(&cells, sample, layout, headings, error);
    layout->has_bare_quotes = separator == '\t' && has_bare_quotes(sample);
    size_t quoted = 0;
    for (size_t row = 0; row < grid_row_count(&cells); row++)
        quoted += text_contains(grid_row_at(&cells, row)->record, '"');
    layout->is_often_quoted = quoted >= MIN_QUOTED_ROWS && quoted * 2 > grid_row_count(&cells);
    layout->is_padded = is_padded(first, separator);
    if (has_header) {
        layout->header = header_hash_of(first, separator);
        sample_skip_to(sample, (int64_t)layout->rows_above);
    }
    grid_free(&cells);
    return is_ready;
}
