#include "darts/checkouts/chart_rows.h"

#include <inttypes.h>

#include "core/base/number.h"
#include "core/base/utf8_check.h"
#include "darts/board/board.h"
#include "darts/checkouts/chart_literals.h"
#include "io/json/json.h"
#include "io/tables/record.h"
#include "io/tables/table.h"

#define SCORE_NAMES "score|points|left|remaining"
#define ROUTE_NAMES "checkout|route|finish|out|dart 1|dart1|d1|first dart|1st dart"

#define ALTERNATIVE_NAMES "alternative|alternatives|alternate|alt"

enum { COLUMN_SCORE, COLUMN_CHECKOUT, COLUMN_ALTERNATIVE, MAX_SCORE = 1000000, MAX_SIDE_BY_SIDE = 64 };

typedef struct {
    const char *file;
    const monitor *watcher;
    chart_row_handler handle;
    void *context;
    buffer row;
    size_t rows;
    text rest;     /* of JSON, from the last key that was found */
    uint64_t line; /* at which that, or the present table, starts */
    buffer taken;  /* a line_use for each line of the present table */
    bool has_warned;
} chart_reader;

typedef struct {
    bool is_row;
    size_t darts; /* that were handed on */
} line_use;

/* A dart is one with a letter here, as a bare number may be anything. */
typedef struct {
    size_t darts;
    size_t numbers;
    size_t others;
    bool number_leads; /* one comes before the first dart */
} word_counts;

bool chart_row_take_score(text *row, text *typed, uint64_t *score) {
    *typed = text_of("");
    while (text_next_token(row, " \t:", typed) && text_is_among(*typed, "-|+|•"))
        continue;
    *row = text_trim(text_from(*row, text_starts_with(*row, ":")));
    return table_number(*typed, MAX_SCORE, score);
}

/* Emphasis means nothing here, and charts from the web part their darts with the other marks. */
static void blank_out_marks(buffer *content) {
    static const char *const marks[] = {"*", "_", " =", "`", "\u00A0", "\u202F", "–", "—", "→", "·"};
    for (size_t i = 0; i < COUNT_OF(marks) && content->size > 0; i++)
        for (char *at = content->data;
             (at = memmem(at, (size_t)(buffer_end(content) - at), marks[i], strlen(marks[i]))) != NULL;)
            memset(at, ' ', strlen(marks[i]));
}

static bool pass_on(chart_reader *self, uint64_t line, tilesift_error *error) {
    self->rows++;
    blank_out_marks(&self->row);
    return buffer_check(&self->row, error) && utf8_check(buffer_text(&self->row), self->file, line, error) &&
           self->handle(self->context, line, text_trim(buffer_text(&self->row)), error);
}

static word_counts count_words(text words) {
    word_counts counts = {0};
    segment dart;
    uint64_t number = 0;
    for (text word; text_next_token(&words, DART_SEPARATORS "()", &word);) {
        if (table_number(word, MAX_SCORE, &number))
            counts.numbers++;
        else if (segment_parse(word, &dart))
            counts.darts++;
        else
            counts.others++;
        counts.number_leads |= counts.numbers > 0 && counts.darts == 0;
    }
    return counts;
}

static bool names_a_dart(text words) {
    return count_words(words).darts > 0;
}

static size_t darts_if_route(text words) {
    word_counts counts = count_words(words);
    return counts.others <= counts.darts / 2 ? counts.darts : 0;
}

/* As "Score 99: T20 D20" does, and "On 100, aim at T20" does not. */
static bool has_score_and_darts(text words) {
    word_counts counts = count_words(words);
    return counts.darts > 0 && counts.numbers > 0 &&
           (counts.others == 0 || (counts.number_leads && counts.others < counts.darts + counts.numbers));
}

static void warn_of_unread_darts(chart_reader *self, uint64_t line) {
    if (!self->has_warned)
        monitor_notice(self->watcher,
                       "warning: %s:%" PRIu64
                       ": darts under an unknown name are not checked; name them `checkout` or `alternative`",
                       self->file, line);
    self->has_warned = true;
}

/* What follows the number in "501 checkout chart", "2 dart finishes" or "130 - 101". */
static bool ends_a_heading(text rest) {
    uint64_t number = 0;
    text word = text_of("");
    if (text_starts_with(rest, "-"))
        return number_parse(text_trim(text_from(rest, 1)), MAX_SCORE, &number) && number > BULL;
    text_next_word(&rest, &word);
    return text_is_among(word, "dart|darts|checkout|checkouts|finishes|outs|out|chart|to|and");
}

static bool is_dart_headings(text row) {
    static const char *const names[] = {"d1", "d2", "d3"};
    text word;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!text_next_word(&row, &word) || !text_equals_ignore_case(word, names[i]))
            return false;
    return !names_a_dart(row);
}

/* As opposed to a title, a header, a rule or a remark. Above a header, only what is plainly a row is one. */
static bool is_row(const table *rows, text row, bool is_above_header) {
    text first;
    uint64_t score = 0;
    bool has_score = chart_row_take_score(&row, &first, &score);
    bool has_dart = names_a_dart(row);
    bool has_cells = rows->cells[COLUMN_CHECKOUT].size > 0;
    if (is_above_header)
        return has_score && has_dart;
    if (has_score)
        return has_dart || has_cells || !(text_ends_with(first, ".") || ends_a_heading(row));
    bool has_digit = false;
    for (size_t i = 0; i < first.size; i++)
        has_digit |= ascii_is_digit(first.data[i]);
    if (!has_digit && is_dart_headings(row))
        return false;
    bool is_rule = text_starts_with(rows->cells[COLUMN_CHECKOUT], "-") ||
                   text_starts_with(rows->cells[COLUMN_CHECKOUT], ":");
    bool is_prose = rows->cells[COLUMN_SCORE].size == 0 || text_contains(rows->cells[COLUMN_SCORE], ' ');
    return has_cells ? has_dart || (!is_prose && (has_digit || (rows->has_header && !is_rule)))
                     : has_dart && has_digit;
}

static line_use *use_of(const chart_reader *self, uint64_t line) {
    return &BUFFER_ITEMS(line_use, &self->taken)[line - self->line];
}

static void note_as_taken(chart_reader *self, const table *rows) {
    for (uint64_t line = rows->line; line < rows->next_line; line++)
        use_of(self, line)->is_row = true;
    use_of(self, rows->line)->darts += count_words(buffer_text(&self->row)).darts;
}

static bool read_columns(chart_reader *self, table *rows, bool is_above_header, tilesift_error *error) {
    table_step step;
    rows->next_line += self->line - 1;
    while ((step = table_next(rows, error)) == TABLE_ROW_READ) {
        /* Joining the cells also reads charts that have a column for each dart, or no separator at all. */
        self->row.size = 0;
        buffer_append_text(&self->row, rows->has_header && rows->cells[COLUMN_SCORE].size == 0
                                           ? text_of("?")
                                           : rows->cells[COLUMN_SCORE]);
        buffer_append_byte(&self->row, ' ');
        table_append_cell_and_overflow(rows, COLUMN_CHECKOUT, &self->row);
        if (rows->has_header && names_a_dart(rows->cells[COLUMN_ALTERNATIVE])) {
            buffer_append_string(&self->row, " or ");
            buffer_append_text(&self->row, rows->cells[COLUMN_ALTERNATIVE]);
        }
        if (!buffer_check(&self->row, error))
            return false;
        if (!is_row(rows, buffer_text(&self->row), is_above_header))
            continue;
        note_as_taken(self, rows);
        if (!pass_on(self, rows->line, error))
            return false;
    }
    return step == TABLE_ENDED;
}

static table_shape shape_of_pair(size_t repeat) {
    return (table_shape){{SCORE_NAMES, ROUTE_NAMES, ALTERNATIVE_NAMES}, 2, true, repeat};
}

/* Where the first pair's score heading comes again, the next column has the routes, whatever its name. */
static bool open_pair(const chart_reader *self, text content, const table *first, size_t repeat, table *rows,
                      tilesift_error *error) {
    table_shape shape = shape_of_pair(repeat);
    if (!table_open(rows, content, self->file, &shape, error))
        return false;
    if (rows->has_header || repeat == 0)
        return true;
    shape.required = 1;
    if (!table_open(rows, content, self->file, &shape, error))
        return false;
    rows->place[COLUMN_CHECKOUT] = rows->place[COLUMN_SCORE] + 1;
    rows->has_header =
        rows->has_header &&
        text_equals(
            text_trim(record_field(rows->header, rows->separator, rows->place[COLUMN_SCORE]).content),
            text_trim(record_field(first->header, first->separator, first->place[COLUMN_SCORE]).content));
    return true;
}

/* A line that does not fit its table's columns, such as a plain one under a Markdown table. */
static bool read_stray_line(chart_reader *self, text line, uint64_t number, tilesift_error *error) {
    enum { MAX_VISIT = 180 };
    line = text_trim(line);
    if (line_is_comment(line) && (line.size == 1 || !ascii_is_digit(line.data[1])))
        return true;
    self->row.size = 0;
    for (text cell; text_next_token(&line, TABLE_SEPARATORS "\"", &cell); buffer_append_byte(&self->row, ' '))
        buffer_append_text(&self->row, cell);
    text rest = buffer_text(&self->row);
    text first;
    uint64_t score = 0;
    bool starts_with_score = chart_row_take_score(&rest, &first, &score) && score <= MAX_VISIT &&
                             !text_ends_with(first, ".") && !ends_a_heading(rest);
    return buffer_check(&self->row, error) &&
           (!(starts_with_score || has_score_and_darts(buffer_text(&self->row))) ||
            pass_on(self, number, error));
}

static size_t count_darts_in_cells(text line, char separator) {
    size_t darts = 0;
    for (field_end ending = FIELD_SEPARATED; ending == FIELD_SEPARATED;) {
        field cell;
        ending = field_next(&line, separator, &cell);
        darts += darts_if_route(cell.content);
    }
    return darts;
}

static bool read_what_is_left(chart_reader *self, text content, const table *first, tilesift_error *error) {
    uint64_t number = self->line;
    for (text line; text_next_line(&content, &line); number++) {
        const line_use *use = use_of(self, number);
        if (first->has_header && line.data == first->header.data)
            continue;
        if (!use->is_row && !read_stray_line(self, line, number, error))
            return false;
        if (use->darts > 0 && count_darts_in_cells(line, first->separator) > use->darts)
            warn_of_unread_darts(self, number);
    }
    return true;
}

/* One table, which may have several pairs of columns side by side under its header. */
static bool read_table(chart_reader *self, text content, bool is_above_header, tilesift_error *error) {
    size_t line_ends = text_count_line_ends(content);
    self->taken.size = 0;
    for (size_t i = 0; i <= line_ends; i++)
        buffer_append(&self->taken, &(line_use){0}, sizeof(line_use));
    bool read = buffer_check(&self->taken, error);
    table first = {0};
    bool has_more = true;
    for (size_t repeat = 0; read && has_more && repeat < MAX_SIDE_BY_SIDE; repeat++) {
        table rows;
        read = open_pair(self, content, &first, repeat, &rows, error);
        first = repeat == 0 ? rows : first;
        read =
            read && ((repeat > 0 && !rows.has_header) || read_columns(self, &rows, is_above_header, error));
        has_more = rows.has_header;
        table_close(&rows);
    }
    read = read && read_what_is_left(self, content, &first, error);
    self->line += line_ends;
    return read;
}

/* Each header starts another table. */
static bool read_tables(chart_reader *self, text content, tilesift_error *error) {
    table_shape shape = shape_of_pair(0);
    const char *start = content.data;
    table next = {.rest = content};
    for (bool is_first = true;; is_first = false, start = next.header.data) {
        if (!table_open(&next, next.rest, self->file, &shape, error) ||
            !read_table(self, text_between(start, next.has_header ? next.header.data : text_end(content)),
                        is_first && next.has_header, error))
            return false;
        if (!next.has_header)
            return true;
    }
}

static bool is_one_dart(const dom_value *item) {
    segment ignored;
    text name = dom_text(item);
    return name.data != NULL ? segment_parse(text_trim(name), &ignored) || is_off_the_board(name)
                             : dom_integer_or(item, -1) >= 0;
}

static bool has_only_darts(const dom_value *list, size_t from) {
    for (size_t i = from; i < dom_size(list); i++)
        if (!is_one_dart(dom_item(list, i)))
            return false;
    return true;
}

/* A list is one route if each item is one dart, and otherwise several. */
static void append_routes(const dom_value *value, buffer *row) {
    bool is_one_route = has_only_darts(value, 0);
    if (dom_text(value).data != NULL)
        buffer_append_text(row, dom_text(value));
    else if (dom_integer_or(value, -1) >= 0)
        buffer_append_number(row, (uint64_t)dom_integer_or(value, 0));
    else if (dom_kind_of(value) == DOM_OBJECT)
        buffer_append_string(row, "{...}");
    for (size_t i = 0; dom_kind_of(value) == DOM_ARRAY && i < dom_size(value); i++) {
        buffer_append_string(row, i == 0 ? "" : is_one_route ? " " : " or ");
        append_routes(dom_item(value, i), row);
    }
}

/* The tree has no lines, so this follows its strings through the text. `after` is ":" for a key. */
static void find_string(chart_reader *self, const char *string, const char *after) {
    self->row.size = 0;
    buffer_printf(&self->row, "\"%s\"%s", string, after);
    text quoted = buffer_text(&self->row);
    const char *at = memmem(self->rest.data, self->rest.size, quoted.data, quoted.size);
    if (at != NULL) {
        self->line += text_count_line_ends(text_between(self->rest.data, at));
        self->rest = text_between(at + quoted.size, text_end(self->rest));
    }
    self->row.size = 0;
}

/* Of a value, or of its first item at any depth. Its data is NULL if that is no string. */
static text first_string(const dom_value *value) {
    return dom_kind_of(value) == DOM_ARRAY ? first_string(dom_item(value, 0)) : dom_text(value);
}

static bool is_route(const dom_value *value) {
    return first_string(value).data != NULL && darts_if_route(first_string(value)) > 0;
}

/* An object's routes are under the names that a table's columns have, or "darts". */
static void append_members(chart_reader *self, const dom_value *object) {
    buffer *row = &self->row;
    size_t start = row->size;
    for (dom_cursor member = {0}; dom_next_member(object, &member);) {
        text key = text_of(member.key);
        bool is_next_dart = text_is_among(key, "dart 2|dart2|d2|dart 3|dart3|d3");
        if (is_next_dart || text_is_among(key, ROUTE_NAMES "|" ALTERNATIVE_NAMES "|routes|checkouts") ||
            (text_is_among(key, "darts") && dom_integer_or(member.value, -1) < 0)) {
            buffer_append_string(row, is_next_dart || row->size == start ? " " : " or ");
            append_routes(member.value, row);
        } else if (is_route(member.value)) {
            warn_of_unread_darts(self, self->line);
        }
    }
}

static bool pass_on_json(chart_reader *self, const dom_value *routes, tilesift_error *error) {
    buffer_append_byte(&self->row, ' ');
    if (dom_kind_of(routes) == DOM_OBJECT)
        append_members(self, routes);
    else
        append_routes(routes, &self->row);
    return pass_on(self, self->line, error);
}

/* Any key with a digit is meant as a score, unless it heads a group, as "2-dart" does. */
static bool is_score_key(const dom_cursor *member) {
    uint64_t ignored = 0;
    return number_parse(text_trim(text_of(member->key)), UINT64_MAX, &ignored) ||
           (strpbrk(member->key, "0123456789") != NULL && dom_text(member->value).data != NULL &&
            names_a_dart(dom_text(member->value)));
}

static bool is_score_and_route(const dom_value *array) {
    uint64_t ignored = 0;
    text score = dom_text(dom_item(array, 0));
    bool has_score = dom_integer_or(dom_item(array, 0), -1) >= 0 ||
                     (score.data != NULL && number_parse(score, UINT64_MAX, &ignored));
    return has_score && first_string(dom_item(array, 1)).data != NULL;
}

static bool pass_on_array(chart_reader *self, const dom_value *array, tilesift_error *error) {
    find_string(self, first_string(dom_item(array, 1)).data, "");
    append_routes(dom_item(array, 0), &self->row);
    bool is_one_route = has_only_darts(array, 1);
    for (size_t i = 1; i < dom_size(array); i++) {
        buffer_append_string(&self->row, i == 1 || is_one_route ? " " : " or ");
        append_routes(dom_item(array, i), &self->row);
    }
    return pass_on(self, self->line, error);
}

/* It may be a whole row, or else a route whose score was not found. */
static bool read_stray_string(chart_reader *self, text string, tilesift_error *error) {
    bool has_score = has_score_and_darts(string);
    if (!has_score && darts_if_route(string) == 0)
        return true;
    find_string(self, string.data, "");
    buffer_append_string(&self->row, has_score ? "" : "? ");
    buffer_append_text(&self->row, string);
    return pass_on(self, self->line, error);
}

/* Rows are members such as "100": ROUTES, objects with a score, or arrays that start with one, at any depth.
 */
static bool read_json(chart_reader *self, const dom_value *value, tilesift_error *error) {
    if (dom_text(value).data != NULL)
        return read_stray_string(self, dom_text(value), error);
    if (is_score_and_route(value))
        return pass_on_array(self, value, error);
    for (dom_cursor member = {0}; dom_next_member(value, &member);) {
        if (text_is_among(text_of(member.key), SCORE_NAMES)) {
            find_string(self, member.key, ":");
            append_routes(member.value, &self->row);
            return pass_on_json(self, value, error);
        }
    }
    bool read = true;
    for (size_t i = 0; read && dom_kind_of(value) == DOM_ARRAY && i < dom_size(value); i++)
        read = read_json(self, dom_item(value, i), error);
    for (dom_cursor member = {0}; read && dom_next_member(value, &member);) {
        find_string(self, member.key, ":");
        buffer_append_string(&self->row, member.key);
        read = is_score_key(&member) ? pass_on_json(self, member.value, error)
                                     : read_json(self, member.value, error);
    }
    return read;
}

bool chart_each_row(text content, const char *file, const monitor *watcher, chart_row_handler handle,
                    void *context, tilesift_error *error) {
    chart_reader self = {.file = file, .watcher = watcher, .handle = handle, .context = context, .line = 1};
    buffer json = {0};
    dom_value *document = NULL;
    buffer plain = {0};
    buffer_append_text(&plain, content);
    text rest = buffer_text(&plain);
    for (text line; text_next_line(&rest, &line);)
        if (line_is_fence(line))
            memset(plain.data + (line.data - plain.data), ' ', line.size);
    bool read =
        buffer_check(&plain, error) && chart_literals_to_json(buffer_text(&plain), file, &json, error);
    if (read && json.size > 0) {
        self.rest = buffer_text(&json);
        read = dom_parse(self.rest, file, &document, error) && read_json(&self, document, error);
    } else if (read) {
        blank_out_marks(&plain);
        read = read_tables(&self, buffer_text(&plain), error);
    }
    dom_release(document);
    buffer_free(&json);
    buffer_free(&plain);
    buffer_free(&self.taken);
    buffer_free(&self.row);
    return read && (self.rows > 0 ||
                    error_input(error, file, 0, "there is no chart here; give rows of score,checkout"));
}
