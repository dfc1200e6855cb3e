/* The bag, and the generator that draws from it. Saved games are replayed from their seeds, so the order of
 * draws must never change. */
#pragma once

#include "game/model/pieces.h"

/* Zeroed, it is empty. */
typedef struct {
    buffer pieces;
    uint64_t random;
} bag;

bool bag_fill(bag *self, const tile_set *set, uint64_t seed, tilesift_error *error);
/* Draws until the rack has `size` pieces, or the bag has none. */
void bag_refill(bag *self, rack *in_hand, size_t size);
/* Needs no memory, as the bag once held them all. */
void bag_return(bag *self, const piece *pieces, size_t count);

/* For a position whose bag is not known: the tiles that are not on the board, less a full rack for each
 * player. */
size_t bag_count_from_board(const game_rules *rules, const position *board, size_t players);

static inline size_t bag_count(const bag *self) {
    return BUFFER_COUNT(piece, &self->pieces);
}
