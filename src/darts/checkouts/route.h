/* The best checkout of each score: the fewest darts, the preferred last dart, and then what a player would
 * throw. */
#pragma once

#include "darts/board/rules.h"

typedef struct {
    size_t count; /* 0 if there is no route */
    segment darts[MAX_DARTS];
} route;

/* Zeroed, it can be freed. */
typedef struct {
    const tilesift_darts *rules;
    const monitor *watcher; /* of the call that it serves */
    size_t scores;
    uint64_t *finishes; /* the rank of the easiest, by its exact number of darts and then its score */
} router;

/* Where a player stands within a visit. */
typedef struct {
    size_t score;
    size_t in_hand; /* darts */
    bool is_exact;  /* all must be thrown */
    bool is_open;   /* a dart has met the in rule */
} visit_state;

/* Prepares for scores up to `highest`, with up to `darts` in hand. */
bool router_init(router *self, const tilesift_darts *rules, size_t highest, size_t darts,
                 const monitor *watcher, tilesift_error *error);
void router_free(router *self);

route router_find_from(const router *self, visit_state start);

static inline visit_state visit_state_at(const tilesift_darts *rules, size_t score) {
    return (visit_state){score, rules->max_darts, rules->is_exact, false};
}

static inline visit_state visit_state_after(visit_state before, segment dart) {
    return (visit_state){before.score - segment_value(dart), before.in_hand - 1, before.is_exact,
                         before.is_open || segment_value(dart) > 0};
}

static inline route router_find(const router *self, size_t score) {
    return router_find_from(self, visit_state_at(self->rules, score));
}

/* For a first dart that would lose the finish on a miss: a route of `darts` darts that would not. Else none.
 */
route router_find_safer(const router *self, visit_state start, size_t darts, segment first);

/* Lower is better: by its darts, its last dart's preference, and then its effort, which may be added to. The
 * highest of all if there is no checkout. */
uint64_t router_rank(const router *self, visit_state start);
/* The project's model of a player's habits, for a dart that is not the last. */
uint32_t setup_effort(segment dart);

/* Appends "T20 T20 D25". */
void route_append(buffer *out, const route *self);
