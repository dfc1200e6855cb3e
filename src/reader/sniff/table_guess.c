#include "reader/sniff/table_guess.h"

#include "core/base/number.h"
#include "io/tables/record.h"
#include "reader/sniff/cells.h"

enum { SURVEYED_COLUMNS = 64, SURVEYED_ROWS = 1000, MAX_HEADING_ROWS = 30 };
#define NO_COLUMN SIZE_MAX

typedef struct {
    text record;
    char separator;
    size_t fields;
    size_t filled;
    bool has_number;
    bool set_apart; /* an empty row comes before it */
    text cells[SURVEYED_COLUMNS];
} table_row;

/* Takes the next record that has something in it. A Markdown table's rule has not. */
static bool next_row(text *rest, char separator, table_row *row) {
    for (bool passed_empty_row = false; rest->size > 0;) {
        *row = (table_row){.separator = separator};
        text before = *rest;
        if (record_next(rest, separator, &row->record) == FIELD_UNCLOSED) {
            *rest = before;
            text_next_line(rest, &row->record);
        }
        text cells = row->record;
        for (field_end ending = FIELD_SEPARATED; ending == FIELD_SEPARATED; row->fields++) {
            field taken;
            ending = field_next(&cells, separator, &taken);
            text cell = text_trim(taken.content);
            row->filled += cell.size > 0 && !text_starts_with(cell, "--") && !text_starts_with(cell, ":-") &&
                           cell.data[0] != '\x1A';
            row->has_number |= looks_like_number(cell);
            if (row->fields < SURVEYED_COLUMNS)
                row->cells[row->fields] = cell;
        }
        /* A column of row numbers is often headed #. */
        bool comment = line_is_comment(row->record) && !(row->cells[0].size == 1 && row->filled > 1);
        row->set_apart = passed_empty_row;
        passed_empty_row |= row->filled == 0;
        if (row->filled > 0 && !comment && !line_is_fence(row->record))
            return true;
    }
    return false;
}

typedef struct {
    size_t rows;
    size_t divided; /* rows of several fields */
    size_t widest;
    size_t usual_width_rows;
    size_t rows_by_width[SURVEYED_COLUMNS + 1];
    struct {
        size_t filled;
        size_t numbers;
        size_t words;
        size_t single_words; /* with no space or other separator */
    } columns[SURVEYED_COLUMNS];
} survey;

static bool is_single_word(text cell) {
    text token;
    return looks_like_word(cell) && text_next_token(&cell, " " TABLE_SEPARATORS, &token) && cell.size == 0;
}

static survey survey_of(text body, char separator) {
    survey self = {0};

    for (table_row row; self.rows < SURVEYED_ROWS && next_row(&body, separator, &row); self.rows++) {
        /* A tab beside a lone word is padding. */
        self.divided += separator == '\t' ? row.filled > 1 : row.fields > 1;
        self.widest = MAX(self.widest, row.fields);
        size_t width = MIN(row.fields, SURVEYED_COLUMNS);
        self.rows_by_width[width]++;
        self.usual_width_rows = MAX(self.usual_width_rows, width > 1 ? self.rows_by_width[width] : 0);
        for (size_t i = 0; i < width; i++) {
            self.columns[i].filled += row.cells[i].size > 0;
            self.columns[i].numbers += looks_like_number(row.cells[i]);
            self.columns[i].words += looks_like_word(row.cells[i]);
            self.columns[i].single_words += is_single_word(row.cells[i]);
        }
    }
    return self;
}

static bool is_number_column(const survey *self, size_t column) {
    return self->columns[column].numbers * 3 >= self->columns[column].filled * 2 &&
           self->columns[column].numbers * 2 >= MAX(self->rows, 1);
}

static bool has_number_column(const survey *self) {
    for (size_t i = 0; i < SURVEYED_COLUMNS; i++)
        if (is_number_column(self, i))
            return true;
    return false;
}

static size_t first_word_column(const survey *self) {
    for (size_t i = 0; i < SURVEYED_COLUMNS; i++)
        if (self->columns[i].words * 2 > self->rows)
            return i;
    for (size_t i = 0; i < SURVEYED_COLUMNS; i++)
        if (self->columns[i].filled > 0 && !is_number_column(self, i))
            return i;
    return 0;
}

static bool is_text_above_numbers(const table_row *row, text below) {
    survey rest = survey_of(below, row->separator);
    bool found = false;
    for (size_t i = 0; i < MIN(row->fields, SURVEYED_COLUMNS); i++) {
        if (is_number_column(&rest, i) && looks_like_number(row->cells[i]))
            return false;
        found |= is_number_column(&rest, i) && !looks_like_no_value(row->cells[i]);
    }
    return found;
}

/* The column that `wanted` names, or with NULL, that has one of the usual names. */
static size_t find_named_column(const table_row *row, const char *wanted, text *name) {
    text cells = row->record;
    field_end ending = FIELD_SEPARATED;
    for (size_t column = 0; ending == FIELD_SEPARATED; column++) {
        field taken;
        ending = field_next(&cells, row->separator, &taken);
        *name = text_trim(taken.content);
        if (wanted ? text_equals_ignore_case(*name, wanted) : names_word_column(*name) && !row->has_number)
            return column;
    }
    *name = text_of("");
    return NO_COLUMN;
}

typedef struct {
    size_t column; /* NO_COLUMN if there is none */
    text name;
    text record;
    size_t fields;
    size_t rows_above;
    text below;
} named_header;

typedef struct {
    size_t fullest;
    size_t lone_words;
    bool labelled; /* as in "Source:,Collins" */
} rows_above;

/* "word" is a word too, so a later row is the header only if something sets it off from those above. */
static bool stands_out(const table_row *row, size_t column, rows_above above, text below) {
    for (size_t i = 0; i < MIN(row->fields, SURVEYED_COLUMNS); i++)
        if (i != column && names_other_column(row->cells[i]))
            return true;
    survey rest = survey_of(below, row->separator);
    bool in_another_column = column != first_word_column(&rest) && column < SURVEYED_COLUMNS &&
                             rest.columns[column].single_words * 2 > rest.rows && row->filled == rest.widest;
    return (above.fullest < row->filled && above.lone_words <= 1) || above.labelled || row->set_apart ||
           in_another_column || is_text_above_numbers(row, below);
}

static named_header find_named_header(text body, char separator, const char *wanted) {
    named_header self = {.column = NO_COLUMN};
    rows_above above = {0};
    table_row row;
    for (size_t gaps = 0; self.rows_above < MAX_HEADING_ROWS && next_row(&body, separator, &row);
         self.rows_above++) {
        gaps += row.set_apart;
        row.set_apart &= gaps == 1 && self.rows_above > 0; /* else the whole list may be double-spaced */
        self.column = find_named_column(&row, wanted, &self.name);
        if (self.column != NO_COLUMN &&
            (wanted != NULL || self.rows_above == 0 || stands_out(&row, self.column, above, body))) {
            self.record = row.record;
            self.fields = row.fields;
            self.below = body;
            return self;
        }
        above.fullest = MAX(above.fullest, row.filled);
        above.lone_words += row.filled == 1 && is_single_word(row.cells[0]);
        above.labelled |= text_ends_with(row.cells[0], ":");
    }
    return (named_header){.column = NO_COLUMN};
}

static const char *wanted_name(const layout_guess *guess) {
    uint64_t ignored = 0;
    const char *wanted = guess->settings->field;
    return wanted != NULL && !number_parse(text_of(wanted), UINT64_MAX, &ignored) ? wanted : NULL;
}

static char declared_separator(text *body) {
    text rest = *body;
    text line = {"", 0};
    text_next_line(&rest, &line);
    char separator = record_declared_separator(line);
    if (separator != 0)
        *body = rest;
    return separator;
}

/* Higher is likelier; 0 is no table. */
static size_t weigh_separator(const layout_guess *guess, char separator, table_evidence *evidence) {
    named_header header = find_named_header(guess->body, separator, wanted_name(guess));
    bool headed = header.column != NO_COLUMN && header.fields > 1;
    survey rows = survey_of(headed ? header.below : guess->body, separator);
    bool asked = guess->settings->format == FORMAT_CSV || guess->settings->field != NULL;
    bool single_words = rows.columns[first_word_column(&rows)].single_words * 2 > rows.rows;
    bool mostly_divided = rows.divided * 2 > rows.rows;
    headed = headed && (mostly_divided || rows.rows == 0 || (header.rows_above == 0 && header.column == 0));
    /* A definition may hold ", term," too, but definitions are not all as wide as each other. */
    bool regular = headed && rows.rows_by_width[MIN(header.fields, SURVEYED_COLUMNS)] * 5 >= rows.rows * 4;
    *evidence =
        (table_evidence){separator, regular || separator == '\t', single_words || has_number_column(&rows)};
    bool lone_row_counts = asked || has_number_column(&rows) || is_named_as_table(guess->name);
    if (!headed && !(mostly_divided && (rows.divided > 1 || lone_row_counts)))
        return 0;
    return 1 + rows.usual_width_rows +
           ((size_t)4 * headed + single_words + (separator == '\t')) * SURVEYED_ROWS;
}

table_evidence table_guess_separator(const layout_guess *guess) {
    text body = guess->body;
    table_evidence best = {.separator = declared_separator(&body)};
    best.certain = best.separator != 0;
    size_t best_weight = best.certain ? SIZE_MAX : 0;
    for (const char *separator = TABLE_SEPARATORS; *separator != '\0'; separator++) {
        table_evidence evidence = {0};
        size_t weight = text_contains(body, *separator) ? weigh_separator(guess, *separator, &evidence) : 0;
        if (weight > best_weight) {
            best_weight = weight;
            best = evidence;
        }
    }
    return best;
}

/* Skips titles, which stand alone in their rows, and text above a column of numbers. */
static void skip_unnamed_heading(layout_guess *guess, char separator) {
    enum { MAX_ROWS = 6 };
    text rest = guess->body;
    bool only_titles = true;
    table_row row;
    for (size_t i = 0; i < MAX_ROWS && !guess->skipped_header && next_row(&rest, separator, &row); i++) {
        bool sentence = count_words(row.cells[0]) > 2 || (row.filled == 1 && count_words(row.cells[0]) > 1);
        text after = rest;
        table_row next;
        bool above_header = sentence && next_row(&after, separator, &next) && next.filled > 1 &&
                            is_text_above_numbers(&next, after);
        if (row.filled > 1 && !above_header && !is_text_above_numbers(&row, rest))
            return;
        guess->skipped_header = row.filled > 1 && !above_header;
        if (guess->skipped_header)
            guess->header = row.record;
        /* One lone word may be a title. More are entries that lack their numbers. */
        if (!sentence && !guess->skipped_header && !only_titles)
            return;
        only_titles &= sentence;
        guess->skipped_title |= only_titles && !guess->skipped_header;
        if (guess->skipped_header || only_titles)
            guess->body = rest;
    }
}

static void skip_markdown_rule(layout_guess *guess) {
    text rest = guess->body;
    text line;
    text token;
    if (text_next_line(&rest, &line) && text_contains(line, '-') && !text_next_token(&line, "|-: ", &token))
        guess->body = rest;
}

static size_t take_heading(layout_guess *guess, char separator, bool declared) {
    const char *wanted = wanted_name(guess);
    if (guess->settings->exact_skip && wanted == NULL)
        return NO_COLUMN;
    named_header header = find_named_header(guess->body, separator, wanted);
    bool may_have_header = header.fields > 1 || wanted != NULL || declared || guess->sheet != NULL ||
                           is_named_as_table(guess->name);
    if (header.column != NO_COLUMN && may_have_header) {
        guess->body = header.below;
        guess->header = header.record;
        guess->column_name = header.name;
        guess->skipped_header = true;
        guess->skipped_title |= header.rows_above > 0;
    } else if (survey_of(guess->body, separator).divided > 0) {
        skip_unnamed_heading(guess, separator);
    }
    if (guess->skipped_header)
        skip_markdown_rule(guess);
    return may_have_header ? header.column : NO_COLUMN;
}

/* Whether a field starts with a quote that is text. */
static bool has_bare_quotes(const layout_guess *guess) {
    text rest = guess->body;
    if (!guess->is_whole)
        rest.size = records_whole_size(rest, '\t');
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

static size_t usual_width(const survey *rows) {
    size_t usual = 1;
    for (size_t width = 2; width <= SURVEYED_COLUMNS; width++)
        usual = rows->rows_by_width[width] > rows->rows_by_width[usual] ? width : usual;
    return usual;
}

/* `column` is the one that a heading names. */
static bool choose_column(layout_guess *guess, char separator, size_t column, tilesift_error *error) {
    const char *wanted = guess->settings->field;
    survey rows = survey_of(guess->body, separator);
    uint64_t number = 0;
    if (wanted != NULL && number_parse(text_of(wanted), SIZE_MAX, &number)) {
        if (number > rows.widest && rows.rows > 0)
            return error_input(error, guess->name, 0,
                               "there is no field %s, as rows have at most %zu; check %s", wanted,
                               rows.widest, list_layout_options(guess->settings));
        if (column + 1 != number)
            guess->column_name.size = 0;
        column = (size_t)number - 1;
    } else if (wanted != NULL && column == NO_COLUMN) {
        return error_input(error, guess->name, 0,
                           "no column is headed '%s'; give one that is, or a number, to %sfield", wanted,
                           list_option_prefix(guess->settings));
    }
    guess->layout.kind = LAYOUT_TABLE;
    guess->layout.separator = separator;
    guess->layout.field = column != NO_COLUMN ? column : first_word_column(&rows);
    guess->layout.has_numbers = has_number_column(&rows);
    guess->layout.has_bare_quotes = separator == '\t' && has_bare_quotes(guess);
    guess->layout.is_sheet = guess->sheet != NULL;
    guess->layout.usual_width = usual_width(&rows);
    if (guess->header.size > 0 && !guess->settings->reads_as_first_release)
        guess->layout.header = header_hash_of(guess->header, separator);
    guess->several_columns = rows.widest > 1 || text_contains(guess->body, '"');
    return true;
}

bool table_guess_columns(layout_guess *guess, char separator, tilesift_error *error) {
    bool declared = !guess->settings->exact_skip && declared_separator(&guess->body) != 0;
    return choose_column(guess, separator, take_heading(guess, separator, declared), error);
}

bool table_guess_under_header(layout_guess *guess, char separator, tilesift_error *error) {
    record_next(&guess->body, separator, &guess->header);
    guess->skipped_header = true;
    table_row header = {.record = guess->header, .separator = separator};
    if (guess->settings->holds_scores && guess->settings->field == NULL) {
        size_t column = find_named_column(&header, "score", &guess->column_name);
        return column != NO_COLUMN ? choose_column(guess, separator, column, error)
                                   : error_input(error, guess->name, 0,
                                                 "no key is named score; name the right one with --field");
    }
    return choose_column(guess, separator,
                         find_named_column(&header, wanted_name(guess), &guess->column_name), error);
}
