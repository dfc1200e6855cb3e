/* The best moves of a search, best first. Each is packed into a few bytes that sort as it ranks: by equity,
 * placements before exchanges, and then as move_compare has it. */
#pragma once

#include "game/model/pieces.h"

typedef struct {
    move move;
    leave_value kept; /* what the tiles that it keeps are worth */
} ranked_move;

/* Zeroed, it can be started or freed. */
typedef struct {
    const position *board; /* moves are stored without its tiles */
    const monitor *watcher;
    size_t max_moves;
    size_t count;
    int64_t min_equity; /* the whole points of equity that a move needs to be of interest */
    bool keeps_ties;    /* set after the start: it has all the moves that tie for the best, and no others */
    bool is_cancelled;
    unsigned kinds_of_tile;
    unsigned piece_bits;
    size_t stride;
    buffer packed;
} move_list;

void move_list_start(move_list *self, const tile_set *set, const position *board, size_t rack_size,
                     size_t max_moves, const monitor *watcher);
/* A failure makes `min_equity` too high for any move, and shows when the list is finished. */
void move_list_add(move_list *self, const move *found, leave_value kept);
/* Polls for cancellation, in the same way. */
void move_list_poll(move_list *self);
bool move_list_finish(move_list *self, tilesift_error *error);

/* While the board is as it was. */
ranked_move move_list_at(const move_list *self, size_t index);

static inline void move_list_free(move_list *self) {
    buffer_free(&self->packed);
}
