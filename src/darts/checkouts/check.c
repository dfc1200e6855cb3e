#include "darts/checkouts/check.h"

#include <inttypes.h>

#include "core/base/escape.h"
#include "darts/checkouts/chart_rows.h"
#include "darts/checkouts/route.h"
#include "io/codecs/sink.h"
#include "io/files/input_file.h"
#include "io/text/text_file.h"

typedef struct {
    const tilesift_darts *rules;
    const char *file;
    router routes;
    buffer *findings;

    /* Of the present row. */
    uint64_t score;
    size_t routes_given;
    buffer faults;
    buffer risk;
} checker;

/* As it is typed, so of any length. */
typedef struct {
    route start;
    size_t count;
    uint64_t sum;
    segment last;
} typed_route;

/* It may be in brackets, or stand in each dart's column. */
static bool says_no_finish(text typed) {
    text first = text_of("");
    text_next_token(&typed, " \t()", &first);
    bool says_more = text_is_among(first, "no|not|bogey");
    for (text word; !says_more && text_next_token(&typed, " \t()", &word);)
        if (!text_equals(word, first))
            return false;
    return says_more || text_is_among(first, "none|n/a|x|impossible");
}

static buffer *new_fault(checker *self) {
    buffer_append_string(&self->faults, self->faults.size > 0 ? "; " : "");
    return &self->faults;
}

static void check_rule(checker *self, dart_rule rule, segment dart, const char *place) {
    if (rule_admits(rule, dart) && dart.ring != RING_NONE)
        return;
    buffer_printf(new_fault(self), "the %s dart is %s", place,
                  rule == RULE_MASTER   ? "not a double or a treble"
                  : rule == RULE_DOUBLE ? "not a double"
                                        : "off the board");
}

static void look_for_risk(checker *self, const route *given) {
    visit_state now = visit_state_at(self->rules, (size_t)self->score);
    for (size_t i = 0; i + 1 < given->count && self->risk.size == 0;
         now = visit_state_after(now, given->darts[i++])) {
        route safer = router_find_safer(&self->routes, now, given->count - i, given->darts[i]);
        if (safer.count == 0)
            continue;
        buffer_printf(&self->risk, "on %zu, ", now.score);
        segment_append(&self->risk, given->darts[i]);
        buffer_append_string(&self->risk, " leaves no finish if it misses, unlike ");
        route_append(&self->risk, &safer);
    }
}

static void end_route(checker *self, typed_route *given) {
    const tilesift_darts *rules = self->rules;
    if (given->count == 0)
        return;
    if (given->sum != self->score)
        buffer_printf(new_fault(self), "the darts add up to %" PRIu64, given->sum);
    check_rule(self, rules->out_rule, given->last, "last");
    if (given->count < darts_min_count(rules) || given->count > rules->max_darts)
        buffer_printf(new_fault(self), "it takes %zu dart%s, not %s %u", given->count,
                      given->count == 1 ? "" : "s",
                      darts_min_count(rules) == rules->max_darts ? "exactly" : "at most", rules->max_darts);
    if (self->faults.size == 0)
        look_for_risk(self, &given->start);
    self->routes_given++;
    *given = (typed_route){0};
}

static bool add_dart(checker *self, text name, typed_route *given) {
    segment dart = {0};
    if (!is_off_the_board(name) && !segment_parse(name, &dart)) {
        buffer_printf(new_fault(self), "'%.*s' is not a dart, such as T20, D16, S5, 25 or BULL",
                      TEXT_SHOWN(name));
        return false;
    }
    if (dart.ring != RING_NONE && !dartboard_has(&self->rules->board, dart))
        buffer_printf(new_fault(self), "%.*s is not on the board", TEXT_SHOWN(name));
    if (dart.ring != RING_NONE && given->sum == 0)
        check_rule(self, self->rules->in_rule, dart, "first");
    if (given->count++ < MAX_DARTS)
        given->start.darts[given->start.count++] = dart;
    given->sum += segment_value(dart);
    given->last = dart;
    return true;
}

/* Another route starts after "or", at a bracket, or at a slash or semicolon once the darts add up. */
static void check_routes(checker *self, text typed) {
    typed_route given = {0};
    const char *previous_end = typed.data;
    for (text name; text_next_token(&typed, DART_SEPARATORS "()", &name); previous_end = text_end(name)) {
        text gap = text_between(previous_end, name.data);
        bool is_or = text_equals_ignore_case(name, "or");
        uint64_t value = 0;
        /* As in Bull (50). */
        if (text_ends_with(gap, "(") && text_starts_with(typed, ")") && given.count > 0 &&
            number_parse(name, UINT8_MAX, &value) && value == segment_value(given.last))
            continue;
        bool is_whole = given.sum == self->score;
        if (is_or || text_contains(gap, '(') ||
            (is_whole && (text_contains(gap, ')') || text_contains(gap, '/') || text_contains(gap, ';'))))
            end_route(self, &given);
        if (!is_or && !add_dart(self, name, &given))
            return;
    }
    end_route(self, &given);
}

static void check_score(checker *self, text routes) {
    self->routes_given = 0;
    if (!says_no_finish(routes))
        check_routes(self, routes);
    if (self->routes_given > 0 || self->faults.size > 0)
        return;
    route best = router_find(&self->routes, (size_t)self->score);
    if (best.count > 0)
        buffer_append_string(new_fault(self), "no route is given, but there is ");
    route_append(&self->faults, &best);
}

static bool check_row(void *context, uint64_t line, text row, tilesift_error *error) {
    checker *self = context;
    text routes = row;
    text typed;
    self->faults.size = self->risk.size = 0;
    if (!chart_row_take_score(&routes, &typed, &self->score))
        buffer_printf(new_fault(self), "'%.*s' is not a score", TEXT_SHOWN(typed));
    else if (range_holds(self->rules->asked, self->score))
        check_score(self, routes);
    if (self->faults.size > 0) {
        escape_plain(self->findings, text_of(self->file));
        buffer_printf(self->findings, ":%" PRIu64 ":", line);
        for (text word; text_next_word(&row, &word);) {
            buffer_append_byte(self->findings, ' ');
            escape_plain(self->findings, word);
        }
        buffer_append_string(self->findings, ": ");
        escape_plain(self->findings, buffer_text(&self->faults));
        buffer_append_byte(self->findings, '\n');
    } else if (self->risk.size > 0) {
        monitor_notice(self->routes.watcher, "warning: %s:%" PRIu64 ": %s", self->file, line,
                       buffer_string(&self->risk));
    }
    return buffer_check(&self->faults, error) && buffer_check(&self->risk, error);
}

bool chart_check(const tilesift_darts *rules, text content, const char *file, buffer *findings,
                 const monitor *watcher, tilesift_error *error) {
    checker self = {.rules = rules, .file = file, .findings = findings};
    bool read =
        router_init(&self.routes, rules, (size_t)rules->scores.high, rules->max_darts, watcher, error) &&
        chart_each_row(content, file, watcher, check_row, &self, error);
    router_free(&self.routes);
    buffer_free(&self.faults);
    buffer_free(&self.risk);
    return read;
}

tilesift_status tilesift_darts_check_with_run(const tilesift_darts *darts, const char *chart,
                                              const char *output, const tilesift_run_options *run,
                                              tilesift_error *error) {
    monitor watcher;
    if (!monitor_init(&watcher, run, error))
        return error->status;
    buffer content = {0};
    buffer findings = {0};
    bool right = output_check_not_input(output, chart, error) && text_file_read(chart, &content, error) &&
                 chart_check(darts, buffer_text(&content), input_name(chart), &findings, &watcher, error) &&
                 sink_save(output, OUTPUT_REPLACE, &findings, error);
    size_t wrong = text_count_line_ends(buffer_text(&findings));
    right = right && (wrong == 0 || error_set(error, TILESIFT_NEGATIVE, "%zu %s wrong", wrong,
                                              wrong == 1 ? "row is" : "rows are"));
    buffer_free(&content);
    buffer_free(&findings);
    return error_status(right, error);
}

tilesift_status tilesift_darts_check(const tilesift_darts *darts, const char *chart, const char *output,
                                     tilesift_error *error) {
    return tilesift_darts_check_with_run(darts, chart, output, NULL, error);
}
