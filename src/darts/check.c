#include "darts/check.h"

#include <inttypes.h>

#include "base/escape.h"
#include "codecs/sink.h"
#include "darts/route.h"
#include "encodings/text_file.h"
#include "files/input_file.h"
#include "tables/table.h"

enum { COLUMN_SCORE, COLUMN_CHECKOUT, HIGHEST_SCORE = 1000000 };

typedef struct {
    const tilesift_darts *rules;
    router routes;
    buffer row;    /* the score and the darts, as typed */
    buffer faults; /* of that row */
    size_t rows;
} checker;

static bool says_no_finish(text typed) {
    return text_is_among(typed, "bogey|bogey number|none|n/a|x|impossible") ||
           text_equals_ignore_case(text_first(typed, 3), "no ") ||
           text_equals_ignore_case(text_first(typed, 4), "not ");
}

static buffer *new_fault(checker *self) {
    buffer_append_string(&self->faults, self->faults.size > 0 ? "; " : "");
    return &self->faults;
}

static void check_rule(checker *self, dart_rule rule, segment dart, const char *place) {
    if (rule_admits(rule, dart))
        return;
    buffer_printf(new_fault(self), "the %s dart is not a double%s", place,
                  rule == RULE_MASTER ? " or a treble" : "");
}

static bool check_route(checker *self, uint64_t score, text typed, tilesift_error *error) {
    const tilesift_darts *rules = self->rules;
    uint64_t sum = 0;
    size_t count = 0;
    segment dart = {0};
    for (text name; !says_no_finish(typed) && text_next_token(&typed, DART_SEPARATORS, &name); count++) {
        if (!segment_parse(text_trim(name), &dart))
            return error_set(error, TILESIFT_BAD_INPUT, NOT_A_DART, TEXT_SHOWN(name));
        if (!dartboard_has(&rules->board, dart))
            buffer_printf(new_fault(self), "%.*s is not on the board", TEXT_SHOWN(name));
        if (count == 0)
            check_rule(self, rules->in_rule, dart, "first");
        sum += segment_value(dart);
    }
    if (count == 0) {
        route best = router_find(&self->routes, (size_t)score);
        if (best.count > 0)
            buffer_append_string(new_fault(self), "no route is given, but there is ");
        route_append(&self->faults, &best);
        return true;
    }
    if (sum != score)
        buffer_printf(new_fault(self), "the darts add up to %" PRIu64, sum);
    check_rule(self, rules->out_rule, dart, "last");
    if (count < rules->fewest_darts || count > rules->most_darts)
        buffer_printf(new_fault(self), "it takes %zu dart%s, not %s %u", count, count == 1 ? "" : "s",
                      rules->fewest_darts == rules->most_darts ? "exactly" : "at most", rules->most_darts);
    return true;
}

/* Charts from the web part their darts with these. */
static void blank_out_dashes(buffer *row) {
    static const char *const marks[] = {"\u00A0", "\u202F", "–", "—", "→", "·"};
    for (size_t i = 0; i < COUNT_OF(marks) && row->size > 0; i++)
        for (char *at; (at = memmem(row->data, row->size, marks[i], strlen(marks[i]))) != NULL;)
            memset(at, ' ', strlen(marks[i]));
}

static bool check_row(checker *self, const table *rows, buffer *findings, tilesift_error *error) {
    /* Joining the cells also reads charts that have a column for each dart, or no separator at all. */
    self->row.size = self->faults.size = 0;
    buffer_append_text(&self->row, rows->cells[COLUMN_SCORE]);
    buffer_append_byte(&self->row, ' ');
    table_append_cell_and_overflow(rows, COLUMN_CHECKOUT, &self->row);
    blank_out_dashes(&self->row);
    if (rows->has_header && rows->cells[COLUMN_SCORE].size == 0)
        return error_set(error, TILESIFT_BAD_INPUT, "the row has a route but no score; add it");
    text rest = buffer_text(&self->row);
    text first = {"", 0};
    uint64_t score = 0;
    text_next_token(&rest, " \t:", &first);
    rest = text_trim(text_from(rest, text_starts_with(rest, ":")));
    if (!table_number(first, HIGHEST_SCORE, &score)) {
        bool has_digit = false;
        for (size_t i = 0; i < first.size; i++)
            has_digit |= ascii_is_digit(first.data[i]);
        bool heading = self->rows == 0 && !has_digit && (!rows->has_header || text_starts_with(first, "-"));
        return buffer_check(&self->row, error) &&
               (heading || error_set(error, TILESIFT_BAD_INPUT, "'%.*s' is not a score; give a whole number",
                                     TEXT_SHOWN(first)));
    }
    self->rows++;
    if (!range_holds(self->rules->asked, score))
        return true;
    if (!check_route(self, score, rest, error))
        return false;
    if (self->faults.size > 0) {
        escape_plain(findings, text_of(rows->name));
        buffer_printf(findings, ":%" PRIu64 ": ", rows->line);
        escape_plain(findings, text_trim(buffer_text(&self->row)));
        buffer_append_string(findings, ": ");
        escape_plain(findings, buffer_text(&self->faults));
        buffer_append_byte(findings, '\n');
    }
    return buffer_check(&self->row, error) && buffer_check(&self->faults, error);
}

/* Sets *more if the header shows that another pair of columns may follow. */
static bool check_columns(checker *self, text content, const char *file, size_t repeat, bool *more,
                          buffer *findings, tilesift_error *error) {
    table_shape shape = {
        {"score|points|left|remaining", "checkout|route|finish|out|dart 1|dart1|first dart|1st dart"},
        2,
        true,
        repeat};
    table rows;
    table_step step = table_open(&rows, content, file, &shape, error) ? TABLE_ENDED : TABLE_FAILED;
    *more = rows.has_header;
    if (step == TABLE_ENDED && (repeat == 0 || rows.has_header))
        while ((step = table_next(&rows, error)) == TABLE_ROW_READ)
            if (!check_row(self, &rows, findings, error)) {
                error_locate(error, file, rows.line);
                break;
            }
    table_close(&rows);
    return step == TABLE_ENDED;
}

bool chart_check(const tilesift_darts *rules, text content, const char *file, buffer *findings,
                 tilesift_error *error) {
    enum { MOST_SIDE_BY_SIDE = 64 };
    checker self = {.rules = rules};
    bool read = router_init(&self.routes, rules, (size_t)rules->scores.high, rules->most_darts - 1, error);
    bool more = true;
    for (size_t repeat = 0; read && more && repeat < MOST_SIDE_BY_SIDE; repeat++)
        read = check_columns(&self, content, file, repeat, &more, findings, error);
    router_free(&self.routes);
    buffer_free(&self.row);
    buffer_free(&self.faults);
    return read && (self.rows > 0 ||
                    error_input(error, file, 0, "there is no chart here; give rows of score,checkout"));
}

tilesift_status tilesift_darts_check(const tilesift_darts *darts, const char *chart, const char *output,
                                     tilesift_error *error) {
    buffer content = {0};
    buffer findings = {0};
    bool right = output_check_not_input(output, chart, error) &&
                 text_file_read(chart, text_of(""), &content, error) &&
                 chart_check(darts, buffer_text(&content), input_name(chart), &findings, error) &&
                 sink_save(output, OUTPUT_REPLACE, &findings, error);
    size_t wrong = text_count_line_ends(buffer_text(&findings));
    right = right && (wrong == 0 || error_set(error, TILESIFT_NEGATIVE, "%zu %s wrong", wrong,
                                              wrong == 1 ? "row is" : "rows are"));
    buffer_free(&content);
    buffer_free(&findings);
    return error_status(right, error);
}
