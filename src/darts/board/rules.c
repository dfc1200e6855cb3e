#include "darts/board/rules.h"

#include <stdlib.h>

#include "core/base/names.h"

const char *const dart_rule_names[] = {"straight", "double", "master", NULL};
const char *const dart_order_names[] = {"unordered", "ordered", NULL};

static unsigned sort_key(const tilesift_darts *self, segment dart) {
    return (unsigned)rule_admits(self->in_rule, dart) << 16 | segment_value(dart) << 4 | dart.ring;
}

/* With the openers first, a set of darts in this order holds one exactly if it starts with one. */
static void arrange_segments(tilesift_darts *self) {
    segment *segments = self->board.segments;
    for (size_t i = 0; i < self->board.size; i++) {
        segment moved = segments[i];
        size_t place = i;
        for (; place > 0 && sort_key(self, segments[place - 1]) < sort_key(self, moved); place--)
            segments[place] = segments[place - 1];
        segments[place] = moved;
        self->openers += rule_admits(self->in_rule, moved);
        self->highest_value = MAX(self->highest_value, segment_value(moved));
    }
}

static bool read_preferences(tilesift_darts *self, const char *prefer, tilesift_error *error) {
    text rest = text_of(prefer ? prefer : "");
    for (text name; text_next_token(&rest, ", ", &name);) {
        segment dart;
        if (!dartboard_find(&self->board, name, &dart, error))
            return error_at(error, "--prefer", 0);
        if (!rule_admits(self->out_rule, dart))
            return error_argument(error,
                                  "--prefer: %.*s cannot finish with --out %s; name last darts, such as D16",
                                  TEXT_SHOWN(name), dart_rule_names[self->out_rule]);
        if (!dartboard_has(&self->preferred, dart))
            self->preferred.segments[self->preferred.size++] = dart;
    }
    return true;
}

static bool build(tilesift_darts *self, const tilesift_darts_rules *rules, tilesift_error *error) {
    int in_rule = 0;
    int out_rule = 0;
    int order = 0;
    if (!names_choose_option(dart_rule_names, rules->in_rule, "in rule", &in_rule, error) ||
        !names_choose_option(dart_rule_names, rules->out_rule ? rules->out_rule : "double", "out rule",
                             &out_rule, error) ||
        !names_choose_option(dart_order_names, rules->order, "order", &order, error) ||
        !number_check(rules->darts, 1, MAX_DARTS, "--darts", error) ||
        !range_parse(rules->score, "--score", &self->scores, error) ||
        !dartboard_load(&self->board, rules->board, error))
        return false;
    self->in_rule = (dart_rule)in_rule;
    self->out_rule = (dart_rule)out_rule;
    self->ordered = order == 1;
    self->max_darts = (unsigned)rules->darts;
    self->is_exact = rules->exact;
    arrange_segments(self);
    self->asked = self->scores;
    self->scores.high = MIN(self->scores.high, (uint64_t)self->max_darts * self->highest_value);
    self->scores.low = MIN(self->scores.low, self->scores.high + 1);
    return read_preferences(self, rules->prefer, error);
}

tilesift_status tilesift_darts_new(const tilesift_darts_rules *rules, tilesift_darts **darts,
                                   tilesift_error *error) {
    static const tilesift_darts_rules defaults = TILESIFT_DARTS_RULES_INIT;
    *darts = calloc(1, sizeof **darts);
    if ((*darts != NULL || error_memory(error)) && build(*darts, rules ? rules : &defaults, error))
        return TILESIFT_OK;
    free(*darts);
    *darts = NULL;
    return error->status;
}

void tilesift_darts_free(tilesift_darts *darts) {
    free(darts);
}
