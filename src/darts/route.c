#include "darts/route.h"

#include <stdio.h>
#include <stdlib.h>

#define IMPOSSIBLE UINT32_MAX
enum { TOP_NUMBER = 20 };

/* A model of a player's habits: a single is the largest target, trebles are practised and the high ones
 * most, and a double or the bull is a last resort, since a miss there scores little or nothing. */
static uint32_t setup_effort(segment dart) {
    static const uint32_t by_ring[] = {
        [RING_SINGLE] = 200, [RING_DOUBLE] = 900, [RING_TREBLE] = 480, [RING_QUADRUPLE] = 800};
    static const uint32_t per_number[] = {
        [RING_SINGLE] = 3, [RING_DOUBLE] = 8, [RING_TREBLE] = 8, [RING_QUADRUPLE] = 8};
    if (dart.number == BULL)
        return dart.ring == RING_SINGLE ? 660 : 1000;
    return by_ring[dart.ring] + per_number[dart.ring] * (uint32_t)(TOP_NUMBER - MIN(dart.number, TOP_NUMBER));
}

/* The favourite doubles are those that halve to another double when the dart lands in the single. */
static uint32_t finish_effort(segment dart) {
    static const uint16_t doubles[TOP_NUMBER + 1] = {
        [20] = 400, [16] = 420, [8] = 460, [18] = 478, [12] = 480, [10] = 500,
        [4] = 540,  [14] = 560, [6] = 580, [2] = 600,  [1] = 720};
    if (dart.number == BULL)
        return dart.ring == RING_SINGLE ? 700 : 800;
    if (dart.ring != RING_DOUBLE)
        return setup_effort(dart) + (dart.ring == RING_SINGLE ? 0 : 260);
    return dart.number <= TOP_NUMBER && doubles[dart.number] > 0 ? doubles[dart.number] : 660;
}

/* The effort of `darts` darts that start with segment `first`. */
static uint32_t effort_via(const router *self, size_t darts, size_t score, size_t first) {
    size_t value = darts_value(self->rules, first);
    uint32_t rest = value <= score ? self->effort[(darts - 1) * self->scores + score - value] : IMPOSSIBLE;
    return rest == IMPOSSIBLE ? rest : rest + setup_effort(self->rules->board.segments[first]);
}

/* The same for the best of the first `choices` segments, which it names in *best. */
static uint32_t least_effort(const router *self, size_t darts, size_t score, size_t choices, size_t *best) {
    uint32_t least = darts == 0 && score == 0 ? 0 : IMPOSSIBLE;
    for (size_t i = 0; darts > 0 && score <= darts * self->rules->highest_value && i < choices; i++) {
        uint32_t effort = effort_via(self, darts, score, i);
        if (effort < least) {
            least = effort;
            *best = i;
        }
    }
    return least;
}

bool router_init(router *self, const tilesift_darts *rules, size_t highest, size_t darts,
                 tilesift_error *error) {
    *self = (router){rules, highest + 1, malloc((darts + 1) * (highest + 1) * sizeof *self->effort)};
    if (self->effort == NULL)
        return error_memory(error);
    size_t ignored = 0;
    for (size_t thrown = 0; thrown <= darts; thrown++)
        for (size_t score = 0; score <= highest; score++)
            self->effort[thrown * self->scores + score] =
                least_effort(self, thrown, score, rules->board.size, &ignored);
    return true;
}

void router_free(router *self) {
    free(self->effort);
}

/* The easiest `darts` darts worth `score`: one of the first `openers` segments, then the rest by falling
 * value. */
static route trace_setup(const router *self, size_t darts, size_t score, size_t openers) {
    route result = {0};
    for (; result.count < darts; result.count++) {
        size_t best = 0;
        least_effort(self, darts - result.count, score, result.count == 0 ? openers : self->rules->board.size,
                     &best);
        segment dart = self->rules->board.segments[best];
        size_t place = result.count;
        for (; place > 1 && segment_value(result.darts[place - 1]) < segment_value(dart); place--)
            result.darts[place] = result.darts[place - 1];
        result.darts[place] = dart;
        score -= segment_value(dart);
    }
    return result;
}

static uint64_t preference(const tilesift_darts *rules, segment last) {
    size_t place = 0;
    while (place < rules->preferred.size && !segment_equals(rules->preferred.segments[place], last))
        place++;
    return place;
}

/* The first dart is one of the first `openers` segments. */
static route find_route(const router *self, size_t score, size_t openers) {
    const tilesift_darts *rules = self->rules;
    for (size_t darts = rules->fewest_darts; score < self->scores && darts <= rules->most_darts; darts++) {
        uint64_t best_rank = UINT64_MAX;
        segment best = {0};
        for (size_t last = 0, ignored = 0; last < (darts == 1 ? openers : rules->board.size); last++) {
            segment dart = rules->board.segments[last];
            if (!darts_closes(rules, last) || segment_value(dart) > score)
                continue;
            uint64_t effort = least_effort(self, darts - 1, score - segment_value(dart), openers, &ignored);
            uint64_t rank =
                (uint64_t)darts << 48 | preference(rules, dart) << 32 | (effort + finish_effort(dart));
            if (effort != IMPOSSIBLE && rank < best_rank) {
                best_rank = rank;
                best = dart;
            }
        }
        if (best_rank < UINT64_MAX) {
            route result = trace_setup(self, darts - 1, score - segment_value(best), openers);
            result.darts[result.count++] = best;
            result.rank = best_rank;
            return result;
        }
    }
    return (route){0};
}

route router_find(const router *self, size_t score) {
    return find_route(self, score, self->rules->openers);
}

void route_append(buffer *out, const route *self) {
    for (size_t i = 0; i < self->count; i++) {
        buffer_append_string(out, i > 0 ? " " : "");
        segment_append(out, self->darts[i]);
    }
}

/* Appends the best way to leave a finish: with the darts in hand if they can, else with as few more as it
 * takes. */
static void append_advice(const router *self, size_t score, size_t most_darts, buffer *out) {
    const tilesift_darts *rules = self->rules;
    uint64_t best_rank = UINT64_MAX;
    size_t best_darts = 0;
    size_t best_left = 0;
    for (size_t left = 1; left < score && left <= (size_t)rules->most_darts * rules->highest_value; left++) {
        route finish = find_route(self, left, rules->board.size);
        for (size_t darts = 1, ignored = 0; finish.count > 0 && darts <= most_darts; darts++) {
            uint64_t effort = least_effort(self, darts, score - left, rules->openers, &ignored);
            uint64_t rank = ((uint64_t)MAX(darts, rules->most_darts) << 56) + finish.rank + effort;
            if (effort != IMPOSSIBLE && rank < best_rank) {
                best_rank = rank;
                best_darts = darts;
                best_left = left;
            }
        }
    }
    if (best_darts == 0)
        return;
    route setup = trace_setup(self, best_darts, score - best_left, rules->openers);
    route finish = find_route(self, best_left, rules->board.size);
    buffer_append_string(out, "; ");
    route_append(out, &setup);
    buffer_printf(out, " leaves %zu (", best_left);
    route_append(out, &finish);
    buffer_append_byte(out, ')');
}

tilesift_status tilesift_darts_route(const tilesift_darts *darts, int score,
                                     char route_text[TILESIFT_DARTS_TEXT_SIZE], tilesift_error *error) {
    route_text[0] = '\0';
    if (score < 0)
        return error_status(error_argument(error, "a score cannot be negative"), error);
    size_t wanted = (size_t)score;
    size_t highest = MIN(wanted, (size_t)MOST_DARTS * darts->highest_value);
    size_t most_darts = MIN(MAX(darts->most_darts, highest / darts->highest_value + 3), MOST_DARTS);
    router routes;
    if (!router_init(&routes, darts, highest, most_darts, error))
        return error->status;
    route best = router_find(&routes, wanted);
    buffer written = {0};
    route_append(&written, &best);
    if (best.count == 0 && wanted == highest)
        append_advice(&routes, wanted, most_darts, &written);
    const char *printed = buffer_string(&written);
    bool found =
        buffer_check(&written, error) &&
        (best.count > 0 || error_set(error, TILESIFT_NEGATIVE, "%d has no checkout in %u dart%s%s", score,
                                     darts->most_darts, darts->most_darts == 1 ? "" : "s", printed));
    (void)snprintf(route_text, TILESIFT_DARTS_TEXT_SIZE, "%s", found ? printed : "");
    buffer_free(&written);
    router_free(&routes);
    return error_status(found, error);
}
