/* Finding the legal moves of a rack: each once, with every choice of blank. */
#pragma once

#include "game/model/state.h"
#include "game/moves/anchors.h"
#include "game/moves/move_list.h"

/* One thread's working space, for rules that outlive it. Zeroed, it is ready, and so it is once it is freed.
 */
typedef struct {
    anchor_map map;
    buffer stems[MAX_RACK_SIZE]; /* the graph search's, by length */
    buffer gaps;                 /* these two are the table search's */
    buffer spans;
    buffer kept; /* leave_value, by a mask of the places on the rack that are kept */
    leave_value max_kept;
    uint64_t effort; /* grows in step with the time that searches take, but alike on every machine */
    uint64_t
        max_effort;  /* unless it is 0, a search of the graph gives up past it, and its moves mean nothing */
    bool keeps_ties; /* generate_best leaves all the moves that tie with its own in `found` */
    move_list found;
} move_generator;

void move_generator_free(move_generator *self);

static inline bool move_generator_is_spent(const move_generator *self) {
    return self->max_effort > 0 && self->effort > self->max_effort;
}

/* A player's turn. */
typedef struct {
    const game_rules *rules;
    const position *board;
    const rack *in_hand;
    size_t in_bag;
    const leave_values *leaves; /* NULL ranks moves by score */
} move_query;

/* With the rules' leave values. Once the game is over, its rack is empty. */
static inline move_query move_query_for(const game_state *state) {
    static const rack none;
    return (move_query){state->rules, &state->board, state->over ? &none : &state->players[state->turn].rack,
                        bag_count(&state->bag), game_rules_leaves(state->rules)};
}

/* The value of the tiles kept: 0 unless the query has leave values, and the bag has tiles. */
leave_value value_of_leave(const move_query *query, const rack *kept);

/* Leaves the best `max_moves` moves in `found`. With leave values, exchanges are among them. `watcher` may be
 * NULL. */
bool generate_moves(move_generator *self, const move_query *query, size_t max_moves, const monitor *watcher,
                    tilesift_error *error);
/* The first of them, or a pass. */
bool generate_best(move_generator *self, const move_query *query, ranked_move *best, const monitor *watcher,
                   tilesift_error *error);
