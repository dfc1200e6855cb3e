#include "darts/checkouts/chart_rows.h"

#include "core/base/number.h"
#include "darts/board/board.h"
#include "io/json/json.h"
#include "io/tables/record.h"
#include "io/tables/table.h"

#define SCORE_NAMES "score|points|left|remaining"
#define ROUTE_NAMES "checkout|route|finish|out|dart 1|dart1|first dart|1st dart"

#define ALTERNATIVE_NAMES "alternative|alternatives|alternate|alt"

enum { COLUMN_SCORE, COLUMN_CHECKOUT, COLUMN_ALTERNATIVE, MAX_SCORE = 1000000, MAX_SIDE_BY_SIDE = 64 };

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

/* What follows the number in "501 checkout chart", "2 dart finishes" or "130 - 101". */
static bool ends_a_heading(text rest) {
    uint64_t number = 0;
    text word = text_of("");
    if (text_starts_with(rest, "-"))
        return number_parse(text_trim(text_from(rest, 1)), MAX_SCORE, &number) && number > BULL;
    text_next_word(&rest, &word);
    return text_is_among(word, "dart|darts|checkout|checkouts|finishes|outs|out|chart|to|and");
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
    bool is_rule = text_starts_with(rows->cells[COLUMN_CHECKOUT], "-") ||
                   text_starts_with(rows->cells[COLUMN_CHECKOUT], ":");
    bool is_prose = rows->cells[COLUMN_SCORE].size == 0 || text_contains(rows->cells[COLUMN_SCORE], ' ');
    return has_cells ? has_dart || (!is_prose && (has_digit || (rows->has_header && !is_rule)))
                     : has_dart && has_digit;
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
        if (!buffer_check(&self->row, error) ||
            (is_row(rows, buffer_text(&self->row), is_above_header) && !pass_on(self, rows->line, error)))
            return false;
    }
    return step == TABLE_ENDED;
}

static table_shape shape_of_pair(size_t repeat) {
    return (table_shape){{SCORE_NAMES, ROUTE_NAMES, ALTERNATIVE_NAMES}, 2, true, repeat};
}

/* One table, which may have several pairs of columns side by side under its header. */
static bool read_table(chart_reader *self, text content, bool is_above_header, tilesift_error *error) {
    bool read = true;
    bool has_more = true;
    for (size_t repeat = 0; read && has_more && repeat < MAX_SIDE_BY_SIDE; repeat++) {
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
    return name.data != NULL ? segment_parse(text_trim(name), &ignored) || is_off_the_board(name)
                             : dom_integer_or(item, -1) >= 0;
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

/* An object's routes are under the names that a table's columns have, or "darts". */
static void append_members(const dom_value *object, buffer *row) {
    size_t start = row->size;
    for (dom_cursor member = {0}; dom_next_member(object, &member);) {
        text key = text_of(member.key);
        bool is_next_dart = text_is_among(key, "dart 2|dart2|dart 3|dart3");
        if (is_next_dart || text_is_among(key, ROUTE_NAMES "|" ALTERNATIVE_NAMES "|routes|checkouts") ||
            (text_is_among(key, "darts") && dom_integer_or(member.value, -1) < 0)) {
            buffer_append_string(row, is_next_dart || row->size == start ? " " : " or ");
            append_routes(member.value, row);
        }
    }
}

static bool pass_on_json(chart_reader *self, const dom_value *routes, tilesift_error *error) {
    buffer_append_byte(&self->row, ' ');
    (dom_kind_of(routes) == DOM_OBJECT ? append_members : append_routes)(routes, &self->row);
    return pass_on(self, self->line, error);
}

/* Any key with a digit is meant as a score, unless it heads a group, as "2-dart" does. */
static bool is_score_key(const dom_cursor *member) {
    uint64_t ignored = 0;
    return number_parse(text_trim(text_of(member->key)), UINT64_MAX, &ignored) ||
           (strpbrk(member->key, "0123456789") != NULL && dom_text(member->value).data != NULL &&
            names_a_dart(dom_text(member->value)));
}

/* Rows are members such as "100": ROUTES, or objects with a score, at any depth. */
static bool read_json(chart_reader *self, const dom_value *value, tilesift_error *error) {
    for (dom_cursor member = {0}; dom_next_member(value, &member);) {
        if (text_is_among(text_of(member.key), SCORE_NAMES)) {
            find_key(self, member.key);
            append_routes(member.value, &self->row);
            return pass_on_json(self, value, error);
        }
    }
    bool read = true;
    for (size_t i = 0; read && dom_kind_of(value) == DOM_ARRAY && i < dom_size(value); i++)
        read = read_json(self, dom_item(value, i), error);
    for (dom_cursor member = {0}; read && dom_next_member(value, &member);) {
        find_key(self, member.key);
        buffer_append_string(&self->row, member.key);
        read = is_score_key(&member) ? pass_on_json(self, member.value, error)
                                     : read_json(self, member.value, error);
    }
    return read;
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
    text rest = buffer_text(&plain);
    for (text line; text_next_line(&rest, &line);)
        if (line_is_fence(line))
            memset(plain.data + (line.data - plain.data), ' ', line.size);
    content = self.rest = buffer_text(&plain);
    if (!is_json(content))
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
