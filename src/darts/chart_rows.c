#include "darts/chart_rows.h"

#include "base/number.h"
#include "darts/board.h"
#include "tables/table.h"
#include "json/json.h"

#define SCORE_NAMES "score|points|left|remaining"
#define ROUTE_NAMES "checkout|route|finish|out|dart 1|dart1|first dart|1st dart"

enum { COLUMN_SCORE, COLUMN_CHECKOUT, HIGHEST_SCORE = 1000000, MOST_SIDE_BY_SIDE = 64 };

typedef struct {
    const char *file;
    chart_row_handler handle;
    void *context;
    buffer row;
    size_t rows;
    text rest;     /* of JSON, from the last key that was found */
    uint64_t line; /* at which that, or the present table, starts */
} chart_reader;

bool chart_row_take_score(text *row, text *typed, uint64_t *score) {
    *typed = text_of("");
    text_next_token(row, " \t:", typed);
    *row = text_trim(text_from(*row, text_starts_with(*row, ":")));
    return table_number(*typed, HIGHEST_SCORE, score);
}

/* Emphasis means nothing here, and charts from the web part their darts with the other marks. */
static void blank_out_marks(buffer *content) {
    static const char *const marks[] = {"*", "_", "`", "\u00A0", "\u202F", "–", "—", "→", "·"};
    for (size_t i = 0; i < COUNT_OF(marks) && content->size > 0; i++)
        for (char *at = content->data;
             (at = memmem(at, (size_t)(buffer_end(content) - at), marks[i], strlen(marks[i]))) != NULL;)
            memset(at, ' ', strlen(marks[i]));
}

static bool pass_on(chart_reader *self, uint64_t line, tilesift_error *error) {
    self->rows++;
    blank_out_marks(&self->row);
    return buffer_check(&self->row, error) &&
           self->handle(self->context, line, text_trim(buffer_text(&self->row)), error);
}

static bool names_a_dart(text words) {
    segment ignored;
    for (text word; text_next_token(&words, DART_SEPARATORS "()", &word);)
        if (!ascii_is_digit(word.data[0]) && segment_parse(word, &ignored))
            return true;
    return false;
}

/* As opposed to a title, a header or a remark. Above a header, only what is plainly a row is one. */
static bool is_row(const table *rows, text row, bool is_above_header) {
    text first;
    uint64_t score = 0;
    bool has_score = chart_row_take_score(&row, &first, &score);
    bool has_dart = names_a_dart(row);
    if (is_above_header)
        return has_score && has_dart;
    if (has_score)
        return has_dart || !text_ends_with(first, "."); /* which numbers a heading */
    bool has_digit = false;
    for (size_t i = 0; i < first.size; i++)
        has_digit |= ascii_is_digit(first.data[i]);
    bool has_cells = rows->cells[COLUMN_CHECKOUT].size > 0;
    bool is_prose = text_contains(rows->cells[COLUMN_SCORE], ' ') && !has_digit;
    return !is_prose && (has_cells ? has_dart || has_digit : has_dart && has_digit);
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
        if (!buffer_check(&self->row, error) ||
            (is_row(rows, buffer_text(&self->row), is_above_header) && !pass_on(self, rows->line, error)))
            return false;
    }
    return step == TABLE_ENDED;
}

static table_shape shape_of_pair(size_t repeat) {
    return (table_shape){{SCORE_NAMES, ROUTE_NAMES}, 2, true, repeat};
}

/* One table, which may have several pairs of columns side by side under its header. */
static bool read_table(chart_reader *self, text content, bool is_above_header, tilesift_error *error) {
    bool read = true;
    bool has_more = true;
    for (size_t repeat = 0; read && has_more && repeat < MOST_SIDE_BY_SIDE; repeat++) {
        table_shape shape = shape_of_pair(repeat);
        table rows;
        read = table_open(&rows, content, self->file, &shape, error) &&
               ((repeat > 0 && !rows.has_header) || read_columns(self, &rows, is_above_header, error));
        has_more = rows.has_header;
        table_close(&rows);
    }
    self->line += text_count_line_ends(content);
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
    return name.data != NULL ? segment_parse(text_trim(name), &ignored) : dom_integer_or(item, -1) >= 0;
}

/* A list is one route if each item is one dart, and otherwise several. */
static void append_routes(const dom_value *value, buffer *row) {
    bool is_one_route = true;
    for (size_t i = 0; i < dom_size(value); i++)
        is_one_route &= is_one_dart(dom_item(value, i));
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

/* The tree has no lines, so this follows its keys through the text. */
static void find_key(chart_reader *self, const char *key) {
    self->row.size = 0;
    buffer_printf(&self->row, "\"%s\"", key);
    text quoted = buffer_text(&self->row);
    for (const char *at = self->rest.data;
         quoted.size > 0 &&
         (at = memmem(at, (size_t)(text_end(self->rest) - at), quoted.data, quoted.size)) != NULL;
         at++) {
        text after = text_between(at + quoted.size, text_end(self->rest));
        if (text_starts_with(after, ":") || text_starts_with(after, " :")) {
            self->line += text_count_line_ends(text_between(self->rest.data, at));
            self->rest = after;
            break;
        }
    }
    self->row.size = 0;
}

static bool pass_on_json(chart_reader *self, const dom_value *routes, tilesift_error *error) {
    buffer_append_byte(&self->row, ' ');
    append_routes(routes, &self->row);
    return pass_on(self, self->line, error);
}

/* Rows are members such as "100": ROUTES, or objects with a score and a route, at any depth. */
static bool read_json(chart_reader *self, const dom_value *value, tilesift_error *error) {
    const dom_value *score = NULL;
    const dom_value *routes = NULL;
    bool read = true;
    for (size_t i = 0; read && dom_kind_of(value) == DOM_ARRAY && i < dom_size(value); i++)
        read = read_json(self, dom_item(value, i), error);
    for (dom_cursor member = {0}; read && dom_next_member(value, &member);) {
        find_key(self, member.key);
        if (ascii_is_digit(member.key[0]) && dom_kind_of(member.value) != DOM_OBJECT) {
            buffer_append_string(&self->row, member.key);
            read = pass_on_json(self, member.value, error);
        } else if (text_is_among(text_of(member.key), SCORE_NAMES)) {
            score = member.value;
        } else {
            routes = text_is_among(text_of(member.key), ROUTE_NAMES "|darts") ? member.value : routes;
            read = read_json(self, member.value, error);
        }
    }
    if (!read || score == NULL || routes == NULL)
        return read;
    self->row.size = 0;
    append_routes(score, &self->row);
    return pass_on_json(self, routes, error);
}

static bool is_json(text content) {
    text first = text_of("");
    text_next_token(&content, " \t\r\n[", &first);
    return text_starts_with(first, "{");
}

bool chart_each_row(text content, const char *file, chart_row_handler handle, void *context,
                    tilesift_error *error) {
    chart_reader self = {file, handle, context, {0}, 0, content, 1};
    dom_value *document = NULL;
    buffer plain = {0};
    buffer_append_text(&plain, content);
    blank_out_marks(&plain);
    bool read = is_json(content)
                    ? dom_parse(content, file, &document, error) && read_json(&self, document, error)
                    : buffer_check(&plain, error) && read_tables(&self, buffer_text(&plain), error);
    dom_release(document);
    buffer_free(&plain);
    buffer_free(&self.row);
    return read && (self.rows > 0 ||
                    error_input(error, file, 0, "there is no chart here; give rows of score,checkout"));
}
