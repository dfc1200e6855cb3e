/* Playing one player's darts through a leg. */
#include "darts/board/rules.h"
#include "io/codecs/sink.h"

typedef struct {
    int left;
    bool opened; /* a dart has met the in rule */
} leg_standing;

typedef struct {
    const tilesift_darts *rules;
    leg_standing now;
    leg_standing before_visit;
    size_t visits;
    size_t thrown; /* in this visit */
    buffer rows;
} leg;

static void end_visit(leg *self, const char *result) {
    buffer_printf(&self->rows, ",%d,%d,%s\n", self->before_visit.left - self->now.left, self->now.left,
                  result);
    self->before_visit = self->now;
    self->thrown = 0;
}

static bool throw_dart(leg *self, text name, tilesift_error *error) {
    const tilesift_darts *rules = self->rules;
    segment dart = {0};
    bool missed = is_off_the_board(name);
    if (!missed && !dartboard_find(&rules->board, name, &dart, error))
        return false;
    if (self->now.left == 0)
        return error_argument(error, "%.*s comes after the checkout in visit %zu; leave it out",
                              TEXT_SHOWN(name), self->visits);
    if (self->thrown++ == 0)
        buffer_printf(&self->rows, "%zu,", ++self->visits);
    else
        buffer_append_byte(&self->rows, ' ');
    segment_append(&self->rows, dart);

    self->now.opened |= !missed && rule_admits(rules->in_rule, dart);
    int scored = self->now.opened ? (int)segment_value(dart) : 0;
    int left = self->now.left -= scored;
    if (left == 0 && rule_admits(rules->out_rule, dart)) {
        end_visit(self, "checkout");
    } else if (left <= 0 || (left == 1 && scored > 0 && rules->out_rule != RULE_STRAIGHT)) {
        self->now = self->before_visit;
        end_visit(self, "bust");
    } else if (self->thrown == DARTS_IN_A_VISIT) {
        end_visit(self, "ok");
    }
    return true;
}

tilesift_status tilesift_darts_leg(const tilesift_darts *darts, int start, const char *const *thrown,
                                   size_t count, const char *output, tilesift_error *error) {
    leg self = {.rules = darts, .now = {start, false}, .before_visit = {start, false}};
    buffer_append_string(&self.rows, "visit,thrown,scored,left,result\n");
    bool played = number_check(start, 1, INT_MAX, "--start", error);
    for (size_t i = 0; played && i < count; i++)
        for (text rest = text_of(thrown[i]), name; played && text_next_token(&rest, ", \t\r\n", &name);)
            played = throw_dart(&self, name, error);
    if (self.thrown > 0)
        end_visit(&self, "ok");
    played = played && sink_save(output, OUTPUT_REPLACE, &self.rows, error);
    buffer_free(&self.rows);
    return error_status(played, error);
}
