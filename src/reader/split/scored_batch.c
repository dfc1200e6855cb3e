#include "reader/split/scored_batch.h"

bool scorer_judge_batch(const tilesift_scorer *self, record_splitter *splitter, bool with_keys,
                        scorer_space *space, tilesift_error *error) {
    entry_batch *batch = splitter->batch;
    arena_reset(&batch->long_keys);
    if (!scorer_kernel(self)->score(&self->tables, batch, with_keys, &space->kernel))
        return error_memory(error);
    bool has_entry[BATCH_ENTRIES];
    memset(has_entry, true, sizeof has_entry);
    bool all_have = true;
    for (size_t i = 0; i < space->kernel.deferred_count; i++) {
        size_t row = space->kernel.deferred[i];
        has_entry[row] = splitter_clean_entry(splitter, row);
        all_have &= has_entry[row];
        if (!has_entry[row])
            batch->verdicts[row] = (verdict){.outcome = OUTCOME_NO_ENTRY};
        else if (!scorer_judge_row(self, entry_batch_word(batch, row), batch, row, with_keys,
                                   &space->spelled))
            return error_memory(error);
    }
    selection_of_all(&batch->selected, batch->count);
    if (!all_have)
        selection_narrow(&batch->selected, has_entry);
    return splitter_check(splitter, error) && spelling_check(&space->spelled, error);
}
