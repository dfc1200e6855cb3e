/* Leave values that a file lists. Every sorted run of up to `depth` tiles has a slot in an array, in
 * dictionary order, so a look-up is a few additions and one load. Longer leaves are hashed. */
#pragma once

#include "core/base/text_set.h"
#include "game/model/leave_model.h"

/* Zeroed, it is empty. */
typedef struct {
    size_t count;
    size_t kinds;
    size_t depth;
    size_t longest;    /* of the leaves that are listed */
    int32_t *slots;    /* twice the value and 1, or 0 if it is not listed */
    uint32_t *offsets; /* by position and kind: the slots that lower kinds there take up */
    text_set longer;
} leave_table;

bool leave_table_init(leave_table *self, const tile_set *set, size_t rack_size, tilesift_error *error);
void leave_table_free(leave_table *self);

/* The kinds are in rising order, here and below. Fails if they have another value already. */
bool leave_table_add(leave_table *self, const tile_kind *kinds, size_t size, leave_value value,
                     tilesift_error *error);
/* 0 if it is not listed. */
leave_value leave_table_find(const leave_table *self, const tile_kind *kinds, size_t size);
/* Fills values[mask] for each subset of the tiles but the whole. */
void leave_table_find_subsets(const leave_table *self, const tile_kind *kinds, size_t size,
                              leave_value *values);
