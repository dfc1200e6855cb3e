/* The tiles of a set that a position does not show. */
#pragma once

#include "game/model/pieces.h"

typedef struct {
    size_t total;
    int counts[PIECE_BLANK + 1]; /* by the piece, as it is on a rack */
} unseen_tiles;

/* Fails, with no place, if the board and the racks have more of a tile than the set has. */
bool unseen_count(unseen_tiles *self, const game_rules *rules, const position *board, const rack *racks,
                  size_t rack_count, tilesift_error *error);
/* There must be few enough for a rack. */
rack unseen_as_rack(const unseen_tiles *self);
