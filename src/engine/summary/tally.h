/* One thread's counts, which are added to a summary at the end. */
#pragma once

#include "engine/summary/summary.h"

typedef struct tally tally;

/* NULL if memory ran out. */
tally *tally_new(const tilesift_scorer *scorer);
void tally_free(tally *self);

/* These three count the selected rows. `weights` has one for each, or is NULL. */

/* Also offers `best` the words that score `floor` or more. */
void tally_add_verdicts(tally *self, const entry_batch *batch, const uint64_t *weights, unsigned floor,
                        best_words *best);
bool tally_add_bad_characters(tally *self, const entry_batch *batch, const uint64_t *weights,
                              tilesift_error *error);
/* The batch must have its keys. */
void tally_add_tiles(tally *self, const entry_batch *batch, const uint64_t *weights);

bool summary_add_tally(summary *self, const tally *counts, tilesift_error *error);
