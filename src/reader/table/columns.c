#include "reader/table/columns.h"

#include "core/base/number.h"

enum { MAX_OFFERED_COLUMNS = 3, MIN_ROWS_TO_ASK = 5 };

typedef struct {
    size_t items[MAX_OFFERED_COLUMNS];
    size_t count;
    bool is_sure; /* of the first */
} word_columns;

static void add_column(word_columns *self, size_t column) {
    for (size_t i = 0; i < self->count; i++)
        if (self->items[i] == column)
            return;
    if (self->count < MAX_OFFERED_COLUMNS)
        self->items[self->count++] = column;
}

static bool holds_words(const grid_census *census, size_t column) {
    const column_census *cells = &census->columns[column];
    return cells->words * 2 > cells->filled && cells->filled * 2 >= census->rows;
}

static bool holds_distinct_words(const grid_census *census, size_t column) {
    const column_census *cells = &census->columns[column];
    return holds_words(census, column) && (cells->distinct * 2 > cells->filled || cells->filled == 1);
}

/* As in a dictionary with a row for each sense. */
static bool may_hold_headwords(const grid_census *census, size_t column) {
    enum { MAX_CATEGORIES = 15, MAX_SENSES = 8 };
    const column_census *cells = &census->columns[column];
    return holds_words(census, column) && cells->distinct > MAX_CATEGORIES &&
           cells->distinct * MAX_SENSES > cells->filled;
}

/* In a short table, even these are mostly distinct. */
static bool ends_in_parts_of_speech(const grid *cells, size_t column) {
    size_t rows = grid_row_count(cells);
    return rows > 1 && cell_is_part_of_speech(grid_cell(cells, rows - 1, column)) &&
           cell_is_part_of_speech(grid_cell(cells, rows - 2, column));
}

static bool holds_one_value(const column_census *cells) {
    return cells->distinct == 1 && cells->filled > 2;
}

/* The best known heading above words, or else above anything. */
static size_t find_headed_column(const grid *cells, size_t header, const grid_census *census) {
    size_t best = NO_COLUMN;
    int best_rank = 0;
    for (size_t column = 0; header != NO_COLUMN && column < grid_row_at(cells, header)->width; column++) {
        int rank = heading_rank(grid_cell(cells, header, column));
        if (rank > 0 && column < GRID_MAX_COLUMNS && holds_words(census, column) &&
            !holds_one_value(&census->columns[column]))
            rank += HEADING_SURE;
        if (rank > best_rank) {
            best = column;
            best_rank = rank;
        }
    }
    return best;
}

static word_columns find_word_columns(const grid *cells, size_t header, const grid_census *census) {
    word_columns found = {0};
    size_t width = MIN(census->widest, GRID_MAX_COLUMNS);
    size_t headed = find_headed_column(cells, header, census);
    const column_census *named = headed < width ? &census->columns[headed] : &(column_census){0};
    bool is_prose = named->sentences * 2 > named->filled;
    bool is_unfit =
        named->filled > 0 && (named->with_digits * 2 > named->filled || holds_one_value(named)) && !is_prose;
    if (headed != NO_COLUMN && !is_prose && !is_unfit)
        add_column(&found, headed);
    for (size_t column = 0; column < width; column++)
        if (holds_distinct_words(census, column) && !ends_in_parts_of_speech(cells, column))
            add_column(&found, column);
    found.is_sure = found.count > 0 && !is_prose;
    for (size_t column = 0; headed == NO_COLUMN && found.is_sure && column < found.items[0]; column++)
        found.is_sure = !may_hold_headwords(census, column);
    if (headed != NO_COLUMN) {
        found.is_sure |=
            found.count == 0 && (is_prose || heading_rank(grid_cell(cells, header, headed)) == HEADING_SURE);
        found.count = MIN(found.count, (size_t)MAX_OFFERED_COLUMNS - is_prose);
        add_column(&found, headed);
    }
    /* Failing those, there may be only one column of text. */
    size_t earlier = found.count;
    for (size_t column = 0; column < width; column++)
        if (census->columns[column].filled > 0 && !census_has_numbers_in(census, column) &&
            (earlier == 0 || holds_words(census, column)) && !holds_one_value(&census->columns[column]))
            add_column(&found, column);
    for (size_t column = 0; found.count == 0 && column < width; column++)
        if (holds_words(census, column))
            add_column(&found, column);
    if (found.count == 0)
        add_column(&found, 0);
    const column_census *only = &census->columns[MIN(found.items[0], GRID_MAX_COLUMNS - 1)];
    found.is_sure |=
        found.count == 1 && (only->filled < MIN_ROWS_TO_ASK || only->sentences * 2 <= only->filled);
    return found;
}

/* Each offer is a reading with no header, which --skip passes. */
static void offer_columns(const word_columns *columns, size_t count, uint64_t skip, reading base,
                          reading_choice *choice) {
    base.skip = (int64_t)skip;
    bool has_field = base.field[0] != '\0';
    for (size_t i = 0; i < MIN(columns->count, count); i++) {
        if (!has_field)
            reading_set_column(&base, columns->items[i]);
        choice_add(choice, &base);
    }
}

static size_t count_cells_if_all_words(const grid_census *census) {
    size_t filled = 0;
    size_t words = 0;
    for (size_t column = 0; column < MIN(census->widest, GRID_MAX_COLUMNS); column++) {
        const column_census *cells = &census->columns[column];
        filled += cells->filled;
        words += cells->distinct * 2 > cells->filled ? cells->words : 0;
    }
    return filled > 2 * census->rows && words * 10 >= filled * 9 ? filled : 0;
}

/* As in a list that is wrapped to fill its lines. */
static bool looks_wrapped(const grid *cells, const grid_census *census, size_t filled) {
    size_t in_order = 0;
    size_t pairs = 0;
    for (size_t row = 1; row < grid_row_count(cells); row++, pairs++) {
        const grid_row *above = grid_row_at(cells, row - 1);
        in_order +=
            compare_words(grid_cell(cells, row - 1, 0), grid_cell(cells, row - 1, above->filled - 1)) < 0 &&
            compare_words(grid_cell(cells, row - 1, above->filled - 1), grid_cell(cells, row, 0)) < 0;
    }
    return filled > 0 && pairs > 0 &&
           (in_order * 4 >= pairs * 3 || (census->usual_rows * 5 < census->rows * 4 && census->rows > 2) ||
            filled >= 8 * census->rows);
}

void columns_propose(const grid *cells, table_habits habits, const list_sample *sample, reading base,
                     reading_choice *choice) {
    table_top top = table_top_find(cells, habits, sample);
    bool has_rows = top.row < grid_row_count(cells);
    const grid_row *first =
        has_rows ? grid_row_at(cells, top.row) : &(grid_row){.line = sample->lines_above + 1};
    grid_census census;
    grid_take_census(cells, top.row + (top.kind != FIRST_IS_ROW), &census);
    word_columns columns = find_word_columns(cells, top.kind != FIRST_IS_ROW ? top.row : NO_COLUMN, &census);
    bool has_field = base.field[0] != '\0';
    size_t word_cells = top.kind != FIRST_IS_HEADER && !has_field &&
                                sample_given(sample)->format == FORMAT_AUTO && base.format != FORMAT_SHEET
                            ? count_cells_if_all_words(&census)
                            : 0;
    bool is_wrapped = looks_wrapped(cells, &census, word_cells);
    uint64_t above = top.row > 0 && has_rows ? first->line - 1 : sample->lines_above;
    /* A caller whose entries are not words can tell a heading from them by itself. */
    bool is_top_settled = top.kind != FIRST_IS_UNKNOWN || sample->settings->headings != NULL;
    if (is_top_settled && (columns.is_sure || has_field) && !is_wrapped) {
        base.has_header = top.kind == FIRST_IS_HEADER;
        offer_columns(&columns, 1, above, base, choice);
        return;
    }
    text shown = text_shortened(first->record, 60);
    reading words = sample_reading(sample, FORMAT_WORDS);
    words.separator = base.separator;
    if (is_wrapped) {
        choice_ask(choice, first->line, "is each of '%.*s' an entry, or is it a row of a table?",
                   TEXT_SHOWN(shown));
        choice_add(choice, &words);
    } else if (top.kind == FIRST_IS_UNKNOWN) {
        choice_ask(choice, first->line, "is '%.*s' a header or a row?", TEXT_SHOWN(shown));
    } else {
        choice_ask(choice, first->line, "which field of '%.*s' has the words?", TEXT_SHOWN(shown));
    }
    if (top.kind != FIRST_IS_ROW)
        offer_columns(&columns, MAX_OFFERED_COLUMNS, first->end_line, base, choice);
    if (word_cells > 0)
        choice_add(choice, &words);
    /* What looks like a header above the wrong kind of cell may be a row. */
    if (top.kind != FIRST_IS_HEADER || (!habits.has_header && sample_has_open_top(sample)))
        offer_columns(&columns, MAX_OFFERED_COLUMNS, above, base, choice);
}

bool columns_prepare(const grid *cells, const list_sample *sample, list_layout *layout,
                     list_headings *headings, tilesift_error *error) {
    const reading *chosen = &layout->reading;
    const char *prefix = list_option_prefix(sample->settings);
    bool has_header = chosen->has_header && grid_row_count(cells) > 0;
    grid_census census;
    grid_take_census(cells, has_header, &census);
    headings->count = MAX(headings->count, census.widest);
    if (cells->cells.failed || cells->rows.failed || headings->ends.failed)
        return error_memory(error);
    if (!reading_has_column(chosen, &layout->column) && chosen->field[0] != '\0' &&
        (layout->column = headings_find(headings, text_of(chosen->field))) == FIELD_ABSENT)
        return error_input(error, sample->name, 0,
                           "no column is headed '%s'; give one that is, or a number, to %sfield",
                           chosen->field, prefix);
    if (layout->column >= headings->count && census.rows > 0)
        return error_input(error, sample->name, 0,
                           "there is no field %s, as rows have at most %zu; check %sfield", chosen->field,
                           headings->count, prefix);
    layout->width = census.usual_width;
    layout->has_numbers = census_has_numbers(&census);
    layout->rows_above = has_header ? grid_row_at(cells, 0)->end_line : sample->lines_above;
    for (size_t row = has_header; row < grid_row_count(cells); row++)
        examples_add(&layout->examples, grid_cell(cells, row, layout->column));
    return true;
}
