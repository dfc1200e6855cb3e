/* The moves of one line for one rack. A move changes few lines, and the same changes come again all over the
 * search, so nearly every list is one that was made before. */
#pragma once

#include "core/base/monitor.h"
#include "game/endgame/board.h"

/* A player's rack at the start. What is left of it is a code, with a digit for each kind of piece. */
typedef struct {
    size_t kind_count;
    struct {
        piece held;
        uint8_t copies;
        uint32_t unit;
    } kinds[MAX_RACK_SIZE];
    uint32_t whole; /* the code of all of it */
} hand;

void hand_init(hand *self, const rack *held);

typedef struct {
    const line_move *moves; /* those that go out come first */
    uint32_t count;
    uint32_t out_count;
} line_list;

typedef struct {
    uint64_t key;
    line_list list;
} known_line;

typedef enum {
    SEARCH_GOES_ON,
    SEARCH_OVERTAKEN,
    SEARCH_OVER_BUDGET,
    SEARCH_CANCELLED,
    SEARCH_NO_MEMORY,
    SEARCH_OVERFLOW,
    SEARCH_TOO_WIDE
} search_stop;

/* One thread's. Zeroed, it can be freed. */
typedef struct {
    known_line *known;
    unsigned bits;
    arena storage;
    buffer found[2]; /* line_move: those that go out, and the others */
    uint64_t made_count;
    const monitor *monitor;
    uint64_t max_moves; /* of one position; 0 for no limit */
    search_stop fault;  /* lists are then empty */
} line_cache;

bool line_cache_init(line_cache *self, unsigned bits, const monitor *watcher, uint64_t max_moves,
                     tilesift_error *error);
void line_cache_free(line_cache *self);
/* Forgets all lists if they take too much memory. No list lasts beyond this. */
void line_cache_trim(line_cache *self);

typedef struct {
    const hand *owner;
    uint32_t code;
    unsigned player;
    bool wants_every_out; /* else only the best that fills the same squares */
} rack_state;

/* Fills a list for each line that has moves, and returns their number. */
size_t line_cache_list_moves(line_cache *self, const endgame_board *board, rack_state held, line_list *lists);
