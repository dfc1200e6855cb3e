/* --weight: how many times each entry counts. */
#pragma once

#include "engine/fields/field_checks.h"

/* What the entries come to. Every other figure of a summary is at most one of these. Zeroed, it is empty. */
typedef struct {
    uint64_t entries;
    uint64_t points;
    uint64_t tiles;
    bool is_too_high; /* for a summary; the others then mean nothing */
} weighted_totals;

/* Reads a weight for each selected row, up to any that is no good. Returns false if memory ran out. */
bool weights_read(const column *field, entry_batch *batch, field_space *space,
                  uint64_t weights[BATCH_ENTRIES], row_fault *fault);
void weighted_totals_add_batch(weighted_totals *self, const entry_batch *batch, const uint64_t *weights);
void weighted_totals_add(weighted_totals *self, weighted_totals more);

/* With no weights, an entry counts once. */
static inline uint64_t weight_at(const uint64_t *weights, size_t place) {
    return weights != NULL ? weights[place] : 1;
}
