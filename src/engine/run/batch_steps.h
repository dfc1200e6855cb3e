/* The line that each batch goes down, on any thread. */
#pragma once

#include "engine/run/run_state.h"

/* The first half, for the batch that has just been split; and its three steps. */
bool batch_score_and_select(const score_run *self, run_job *data, run_worker *worker, tilesift_error *error);
bool batch_score(const score_run *self, run_job *data, run_worker *worker, tilesift_error *error);
bool batch_filter(const score_run *self, const run_job *data, run_worker *worker, tilesift_error *error);
bool batch_test_conditions(const score_run *self, run_job *data, run_worker *worker, tilesift_error *error);

/* The second half, and its first step. */
bool batch_tally_and_write(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                           tilesift_error *error);
bool batch_complete_fields(const score_run *self, run_job *data, run_worker *worker, entry_batch *batch,
                           tilesift_error *error);

/* Rows then need not be made, to be taken apart again. */
static inline bool score_run_fills_columns(const score_run *self) {
    return self->makes_batches && self->sorter == NULL && self->task != TASK_CHECK;
}
