#include "darts/checkouts/route.h"

#include <stdlib.h>

#define IMPOSSIBLE UINT64_MAX

/* A finish's rank is its last dart's preference, its effort, and then that dart's place on the board. */
enum { TOP_NUMBER = 20, EFFORT_SHIFT = 16, PREFERENCE_SHIFT = 48 };

/* A model of a player's habits: a single is the largest target, trebles are practised and the high ones
 * most, and a double or the bull is a last resort, since a miss there scores little or nothing. */
uint32_t setup_effort(segment dart) {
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

static uint64_t rank_of_last(const tilesift_darts *rules, size_t index) {
    segment last = rules->board.segments[index];
    uint64_t place = 0;
    while (place < rules->preferred.size && !segment_equals(rules->preferred.segments[place], last))
        place++;
    return place << PREFERENCE_SHIFT | (uint64_t)finish_effort(last) << EFFORT_SHIFT | index;
}

/* Of the easiest finish in exactly `darts` darts that starts with segment `first`. */
static uint64_t rank_via(const router *self, size_t darts, size_t score, size_t first) {
    const tilesift_darts *rules = self->rules;
    size_t value = darts_value(rules, first);
    if (darts == 1)
        return value == score && darts_closes(rules, first) ? rank_of_last(rules, first) : IMPOSSIBLE;
    uint64_t rest = value < score ? self->finishes[(darts - 2) * self->scores + score - value] : IMPOSSIBLE;
    return rest == IMPOSSIBLE ? rest
                              : rest + ((uint64_t)setup_effort(rules->board.segments[first]) << EFFORT_SHIFT);
}

static void add_first_dart(router *self, size_t darts, size_t first) {
    size_t value = darts_value(self->rules, first);
    uint64_t *row = self->finishes + (darts - 1) * self->scores;
    size_t highest = MIN(value + (darts - 1) * self->rules->highest_value, self->scores - 1);
    uint64_t effort = (uint64_t)setup_effort(self->rules->board.segments[first]) << EFFORT_SHIFT;
    if (darts == 1 && value < self->scores)
        row[value] = MIN(row[value], rank_via(self, 1, value, first));
    for (size_t score = value + 1; score <= highest; score++) {
        uint64_t rest = (row - self->scores)[score - value];
        row[score] = MIN(row[score], rest == IMPOSSIBLE ? rest : rest + effort);
    }
}

bool router_init(router *self, const tilesift_darts *rules, size_t highest, size_t darts,
                 const monitor *watcher, tilesift_error *error) {
    size_t size = darts * (highest + 1) * sizeof *self->finishes;
    *self = (router){rules, watcher, highest + 1, malloc(size)};
    if (self->finishes == NULL)
        return error_memory(error);
    memset(self->finishes, UINT8_MAX, size);
    for (size_t thrown = 1; thrown <= darts; thrown++) {
        for (size_t first = 0; first < rules->board.size; first++)
            add_first_dart(self, thrown, first);
        if (!monitor_step(watcher, thrown, darts, error))
            return false;
    }
    return true;
}

void router_free(router *self) {
    free(self->finishes);
}

/* A finish by its first dart. */
typedef struct {
    size_t darts;
    size_t first;
    uint64_t rank;
} opening;

typedef bool (*opening_test)(const router *self, visit_state start, opening tried);

/* The easiest with that many darts that passes the test, which may be NULL. */
static opening easiest_of(const router *self, visit_state start, size_t darts, opening_test passes) {
    opening best = {darts, 0, IMPOSSIBLE};
    if (start.score >= self->scores || self->finishes[(darts - 1) * self->scores + start.score] == IMPOSSIBLE)
        return best;
    for (size_t first = 0; first < (start.is_open ? self->rules->board.size : self->rules->openers);
         first++) {
        opening tried = {darts, first, rank_via(self, darts, start.score, first)};
        if (tried.rank < best.rank && (passes == NULL || passes(self, start, tried)))
            best = tried;
    }
    return best;
}

static opening easiest(const router *self, visit_state start) {
    opening best = {.rank = IMPOSSIBLE};
    size_t fewest = MAX(start.is_exact ? start.in_hand : start.score / self->rules->highest_value, 1);
    for (size_t darts = fewest; best.rank == IMPOSSIBLE && darts <= start.in_hand; darts++)
        best = easiest_of(self, start, darts, NULL);
    return best;
}

uint64_t router_rank(const router *self, visit_state start) {
    opening best = easiest(self, start);
    return best.rank == IMPOSSIBLE ? best.rank
                                   : (uint64_t)best.darts << PREFERENCE_SHIFT | best.rank >> EFFORT_SHIFT;
}

static bool is_treble_or_bull(segment dart) {
    return dart.ring == RING_TREBLE || segment_equals(dart, (segment){RING_DOUBLE, BULL});
}

/* The miss is the number's single, or the outer bull. Under an in rule that scores nothing. */
static bool survives_miss(const router *self, visit_state start, segment dart) {
    segment miss = {RING_SINGLE, dart.number};
    bool scores = start.is_open || self->rules->in_rule == RULE_STRAIGHT;
    return dartboard_has(&self->rules->board, miss) &&
           easiest(self, visit_state_after(start, scores ? miss : (segment){RING_NONE, 0})).rank !=
               IMPOSSIBLE;
}

static bool is_safe_treble_or_bull(const router *self, visit_state start, opening tried) {
    segment dart = self->rules->board.segments[tried.first];
    return is_treble_or_bull(dart) && survives_miss(self, start, dart);
}

static bool treble_would_bust(const tilesift_darts *rules, size_t score, segment single) {
    segment treble = {RING_TREBLE, single.number};
    size_t value = segment_value(treble);
    bool busts = value > score || (value == score && !rule_admits(rules->out_rule, treble)) ||
                 (value + 1 == score && rules->out_rule != RULE_STRAIGHT);
    return busts && dartboard_has(&rules->board, treble);
}

static bool is_safe_single(const router *self, visit_state start, opening tried) {
    const segment *segments = self->rules->board.segments;
    return segments[tried.first].ring == RING_SINGLE &&
           !treble_would_bust(self->rules, start.score, segments[tried.first]) &&
           segments[tried.rank % (1 << EFFORT_SHIFT)].number != BULL;
}

/* If `first` is a treble or bull whose miss loses the finish, the easiest whose miss does not. */
static opening safer_treble_or_bull(const router *self, visit_state start, size_t darts, segment first) {
    return is_treble_or_bull(first) && !survives_miss(self, start, first)
               ? easiest_of(self, start, darts, is_safe_treble_or_bull)
               : (opening){.rank = IMPOSSIBLE};
}

static segment choose_dart(const router *self, visit_state start) {
    opening usual = easiest(self, start);
    segment dart = self->rules->board.segments[usual.first];
    opening safer = dart.ring == RING_SINGLE && treble_would_bust(self->rules, start.score, dart)
                        ? easiest_of(self, start, usual.darts, is_safe_single)
                        : safer_treble_or_bull(self, start, usual.darts, dart);
    bool is_as_preferred = safer.rank >> PREFERENCE_SHIFT == usual.rank >> PREFERENCE_SHIFT;
    return is_as_preferred ? self->rules->board.segments[safer.first] : dart;
}

static route complete(const router *self, visit_state now, route begun) {
    for (; now.score > 0; now = visit_state_after(now, begun.darts[begun.count++]))
        begun.darts[begun.count] = choose_dart(self, now);
    return begun;
}

route router_find_from(const router *self, visit_state start) {
    return easiest(self, start).rank != IMPOSSIBLE ? complete(self, start, (route){0}) : (route){0};
}

route router_find_safer(const router *self, visit_state start, size_t darts, segment first) {
    opening safer = safer_treble_or_bull(self, start, darts, first);
    segment dart = self->rules->board.segments[safer.first];
    return safer.rank != IMPOSSIBLE ? complete(self, visit_state_after(start, dart), (route){1, {dart}})
                                    : (route){0};
}

void route_append(buffer *out, const route *self) {
    for (size_t i = 0; i < self->count; i++) {
        buffer_append_string(out, i > 0 ? " " : "");
        segment_append(out, self->darts[i]);
    }
}
