/* What the tiles kept after a move are worth, by a model or by a KLV2 or CSV file. */
#pragma once

#include "game/model/pieces.h"

#define KLV_EXTENSION ".klv2"

/* Gives the rules STRATEGY_LEAVES with these values. After a failure they have STRATEGY_SCORE. */
bool leaves_load(game_rules *rules, const char *path, tilesift_error *error);
/* The same from a file's bytes. */
bool leaves_parse(game_rules *rules, text stored, const char *file, tilesift_error *error);

static inline void rack_kinds(const rack *self, tile_kind kinds[MAX_RACK_SIZE]) {
    for (size_t i = 0; i < self->size; i++)
        kinds[i] = (tile_kind)(self->pieces[i] % PIECE_BLANK);
}

/* 0 if a table does not list it. */
leave_value leaves_find(const leave_values *self, const rack *kept);
/* Fills values[mask] for each subset of the rack but the whole, where a mask has a bit for each place kept.
 */
void leaves_find_subsets(const leave_values *self, const rack *in_hand, leave_value *values);
