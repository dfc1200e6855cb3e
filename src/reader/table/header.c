#include "reader/table/header.h"

#include "core/base/number.h"
#include "io/text/unicode.h"

enum { MAX_ROWS_ABOVE_HEADER = 30, MAX_TITLES = 6, MIN_SORTED_ROWS = 4 };

static bool names_field(const reading *given) {
    return given->field[0] != '\0' && !reading_has_column(given, &(size_t){0});
}

static size_t find_heading(const grid *cells, size_t row, const reading *given) {
    for (size_t column = 0; column < grid_row_at(cells, row)->width; column++) {
        text cell = grid_cell(cells, row, column);
        if (names_field(given) ? unicode_equals_ignore_case(cell, text_of(given->field))
                               : heading_rank(cell) > 0)
            return column;
    }
    return NO_COLUMN;
}

/* How a row's cells compare with the columns below them. */
typedef struct {
    bool has_number;   /* as its column has */
    bool has_gloss;    /* likewise */
    bool comes_again;  /* but for a known heading, which may also be a word */
    bool tops_numbers; /* with text */
    bool names_notes;  /* such as a heading "pos" above a few repeated values */
    bool counts_up;    /* as years do in a header */
    bool leads_sorted;
    bool differs_in_kind;
    size_t columns;
} row_evidence;

static bool comes_again(const grid *cells, size_t row, size_t column) {
    for (size_t other = row + 1; other < grid_row_count(cells); other++) {
        /* Where files were joined, all of a header comes again. */
        if (text_equals(grid_cell(cells, other, column), grid_cell(cells, row, column)) &&
            (!text_equals(grid_row_at(cells, other)->record, grid_row_at(cells, row)->record) ||
             find_heading(cells, row, &(reading){0}) == NO_COLUMN))
            return true;
    }
    return false;
}

static bool counts_up(const grid *cells, size_t row, size_t column) {
    uint64_t numbers[2];
    return number_parse(grid_cell(cells, row, column), UINT16_MAX, &numbers[0]) &&
           number_parse(grid_cell(cells, row, column + 1), UINT16_MAX, &numbers[1]) && numbers[0] >= 1500 &&
           numbers[0] < 2100 && numbers[1] == numbers[0] + 1;
}

static row_evidence weigh_row(const grid *cells, size_t row) {
    row_evidence found = {0};
    grid_census below;
    grid_take_census(cells, row + 1, &below);
    bool has_words = false;
    for (size_t column = 0; column < MIN(grid_row_at(cells, row)->width, GRID_MAX_COLUMNS); column++) {
        const column_census *rest = &below.columns[column];
        text cell = grid_cell(cells, row, column);
        bool is_numbers = census_has_numbers_in(&below, column);
        bool is_prose = rest->sentences * 2 > rest->filled;
        bool is_coded = rest->with_digits == rest->filled && rest->filled > 1 && !is_prose;
        found.columns += cell.size > 0 || rest->filled > 0;
        /* Data frames leave the heading of their row numbers empty. */
        found.tops_numbers |=
            cell.size == 0 && column == 0 && is_numbers && text_is_among(grid_cell(cells, row + 1, 0), "0|1");
        if (cell.size == 0)
            continue;
        found.has_number |=
            (cell_is_number(cell) && (is_numbers || rest->filled == 0 || rest->numbers > 0)) ||
            (is_numbers && cell_is_no_value(cell)) || (is_coded && !is_numbers && cell_has_digit(cell));
        found.has_gloss |= (is_prose || (ascii_is_lower(cell.data[0]) && !is_numbers)) &&
                           cell_is_sentence(cell) && !heading_is_for_notes(first_word(cell));
        found.comes_again |=
            heading_rank(cell) == 0 && !heading_is_for_notes(cell) && comes_again(cells, row, column);
        found.tops_numbers |= !cell_is_no_value(cell) &&
                              ((is_numbers && !cell_is_number(cell)) || (is_coded && !cell_has_digit(cell)));
        found.names_notes |= heading_is_for_notes(cell) && (is_prose || rest->distinct * 2 < rest->filled);
        found.counts_up |= counts_up(cells, row, column);
        if (has_words || rest->words * 2 <= rest->filled || rest->distinct * 2 <= rest->filled)
            continue;
        has_words = true;
        found.differs_in_kind =
            (cell_starts_with_capital(cell) && rest->capitalised * 5 < rest->filled) || cell.data[0] == '#';
        found.leads_sorted = rest->filled >= MIN_SORTED_ROWS - 1 &&
                             rest->in_order * 20 >= rest->filled * 19 &&
                             compare_words(cell, grid_cell(cells, row + 1, column)) <= 0;
    }
    return found;
}

/* "word" is a word too, so a later row is the header only if something sets it off from those above. */
static bool stands_out(const grid *cells, size_t row) {
    size_t fullest = 0;
    size_t lone_words = 0;
    size_t gaps = 0;
    bool is_labelled = false; /* as in "Source:,Collins" */
    bool has_numbers = false;
    for (size_t above = 0; above < row; above++) {
        text first = grid_cell(cells, above, 0);
        fullest = MAX(fullest, grid_row_at(cells, above)->filled);
        lone_words += grid_row_at(cells, above)->filled == 1 && count_words(first) == 1;
        gaps += above > 0 && grid_row_at(cells, above)->is_set_apart;
        is_labelled |= text_ends_with(first, ":");
        has_numbers |= cell_is_number(grid_cell(cells, above, 1)) && above > 1;
    }
    row_evidence evidence = weigh_row(cells, row);
    if (evidence.has_number || evidence.has_gloss || evidence.comes_again)
        return false;
    return (fullest < grid_row_at(cells, row)->filled && lone_words <= 1) || is_labelled ||
           evidence.names_notes ||
           (grid_row_at(cells, row)->is_set_apart && gaps == 0 && row + 1 < grid_row_count(cells) &&
            !grid_row_at(cells, row + 1)->is_set_apart) ||
           (evidence.tops_numbers && !has_numbers);
}

size_t table_find_named_header(const grid *cells, const reading *given) {
    for (size_t row = 0; row < MIN(grid_row_count(cells), MAX_ROWS_ABOVE_HEADER); row++)
        if (find_heading(cells, row, given) != NO_COLUMN &&
            (names_field(given) || row == 0 || stands_out(cells, row)))
            return row;
    return NO_COLUMN;
}

/* Titles stand alone in their rows, and are sentences, or have an empty row or a header below. */
static size_t count_titles(const grid *cells) {
    if (grid_row_at(cells, 0)->filled > 1)
        return 0;
    size_t titles = 0;
    bool is_sure = true;
    grid_census census;
    grid_take_census(cells, 0, &census);
    size_t sure = 0;
    for (; titles + 1 < MIN(grid_row_count(cells), MAX_TITLES) && grid_row_at(cells, titles)->filled == 1;
         titles++) {
        text title = grid_cell(cells, titles, 0);
        if (count_words(title) == 1 && titles > 0)
            break;
        is_sure &= count_words(title) > 1 && (text_ends_with(title, ":") ||
                                              (census_has_numbers_in(&census, 0) && !cell_is_number(title)) ||
                                              grid_row_at(cells, titles + 1)->is_set_apart ||
                                              (cell_is_sentence(title) && cell_starts_with_capital(title) &&
                                               !cell_is_sentence(grid_cell(cells, titles + 1, 0))));
        sure += is_sure;
    }
    if (titles == sure || grid_row_at(cells, titles)->filled < 2)
        return sure;
    row_evidence below = weigh_row(cells, titles);
    return below.tops_numbers && !below.has_number ? titles : sure;
}

static bool has_title_above_lone_heading(const grid *cells) {
    text title = grid_cell(cells, 0, 0);
    return grid_row_count(cells) > 2 && grid_row_at(cells, 0)->width + grid_row_at(cells, 1)->width == 2 &&
           count_words(title) > 1 && cell_starts_with_capital(title) &&
           heading_rank(grid_cell(cells, 1, 0)) == HEADING_SURE;
}

table_top table_top_find(const grid *cells, table_habits habits, const list_sample *sample) {
    const reading *given = sample_given(sample);
    if (grid_row_count(cells) == 0 || habits.has_header ||
        (!sample_has_open_top(sample) && !names_field(given)))
        return (table_top){0,
                           habits.has_header && grid_row_count(cells) > 0 ? FIRST_IS_HEADER : FIRST_IS_ROW};
    size_t named = table_find_named_header(cells, given);
    if (names_field(given))
        return named != NO_COLUMN ? (table_top){named, FIRST_IS_HEADER} : (table_top){0, FIRST_IS_ROW};
    if (named == NO_COLUMN && habits.heads_lone_column && has_title_above_lone_heading(cells))
        named = 1;
    size_t row = named != NO_COLUMN ? named : count_titles(cells);
    row_evidence first = weigh_row(cells, row);
    bool is_last = row + 1 == grid_row_count(cells);
    if (first.columns <= 1)
        return (table_top){row,
                           named != NO_COLUMN && habits.heads_lone_column ? FIRST_IS_HEADER : FIRST_IS_ROW};
    if (first.counts_up)
        return (table_top){row, FIRST_IS_UNKNOWN};
    if (first.has_number &&
        !(first.tops_numbers && (named != NO_COLUMN || grid_cell(cells, row, 0).size == 0)))
        return (table_top){row, FIRST_IS_ROW};
    if (named != NO_COLUMN)
        return (table_top){row, (first.comes_again || first.has_gloss) && !first.tops_numbers
                                    ? FIRST_IS_UNKNOWN
                                    : FIRST_IS_HEADER};
    if (first.tops_numbers)
        return (table_top){row, FIRST_IS_HEADER};
    if (first.has_gloss || first.comes_again || is_last || grid_row_at(cells, row)->filled == 1)
        return (table_top){row, FIRST_IS_ROW};
    if (first.names_notes)
        return (table_top){row, FIRST_IS_HEADER};
    bool is_row = !first.differs_in_kind && (first.leads_sorted || habits.lacks_header_by_habit);
    return (table_top){row, is_row ? FIRST_IS_ROW : FIRST_IS_UNKNOWN};
}
