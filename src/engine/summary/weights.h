/* --weight: how many times each entry counts. */
#pragma once

#include "tiles/batch/entry_batch.h"

/* What the entries come to. Every other figure of a summary is at most one of these. Zeroed, it is empty. */
typedef struct {
    uint64_t entries;
    uint64_t points;
    uint64_t tiles;
    bool is_too_high; /* for a summary; the others then mean nothing */
} weighted_totals;

/* Reads a weight for each selected row from its kept field `field`. If one is no good, it fails, and gives
 * that row in *bad_row. */
bool weights_read(const entry_batch *batch, size_t field, uint64_t weights[BATCH_ENTRIES], size_t *bad_row,
                  tilesift_error *error);
void weighted_totals_add_batch(weighted_totals *self, const entry_batch *batch, const uint64_t *weights);
void weighted_totals_add(weighted_totals *self, weighted_totals more);

/* With no weights, an entry counts once. */
static inline uint64_t weight_at(const uint64_t *weights, size_t place) {
    return weights != NULL ? weights[place] : 1;
}
