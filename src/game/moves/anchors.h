/* Where moves can go. Every move covers an anchor, an empty square next to a tile, and is found from the
 * first that it covers. An opening is an anchor with a direction and a number of tiles before it.
 *
 * The tiles that fit at each anchor are worked out again only where the board has changed. */
#pragma once

#include "game/model/pieces.h"

/* What the word across the direction of play asks of an anchor. */
typedef struct {
    uint64_t allowed[(TILE_SET_MAX_TILES + 63) / 64]; /* by tile_id */
    uint32_t allowed_bits;                            /* the same by tile_bit */
    int32_t points;                                   /* of that word's other tiles */
    bool has_word;
    bool is_anchor;
} crossing;

static inline bool crossing_allows(const crossing *self, unsigned id) {
    return self->allowed[id / 64] >> id % 64 & 1;
}

typedef struct {
    int64_t bound; /* no move here scores more */
    uint16_t anchor;
    uint8_t step;
    uint8_t before;
    bool on_board; /* the tiles before the anchor are there already, rather than from the rack */
} opening;

typedef struct {
    const game_rules *rules; /* NULL until the crossings are filled */
    position board;          /* that they are for */
    size_t rack_size;
    uint32_t rack_bits;
    int rack_points[MAX_RACK_SIZE]; /* highest first */
    crossing crossings[2][SQUARE_COUNT];
    buffer openings;
} anchor_map;

/* Works out only the crossings that differ from the last board's. The map starts as zeros. */
void anchor_map_update(anchor_map *self, const game_rules *rules, const position *board, const rack *in_hand);
/* Returns false if memory ran out. */
bool anchor_map_list_openings(anchor_map *self);

static inline const crossing *anchor_map_crossings(const anchor_map *self, size_t step) {
    return self->crossings[step == STEP_DOWN];
}

/* Returns the opening's bound. Sets bit n of *lengths if a word that ends n squares past the anchor could
 * score `min_score`. */
int64_t opening_bound(const anchor_map *self, const opening *place, int64_t min_score, uint64_t *lengths);
