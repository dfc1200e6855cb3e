/* A spread is closed in on by asking whether goals can be reached. Shallow searches come first: they give a
 * first guess, a first move to try, and the estimate if the budget runs out. All threads search each goal
 * at once, and share what they find. */
#include "game/endgame/solver.h"

#include "core/base/number.h"
#include "core/parallel/team.h"
#include "game/endgame/search.h"
#include "game/model/placement.h"

/* With fewer tiles, the answer comes sooner than a thread starts. */
enum { MIN_TILES_FOR_THREADS = 7 };
/* A budget would pay for only a few positions with more, and their lists would fill the memory. */
enum { MAX_MOVES_ON_A_BUDGET = 500000 };

typedef struct {
    shared_search shared;
    monitor silent;
    searcher **searchers;
    unsigned threads;
    turn_state turn;

    /* The question that the threads are given, and the first answer. */
    int64_t goal;
    unsigned depth;
    int64_t answer;
    const searcher *answered_by;
} solver;

static void solver_free(solver *self) {
    for (unsigned i = 0; self != NULL && i < self->threads; i++) {
        if (self->searchers[i] != NULL)
            searcher_free(self->searchers[i]);
        free(self->searchers[i]);
    }
    if (self != NULL) {
        free(self->shared.bounds.allocation);
        buffer_free(&self->shared.excluded);
        free((void *)self->searchers);
    }
    free(self);
}

/* The caller frees *made, even after a failure. */
static bool solver_new(const endgame *problem, solver **made, tilesift_error *error) {
    enum { MIN_BITS = 8, MAX_BUCKET_BITS = 21, MAX_LINE_BITS = 18, BUDGET_BITS = 16 };
    solver *self = *made = calloc(1, sizeof *self);
    size_t tiles = problem->racks[0].size + problem->racks[1].size;
    unsigned threads = problem->budget > 0 || tiles < MIN_TILES_FOR_THREADS ? 1 : MAX(problem->threads, 1);
    if (self == NULL || (self->searchers = (searcher **)calloc(threads, sizeof(searcher *))) == NULL)
        return error_memory(error);
    self->threads = threads;
    self->shared.monitor = problem->monitor != NULL ? problem->monitor : &self->silent;
    self->shared.has_threads = threads > 1;
    self->turn.follows_pass = problem->follows_pass;
    for (size_t side = 0; side < 2; side++) {
        const rack *held = &problem->racks[side];
        hand_init(&self->shared.hands[side], held);
        self->turn.codes[side] = self->shared.hands[side].whole;
        self->turn.points[side] =
            (int32_t)pieces_points(&problem->rules->alphabet.set, held->pieces, held->size);
        self->turn.counts[side] = (uint8_t)held->size;
    }
    unsigned bits = MIN(MIN_BITS + (unsigned)tiles, problem->budget > 0 ? BUDGET_BITS : MAX_BUCKET_BITS);
    for (unsigned i = 0; i < threads; i++) {
        searcher *own = self->searchers[i] = calloc(1, sizeof *own);
        if (own == NULL || !line_cache_init(&own->lines, MIN(bits, MAX_LINE_BITS), self->shared.monitor,
                                            problem->budget > 0 ? MAX_MOVES_ON_A_BUDGET : 0, error))
            return error_memory(error);
        own->shared = &self->shared;
        own->reports_progress = i == 0;
        endgame_board_init(&own->board, problem->rules, problem->board, problem->racks);
    }
    return bounds_table_init(&self->shared.bounds, bits, error);
}

static void answer(void *context, unsigned worker, unsigned workers) {
    (void)workers;
    solver *self = context;
    searcher *own = self->searchers[worker];
    int64_t bound = search_for_goal(own, self->turn, self->goal, self->depth);
    if (!atomic_exchange(&self->shared.is_over, true)) {
        self->answer = bound;
        self->answered_by = own;
    }
}

typedef struct {
    line_move move;
    int64_t spread; /* -UNBOUNDED if every move is excluded */
} valued_move;

/* Each goal is twice as far from the last as that was from the one before, until the spread lies between two.
 * best->spread is the first guess, and changes only with an answer. */
static search_stop find_best(solver *self, unsigned depth, int64_t upper, valued_move *best) {
    valued_move lower = {.spread = -UNBOUNDED};
    self->depth = depth;
    self->goal = best->spread;
    for (int64_t step = 1; lower.spread < upper; step = MIN(2 * step, UNBOUNDED / 8)) {
        atomic_store(&self->shared.is_over, false);
        team_run(self->threads, answer, self, self->shared.monitor);
        if (self->answered_by->stop != SEARCH_GOES_ON)
            return self->answered_by->stop;
        bool is_reached = self->answer >= self->goal;
        if (is_reached) {
            lower = (valued_move){self->answered_by->first_move, self->answer};
            self->shared.likely_first_move = lower.move.key;
        } else {
            upper = self->answer;
        }
        int64_t middle = lower.spread + (upper - lower.spread + 1) / 2;
        self->goal = is_reached ? MIN(lower.spread + step, middle) : MAX(upper - step + 1, middle);
    }
    *best = lower;
    return SEARCH_GOES_ON;
}

static bool explain(search_stop stop, tilesift_error *error) {
    return stop == SEARCH_CANCELLED   ? error_set(error, TILESIFT_CANCELLED, "interrupted")
           : stop == SEARCH_NO_MEMORY ? error_memory(error)
           : stop == SEARCH_TOO_WIDE
               ? error_set(error, TILESIFT_BAD_INPUT, "a position has too many moves for a short search")
           : stop == SEARCH_OVERFLOW ? error_set(error, TILESIFT_BAD_INPUT,
                                                 "a move scores too much for an endgame's sums to be exact; "
                                                 "use a board with fewer premiums")
                                     : true;
}

/* The best by the first turn alone, for when not even the shallowest search fits the budget. */
static search_stop guess_best(solver *self, valued_move *best) {
    searcher *own = self->searchers[0];
    atomic_store(&self->shared.is_over, false);
    self->shared.budget = 0;
    best->spread = search_for_goal(own, self->turn, -UNBOUNDED / 2, 1);
    best->move = own->first_move;
    return own->stop;
}

static bool solve(solver *self, uint64_t budget, valued_move *best, bool *is_exact, tilesift_error *error) {
    static const unsigned depths[] = {1, 2, 3, TO_THE_END};
    self->shared.likely_first_move = 1;
    search_stop stop = guess_best(self, best);
    self->shared.budget = budget > 0 ? atomic_load(&self->shared.reported_work) + budget : 0;
    for (size_t i = 0; stop == SEARCH_GOES_ON && best->spread > -UNBOUNDED && i < COUNT_OF(depths); i++)
        stop = find_best(self, depths[i], UNBOUNDED, best);
    *is_exact = stop == SEARCH_GOES_ON;
    return explain(stop, error);
}

static void append_move(const solver *self, const valued_move *found, bool is_exact, buffer *out) {
    endgame_move shown = {endgame_board_spell_out(&self->searchers[0]->board, &found->move), found->spread,
                          is_exact};
    buffer_append(out, &shown, sizeof shown);
}

bool endgame_find_line(const endgame *problem, buffer *line, tilesift_error *error) {
    solver *self = NULL;
    valued_move best;
    bool is_exact = false;
    bool done = solver_new(problem, &self, error) && solve(self, problem->budget, &best, &is_exact, error);
    while (done) {
        append_move(self, &best, is_exact, line);
        if (!is_exact || move_ends_game(self->turn, &best.move))
            break;
        for (unsigned i = 0; i < self->threads; i++)
            endgame_board_lay(&self->searchers[i]->board, &best.move, &(board_undo){0});
        self->turn = turn_after(self->turn, &best.move);
        self->shared.budget = 0;
        best.spread = best.move.score - best.spread;
        done = explain(find_best(self, TO_THE_END, best.spread, &best), error);
    }
    solver_free(self);
    return done && buffer_check(line, error);
}

bool endgame_rank_moves(const endgame *problem, size_t count, buffer *ranked, tilesift_error *error) {
    solver *self = NULL;
    size_t first = BUFFER_COUNT(endgame_move, ranked);
    bool done = solver_new(problem, &self, error);
    /* The first has the whole budget, and the others share as much again. */
    for (size_t rank = 0; done && rank < count; rank++) {
        valued_move best;
        bool is_exact = false;
        self->shared.lists_every_first_move = rank > 0;
        done = solve(self,
                     rank == 0 || problem->budget == 0 ? problem->budget : problem->budget / (count - 1) + 1,
                     &best, &is_exact, error);
        if (!done || best.spread == -UNBOUNDED)
            break;
        /* An estimate must not pass for better than a move that was chosen before it. */
        if (rank > 0 && !is_exact)
            best.spread = MIN(best.spread, BUFFER_ITEMS(endgame_move, ranked)[first + rank - 1].spread);
        append_move(self, &best, is_exact, ranked);
        buffer_append(&self->shared.excluded, &best.move.key, sizeof best.move.key);
        done = buffer_check(&self->shared.excluded, error) && buffer_check(ranked, error);
    }
    solver_free(self);
    return done;
}

bool endgame_judge_move(const endgame *problem, endgame_move *judged, tilesift_error *error) {
    const tile_set *set = &problem->rules->alphabet.set;
    move laid = judged->move;
    position board = *problem->board;
    endgame rest = *problem;
    rest.board = &board;
    rest.racks[0] = problem->racks[1];
    rest.racks[1] = rack_after(&problem->racks[0], &laid);
    rest.follows_pass = laid.kind != MOVE_PLACE;
    int64_t other_points = pieces_points(set, rest.racks[0].pieces, rest.racks[0].size);
    judged->is_exact = true;
    if (rest.racks[1].size == 0 || (rest.follows_pass && problem->follows_pass)) {
        judged->spread = rest.follows_pass
                             ? other_points - pieces_points(set, rest.racks[1].pieces, rest.racks[1].size)
                             : laid.score + 2 * other_points;
        return true;
    }
    if (laid.kind == MOVE_PLACE)
        placement_lay(problem->rules, &board, &laid);
    solver *self = NULL;
    valued_move reply = {.spread = 0};
    bool done =
        solver_new(&rest, &self, error) && solve(self, problem->budget, &reply, &judged->is_exact, error);
    judged->spread = laid.score - reply.spread;
    solver_free(self);
    return done;
}
