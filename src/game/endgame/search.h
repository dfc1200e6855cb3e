/* Whether the player on turn can gain a given spread: alpha-beta with a window of no width. */
#pragma once

#include "game/endgame/bounds_table.h"
#include "game/endgame/line_moves.h"

/* Every second turn at least lays a tile. */
enum {
    MAX_TURNS = 4 * MAX_RACK_SIZE + 3,
    TO_THE_END = UINT8_MAX,
    BUSY_SLOTS = 1 << 14,
    MAX_PAIRED_CODES = 1 << 10
};

/* All of a position but its board. The first of each pair is the player on turn's. */
typedef struct {
    uint32_t codes[2];
    int32_t points[2];
    uint8_t counts[2];
    uint8_t player;
    bool follows_pass;
} turn_state;

static inline turn_state turn_after(turn_state self, const line_move *made) {
    return (turn_state){{self.codes[1], made->kept},
                        {self.points[1], made->kept_points},
                        {self.counts[1], made->kept_count},
                        !self.player,
                        made->places == 0};
}

static inline bool move_ends_game(turn_state before, const line_move *made) {
    return made->kept_count == 0 || (made->places == 0 && before.follows_pass);
}

/* What the threads of a search share. */
typedef struct {
    hand hands[2];
    bounds_table bounds;
    monitor *monitor;
    uint64_t budget; /* of work; 0 for none */
    bool has_threads;
    buffer excluded; /* uint64_t: the keys of first moves that do not count */
    bool lists_every_first_move;
    uint64_t likely_first_move; /* its key */
    atomic_bool is_over;        /* as one has the answer, or has given up */
    _Atomic uint64_t reported_work;
    _Atomic uint64_t busy[BUSY_SLOTS]; /* positions that a thread is in, which others leave till last */
} shared_search;

typedef struct {
    buffer moves; /* line_move */
    buffer candidates;
} search_level;

/* One thread's. It starts as zeros, with its first members. */
typedef struct {
    shared_search *shared;
    bool reports_progress;
    endgame_board board;
    line_cache lines;

    search_stop stop;
    uint64_t nodes;
    uint64_t counted_work;
    line_move first_move; /* that reached the goal */
    search_level levels[MAX_TURNS];
    uint32_t threatened[SQUARE_COUNT];
    int64_t best_scores[MAX_PAIRED_CODES];
} searcher;

/* Returns a lower bound on the spread if that reaches `goal`, and else an upper one. After `depth` turns,
 * both play greedily. The result means nothing if the searcher has stopped. */
int64_t search_for_goal(searcher *self, turn_state turn, int64_t goal, unsigned depth);
void searcher_free(searcher *self);
