/* The rules of a checkout, made ready for use. */
#pragma once

#include "core/base/monitor.h"
#include "core/base/number.h"
#include "darts/board/board.h"
#include "tilesift/darts.h"

enum { MAX_DARTS = 100, DARTS_IN_A_VISIT = 3 };

typedef enum { RULE_STRAIGHT, RULE_DOUBLE, RULE_MASTER } dart_rule;

extern const char *const dart_rule_names[];
extern const char *const dart_order_names[];

struct tilesift_darts {
    dartboard board; /* legal openers first, and each part by falling value */
    size_t openers;
    unsigned highest_value; /* of one dart */
    dart_rule in_rule;
    dart_rule out_rule;
    bool ordered;
    bool is_exact;
    unsigned max_darts;
    range scores; /* no higher than the darts can reach; low may be above high */
    range asked;  /* the scores before that limit */
    dartboard preferred;
};

static inline unsigned darts_min_count(const tilesift_darts *self) {
    return self->is_exact ? self->max_darts : 1;
}

static inline bool rule_admits(dart_rule rule, segment dart) {
    return rule == RULE_STRAIGHT || dart.ring == RING_DOUBLE ||
           (rule == RULE_MASTER && dart.ring == RING_TREBLE);
}

static inline unsigned darts_value(const tilesift_darts *self, size_t index) {
    return segment_value(self->board.segments[index]);
}

static inline bool darts_closes(const tilesift_darts *self, size_t index) {
    return rule_admits(self->out_rule, self->board.segments[index]);
}
