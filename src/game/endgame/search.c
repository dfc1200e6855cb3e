/* Most moves lose to a reply that goes out. The other player's outs are listed once for a position, with the
 * squares on which a tile would spoil each. A move that spoils none of the good ones is refuted without being
 * made. */
#include "game/endgame/search.h"

#include "core/base/number.h"

enum { MAX_THREATS = 32, MAX_ZONE = 3 * MAX_RACK_SIZE + 2, NODES_PER_POLL = 1 << 10, MIN_SHARED_TILES = 6 };
#define MAX_SCORE (UNBOUNDED / MAX_TURNS / 16)

typedef struct {
    int64_t promise;
    uint32_t copy;   /* its place in the level's moves */
    uint32_t number; /* among all the position's */
} candidate;

typedef struct {
    turn_state turn;
    size_t ply;
    int64_t goal;
    unsigned depth;
    int64_t best;
    unsigned best_move;
} node;

static uint64_t position_key(uint64_t board_key, turn_state turn, unsigned depth) {
    return board_key + hash_mix((uint64_t)turn.codes[0] << 42 ^ (uint64_t)turn.codes[1] << 21 ^ depth << 2 ^
                                (unsigned)turn.player << 1 ^ turn.follows_pass);
}

static rack_state rack_of(const searcher *self, turn_state turn, unsigned side) {
    return (rack_state){&self->shared->hands[turn.player ^ side], turn.codes[side], turn.player ^ side,
                        false};
}

static line_move pass_of(turn_state turn) {
    return (line_move){.kept = turn.codes[0], .kept_points = turn.points[0], .kept_count = turn.counts[0]};
}

static int64_t final_spread(turn_state turn, const line_move *last) {
    return last->places != 0 ? last->score + 2 * (int64_t)turn.points[1] : turn.points[1] - turn.points[0];
}

/* Making moves is work too, and with large racks nearly all of it. */
static void poll(searcher *self) {
    enum { MOVES_PER_NODE = 16 };
    shared_search *shared = self->shared;
    uint64_t work = ++self->nodes + self->lines.made_count / MOVES_PER_NODE;
    if (self->lines.fault != SEARCH_GOES_ON)
        self->stop = self->lines.fault;
    else if (atomic_load_explicit(&shared->is_over, memory_order_relaxed))
        self->stop = SEARCH_OVERTAKEN;
    if (work < self->counted_work + NODES_PER_POLL)
        return;
    uint64_t all =
        atomic_fetch_add(&shared->reported_work, work - self->counted_work) + work - self->counted_work;
    self->counted_work = work;
    if (self->reports_progress)
        monitor_progress(shared->monitor, all, 0);
    if (!monitor_check(shared->monitor, &(tilesift_error){0}))
        self->stop = SEARCH_CANCELLED;
    else if (shared->budget > 0 && all > shared->budget && self->stop == SEARCH_GOES_ON)
        self->stop = SEARCH_OVER_BUDGET;
}

static const line_move *find_best_out(const line_list *lists, size_t count) {
    const line_move *best = NULL;
    for (const line_list *list = lists; list < lists + count; list++)
        for (const line_move *out = list->moves; out < list->moves + list->out_count; out++)
            best = best == NULL || out->score > best->score ? out : best;
    return best;
}

/* Tiles that stay must be laid later or paid for. */
static int64_t greedy_worth(const line_move *each) {
    enum { COST_OF_A_TILE = 4 };
    return each->score - each->kept_points - (int64_t)COST_OF_A_TILE * each->kept_count;
}

static bool check_score(searcher *self, const line_move *made) {
    if (made->score > MAX_SCORE)
        self->stop = SEARCH_OVERFLOW;
    return made->score <= MAX_SCORE;
}

static int64_t play_greedily(searcher *self, turn_state turn) {
    line_list lists[MAX_LINES];
    poll(self);
    line_cache_trim(&self->lines);
    size_t count = line_cache_list_moves(&self->lines, &self->board, rack_of(self, turn, 0), lists);
    const line_move *best = find_best_out(lists, count);
    for (const line_list *list = lists, *end = best == NULL ? lists + count : lists; list < end; list++)
        for (const line_move *each = list->moves; each < list->moves + list->count; each++)
            best = best == NULL || greedy_worth(each) > greedy_worth(best) ? each : best;
    line_move made = best != NULL ? *best : pass_of(turn);
    if (!check_score(self, &made))
        return 0;
    if (move_ends_game(turn, &made))
        return final_spread(turn, &made);
    board_undo undo;
    endgame_board_lay(&self->board, &made, &undo);
    int64_t spread = made.score - play_greedily(self, turn_after(turn, &made));
    endgame_board_withdraw(&self->board, &made, &undo);
    return spread;
}

/* The other player's best outs. */
typedef struct {
    size_t count;
    const line_move *outs[MAX_THREATS]; /* the best first */
    size_t marked_count;
    uint16_t marked[MAX_THREATS * MAX_ZONE];
} threat_list;

static void mark(searcher *self, threat_list *threats, square at, size_t threat) {
    self->threatened[at] |= 1U << threat;
    threats->marked[threats->marked_count++] = (uint16_t)at;
}

static void mark_zone(searcher *self, threat_list *threats, size_t threat) {
    const line_move *out = threats->outs[threat];
    board_line line = self->board.lines[out->line];
    size_t across = step_crossing(line.step);
    square at = line_square(line, (size_t)__builtin_ctzll(out->places));
    mark(self, threats, endgame_board_skip_tiles(&self->board, at - line.step, -(ptrdiff_t)line.step),
         threat);
    for (uint64_t rest = out->places; rest != 0; rest &= rest - 1) {
        at = line_square(line, (size_t)__builtin_ctzll(rest));
        mark(self, threats, at, threat);
        mark(self, threats, endgame_board_skip_tiles(&self->board, at - across, -(ptrdiff_t)across), threat);
        mark(self, threats, endgame_board_skip_tiles(&self->board, at + across, (ptrdiff_t)across), threat);
    }
    mark(self, threats, endgame_board_skip_tiles(&self->board, at + line.step, line.step), threat);
}

static void find_threats(searcher *self, turn_state turn, threat_list *threats) {
    line_list lists[MAX_LINES];
    threats->count = threats->marked_count = 0;
    /* A first move would no longer join the board. */
    size_t count = self->board.tiles.count > 0
                       ? line_cache_list_moves(&self->lines, &self->board, rack_of(self, turn, 1), lists)
                       : 0;
    for (const line_list *list = lists; list < lists + count; list++) {
        for (const line_move *out = list->moves; out < list->moves + list->out_count; out++) {
            if (!check_score(self, out) ||
                (threats->count == MAX_THREATS && out->score <= threats->outs[MAX_THREATS - 1]->score))
                continue;
            threats->count += threats->count < MAX_THREATS;
            size_t place = threats->count - 1;
            for (; place > 0 && threats->outs[place - 1]->score < out->score; place--)
                threats->outs[place] = threats->outs[place - 1];
            threats->outs[place] = out;
        }
    }
    for (size_t threat = 0; threat < threats->count; threat++)
        mark_zone(self, threats, threat);
}

/* The best out that the move leaves as it is, or NULL. */
static inline const line_move *threat_left_by(const searcher *self, const threat_list *threats,
                                              const line_move *made) {
    if (threats->count == 0)
        return NULL;
    board_line line = self->board.lines[made->line];
    uint32_t spoiled = 0;
    for (uint64_t rest = made->places; rest != 0; rest &= rest - 1)
        spoiled |= self->threatened[line_square(line, (size_t)__builtin_ctzll(rest))];
    size_t first = (size_t)__builtin_ctzll(~(uint64_t)spoiled);
    return first < threats->count ? threats->outs[first] : NULL;
}

/* By the code of the tiles that they lay, so that a move can be valued with the one that would then go out.
 */
static bool note_best_scores(searcher *self, turn_state turn, const line_list *lists, size_t count) {
    if (turn.codes[0] >= MAX_PAIRED_CODES)
        return false;
    memset(self->best_scores, 0, (turn.codes[0] + 1) * sizeof *self->best_scores);
    for (const line_list *list = lists; list < lists + count; list++) {
        for (const line_move *each = list->moves + list->out_count; each < list->moves + list->count;
             each++) {
            int64_t *best = &self->best_scores[turn.codes[0] - each->kept];
            *best = MAX(*best, each->score + 1);
        }
    }
    return true;
}

static bool is_excluded(const searcher *self, const line_move *each) {
    const buffer *excluded = &self->shared->excluded;
    for (size_t i = 0; i < BUFFER_COUNT(uint64_t, excluded); i++)
        if (BUFFER_ITEMS(uint64_t, excluded)[i] == each->key)
            return true;
    return false;
}

typedef struct {
    threat_list threats;
    bool has_best_scores;
    unsigned hint;
} appraisal;

static inline __attribute__((always_inline)) void consider(searcher *self, node *at, const appraisal *known,
                                                           const line_move *each, uint32_t number) {
    enum { USUAL_REPLY = 10, COST_OF_A_LONGER_GAME = 8 };
    const int64_t first_place = UNBOUNDED / 4;
    search_level *level = &self->levels[at->ply];
    if (!check_score(self, each) || (at->ply == 0 && is_excluded(self, each)))
        return;
    const line_move *threat =
        move_ends_game(at->turn, each) ? NULL : threat_left_by(self, &known->threats, each);
    int64_t most = move_ends_game(at->turn, each) ? final_spread(at->turn, each)
                   : threat != NULL ? each->score - threat->score - 2 * (int64_t)each->kept_points
                                    : UNBOUNDED;
    if (most < at->goal) {
        at->best = MAX(at->best, most);
        return;
    }
    int64_t next = known->has_best_scores ? self->best_scores[each->kept] : 0;
    int64_t promise = move_ends_game(at->turn, each) ? 3 * first_place + most
                      : threat != NULL               ? most
                      : next > 0                     ? each->score + next + at->turn.points[1] - USUAL_REPLY
                                                     : greedy_worth(each) - USUAL_REPLY;
    /* With fewer tiles left, the proof is shorter. */
    promise -= (int64_t)COST_OF_A_LONGER_GAME * each->kept_count;
    if (number == known->hint || (at->ply == 0 && each->key == self->shared->likely_first_move))
        promise += 2 * first_place;
    buffer_append(&level->candidates,
                  &(candidate){promise, (uint32_t)BUFFER_COUNT(line_move, &level->moves), number},
                  sizeof(candidate));
    buffer_append(&level->moves, each, sizeof *each);
}

static void list_candidates(searcher *self, node *at, const line_list *lists, size_t count, unsigned hint) {
    search_level *level = &self->levels[at->ply];
    appraisal known;
    known.hint = hint;
    known.has_best_scores = note_best_scores(self, at->turn, lists, count);
    find_threats(self, at->turn, &known.threats);
    level->moves.size = level->candidates.size = 0;
    uint32_t number = 0;
    for (const line_list *list = lists; list < lists + count; list++)
        for (const line_move *each = list->moves; each < list->moves + list->count; each++)
            consider(self, at, &known, each, number++);
    line_move pass = pass_of(at->turn);
    consider(self, at, &known, &pass, number);
    for (size_t i = 0; i < known.threats.marked_count; i++)
        self->threatened[known.threats.marked[i]] = 0;
    if (level->moves.failed || level->candidates.failed)
        self->stop = SEARCH_NO_MEMORY;
}

static int compare_candidates(const void *left_item, const void *right_item) {
    const candidate *left = left_item;
    const candidate *right = right_item;
    return (left->promise != right->promise ? left->promise > right->promise : left->number < right->number)
               ? -1
               : 1;
}

/* One of the first few is usually enough. If not, probably none is, and the order then matters little. */
static void bring_forward(candidate *candidates, size_t next, size_t count) {
    enum { PICKED = 4 };
    if (next == PICKED)
        qsort(candidates + next, count - next, sizeof *candidates, compare_candidates);
    if (next >= PICKED)
        return;
    size_t best = next;
    for (size_t i = next + 1; i < count; i++)
        best = candidates[i].promise > candidates[best].promise ? i : best;
    candidate chosen = candidates[best];
    candidates[best] = candidates[next];
    candidates[next] = chosen;
}

static int64_t search(searcher *self, node at, position_bounds known);

/* Returns false if it is left for later, as another thread is there. */
static bool try_move(searcher *self, node *at, const candidate *tried, bool may_wait) {
    shared_search *shared = self->shared;
    const line_move *made = BUFFER_ITEMS(line_move, &self->levels[at->ply].moves) + tried->copy;
    int64_t spread = 0;
    if (move_ends_game(at->turn, made)) {
        spread = final_spread(at->turn, made);
    } else {
        node next = {turn_after(at->turn, made),
                     at->ply + 1,
                     made->score - at->goal + 1,
                     at->depth - (at->depth != TO_THE_END),
                     -UNBOUNDED,
                     NO_BEST_MOVE};
        uint64_t key = position_key(self->board.key + made->key, next.turn, next.depth);
        position_bounds known = bounds_table_find(&shared->bounds, key);
        int64_t reply = known.lower >= next.goal ? known.lower : known.upper;
        if (known.lower < next.goal && known.upper >= next.goal) {
            _Atomic uint64_t *busy =
                shared->has_threads && next.turn.counts[0] + next.turn.counts[1] >= MIN_SHARED_TILES
                    ? &shared->busy[key % BUSY_SLOTS]
                    : NULL;
            if (busy != NULL && may_wait && atomic_load_explicit(busy, memory_order_relaxed) == key)
                return false;
            if (busy != NULL)
                atomic_store_explicit(busy, key, memory_order_relaxed);
            board_undo undo;
            endgame_board_lay(&self->board, made, &undo);
            reply = search(self, next, known);
            endgame_board_withdraw(&self->board, made, &undo);
            if (busy != NULL)
                atomic_store_explicit(busy, 0, memory_order_relaxed);
        }
        spread = made->score - reply;
    }
    at->best = MAX(at->best, spread);
    if (spread >= at->goal && self->stop == SEARCH_GOES_ON) {
        at->best_move = tried->number;
        if (at->ply == 0)
            self->first_move = *made;
    }
    return true;
}

static void try_candidates(searcher *self, node *at) {
    const search_level *level = &self->levels[at->ply];
    candidate *candidates = BUFFER_ITEMS(candidate, &level->candidates);
    size_t count = BUFFER_COUNT(candidate, &level->candidates);
    size_t waiting = 0;
    for (size_t i = 0; i < count && at->best < at->goal && self->stop == SEARCH_GOES_ON; i++) {
        bring_forward(candidates, i, count);
        if (!try_move(self, at, &candidates[i], i > 0))
            candidates[waiting++] = candidates[i];
    }
    for (size_t i = 0; i < waiting && at->best < at->goal && self->stop == SEARCH_GOES_ON; i++)
        try_move(self, at, &candidates[i], false);
}

static int64_t search(searcher *self, node at, position_bounds known) {
    uint64_t nodes_before = self->nodes;
    if (at.depth == 0) {
        at.best = known.lower = known.upper = play_greedily(self, at.turn);
    } else {
        line_list lists[MAX_LINES];
        poll(self);
        line_cache_trim(&self->lines);
        rack_state held = rack_of(self, at.turn, 0);
        held.wants_every_out = at.ply == 0 && self->shared->lists_every_first_move;
        size_t count = line_cache_list_moves(&self->lines, &self->board, held, lists);
        const line_move *out = at.ply > 0 ? find_best_out(lists, count) : NULL;
        if (out != NULL && check_score(self, out) && final_spread(at.turn, out) >= at.goal)
            return final_spread(at.turn, out);
        list_candidates(self, &at, lists, count,
                        known.best_move != NO_BEST_MOVE ? known.best_move : UINT32_MAX);
        try_candidates(self, &at);
        *(at.best >= at.goal ? &known.lower : &known.upper) = at.best;
        known.best_move = at.best >= at.goal ? at.best_move : known.best_move;
    }
    if (self->lines.fault != SEARCH_GOES_ON)
        self->stop = self->lines.fault;
    if (self->stop != SEARCH_GOES_ON)
        return 0;
    if (at.ply > 0)
        bounds_table_store(&self->shared->bounds, position_key(self->board.key, at.turn, at.depth), known,
                           self->nodes - nodes_before);
    return at.best;
}

int64_t search_for_goal(searcher *self, turn_state turn, int64_t goal, unsigned depth) {
    self->stop = SEARCH_GOES_ON;
    return search(self, (node){turn, 0, goal, depth, -UNBOUNDED, NO_BEST_MOVE},
                  (position_bounds){.best_move = NO_BEST_MOVE});
}

void searcher_free(searcher *self) {
    line_cache_free(&self->lines);
    for (search_level *level = self->levels; level < self->levels + MAX_TURNS; level++) {
        buffer_free(&level->moves);
        buffer_free(&level->candidates);
    }
}
