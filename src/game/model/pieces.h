/* The things that move: pieces, racks, the tiles on a board, and moves. All are plain data. */
#pragma once

#include "game/model/rules.h"

/* A tile_id plus 1, with PIECE_BLANK if a blank stands for it. PIECE_BLANK alone is a blank on a rack. */
typedef uint16_t piece;
enum { PIECE_NONE = 0, PIECE_BLANK = 0x100 };

static inline piece piece_of(unsigned id, bool blank) {
    return (piece)((id + 1) | (blank ? PIECE_BLANK : 0U));
}

static inline tile_id piece_tile(piece self) {
    return (tile_id)(self - 1);
}

static inline bool piece_is_blank(piece self) {
    return self & PIECE_BLANK;
}

static inline piece piece_on_rack(piece self) {
    return piece_is_blank(self) ? PIECE_BLANK : self;
}

static inline int piece_points(const tile_set *set, piece self) {
    return piece_is_blank(self) ? set->blank_points : set->tiles[piece_tile(self)].points;
}

/* Blanks first, and then in alphabet order. */
typedef struct {
    size_t size;
    piece pieces[MAX_RACK_SIZE];
} rack;

void rack_add(rack *self, piece added);
/* Takes the piece that was laid as `laid`. Returns false if there is none. */
bool rack_take(rack *self, piece laid);
int64_t pieces_points(const tile_set *set, const piece *pieces, size_t count);

typedef struct {
    size_t count;
    piece squares[SQUARE_COUNT];
} position;

typedef enum { MOVE_PASS, MOVE_EXCHANGE, MOVE_PLACE } move_kind;

typedef struct {
    int64_t score;
    move_kind kind;
    uint16_t start; /* a square */
    uint8_t step;
    uint8_t length;
    piece pieces[MAX_BOARD_SIDE]; /* PIECE_NONE for one that is on the board already */
} move;

static inline square move_square(const move *self, size_t index) {
    return self->start + index * self->step;
}

/* The pieces that come from the rack. */
size_t move_count_new(const move *self);
/* The tiles that a move keeps. Any that it lays and the rack lacks are passed over. */
rack rack_after(const rack *before, const move *played);
/* The order of a list of placements: by falling score, across before down, by square, and then by tiles. */
int move_compare(const move *left, const move *right);
