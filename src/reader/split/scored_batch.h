/* Where a list meets the scorer: the kernel names the entries that need cleaning. */
#pragma once

#include "reader/split/batches.h"
#include "tiles/score/scorer.h"

/* Fills the verdicts of the batch that `splitter` has just made, and its keys if they are wanted. It selects
 * the rows that hold an entry. */
bool scorer_judge_batch(const tilesift_scorer *self, record_splitter *splitter, bool with_keys,
                        scorer_space *space, tilesift_error *error);

/* Counts a batch that has just been scored, for the warning about many entries that cannot be spelled. */
static inline void scorer_tally_entries(const tilesift_scorer *self, const entry_batch *batch,
                                        block_tally *tally) {
    tally->entries += (uint32_t)batch->selected.count;
    tally->unspellable +=
        scorer_kernel(self)->count_below(batch->verdicts, batch->count, OUTCOME_BAD_CHAR + 1);
}
