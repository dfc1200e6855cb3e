/* A board on which moves are made and taken back millions of times.
 *
 * Each row and column is a line. Its hash covers its tiles and what the words across it allow, which is all
 * that its moves depend on. */
#pragma once

#include "core/base/hash.h"
#include "game/model/pieces.h"

enum { MAX_LINES = 2 * MAX_BOARD_SIDE, TILE_WORDS = (TILE_SET_MAX_TILES + 63) / 64 };

/* What the word across a line asks of one of its empty squares. Zeroed, it is no square. */
typedef struct {
    uint64_t allowed[TILE_WORDS]; /* by tile_id */
    uint64_t hash;                /* 0 if there is no such word */
    uint32_t allowed_bits;        /* by tile_bit */
    int32_t points;               /* of that word's other tiles */
} cross_check;

typedef struct {
    uint16_t first; /* square */
    uint8_t step;
    uint8_t size;
} board_line;

/* A placement, with what the search needs to know of the rack that it leaves. */
typedef struct {
    int64_t score;
    uint64_t key;    /* what it adds to the board's; 0 for a pass */
    uint64_t places; /* a bit for each new tile, along the line */
    uint32_t blanks; /* a bit for each of `tiles` */
    uint32_t kept;   /* as a hand's code */
    int32_t kept_points;
    uint8_t kept_count;
    uint8_t line;
    tile_id tiles[MAX_RACK_SIZE];
} line_move;

typedef struct {
    uint64_t key;
    cross_check check;
} known_cross_check;

enum { KNOWN_CROSS_CHECKS = 1 << 13 };

typedef struct {
    const game_rules *rules;
    position tiles;
    uint64_t key;
    uint64_t usable[TILE_WORDS]; /* the tiles that either rack could lay */
    size_t line_count;           /* the rows come first */
    board_line lines[MAX_LINES];
    uint64_t line_hashes[MAX_LINES];
    cross_check checks[2][SQUARE_COUNT]; /* for rows, and for columns */
    known_cross_check known[KNOWN_CROSS_CHECKS];
} endgame_board;

/* What it takes to withdraw a move. */
typedef struct {
    size_t count;
    struct {
        uint16_t at;
        bool is_for_columns;
        cross_check old;
    } changes[2 * MAX_RACK_SIZE + 2];
} board_undo;

/* It starts as zeros. There are two racks. */
void endgame_board_init(endgame_board *self, const game_rules *rules, const position *tiles,
                        const rack *racks);
void endgame_board_lay(endgame_board *self, const line_move *laid, board_undo *undo);
void endgame_board_withdraw(endgame_board *self, const line_move *laid, const board_undo *undo);
/* Before it is laid. */
move endgame_board_spell_out(const endgame_board *self, const line_move *found);

static inline square line_square(board_line self, size_t place) {
    return self.first + place * self.step;
}

static inline uint64_t piece_key(square at, piece laid) {
    return hash_mix(at << 16 | laid);
}

/* The first empty square from `at` on, in steps that may be negative. */
static inline square endgame_board_skip_tiles(const endgame_board *self, square at, ptrdiff_t step) {
    while (self->tiles.squares[at] != PIECE_NONE)
        at += (size_t)step;
    return at;
}
