/* The best play for two players once the bag is empty, when each knows the other's rack.
 *
 * A spread is what the player on turn gains on the other from here to the end. Going out gains twice the
 * other rack, and two passes in a row end the game with each losing their own. */
#pragma once

#include "game/model/pieces.h"

typedef struct {
    const game_rules *rules; /* with a lexicon */
    const position *board;
    rack racks[2];     /* the first is on turn; neither is empty */
    bool follows_pass; /* so another ends the game */
    /* With a budget, in nodes, the search has one thread and always gives the same answer. 0 is none. */
    uint64_t budget;
    unsigned threads;
    monitor *monitor; /* may be NULL. Its progress counts nodes, of an unknown total */
} endgame;

/* About a second's work. */
enum { ENDGAME_USUAL_BUDGET = 600000 };

typedef struct {
    move move;
    int64_t spread; /* with this move, for its player */
    bool is_exact;  /* else the budget ran out, and it is an estimate */
} endgame_move;

/* Appends an endgame_move for each turn of the best line. An estimate has only the first. */
bool endgame_find_line(const endgame *problem, buffer *line, tilesift_error *error);
/* Appends the best `count` moves, best first, or all that there are. Passing is one of them. */
bool endgame_rank_moves(const endgame *problem, size_t count, buffer *ranked, tilesift_error *error);
/* Fills in the rest for judged->move: a pass, or a placement from the rack that has its score and that fits
 * the board. Its words need not be in the lexicon. */
bool endgame_judge_move(const endgame *problem, endgame_move *judged, tilesift_error *error);
