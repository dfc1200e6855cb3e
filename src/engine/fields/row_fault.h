/* The first cell of a block that is no good. A worker finds it, and the block takes it to where lines are
 * known.
 */
#pragma once

#include "reader/model/block.h"
#include "tiles/batch/entry_batch.h"

/* Zeroed, there is none. */
typedef struct {
    uint32_t line; /* from 1, within the block */
    tilesift_error error;
} row_fault;

/* The selected row at `place` is at fault, and comes before any other that is. The selection ends there.
 * Returns the error to fill. */
tilesift_error *row_fault_at(row_fault *self, entry_batch *batch, size_t place);
/* Drops the selected rows from the fault on. */
void row_fault_narrow(const row_fault *self, entry_batch *batch);
/* Once the block is split, this makes it the block's fault, and leaves none here. */
void row_fault_pass_on(row_fault *self, list_block *block);
