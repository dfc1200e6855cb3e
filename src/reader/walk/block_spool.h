/* The blocks of an input that can be read only once, kept for another pass. Few stay in memory, and the rest
 * go to TMPDIR. */
#pragma once

#include "io/files/spill_file.h"
#include "reader/model/block.h"

/* Zeroed, it is empty. */
typedef struct {
    spill_file earlier;
    buffer latest;
    uint64_t next; /* where reading goes on; set it to 0 to start again */
} block_spool;

/* Before the block is split, which changes it. */
bool block_spool_append(block_spool *self, const list_block *block, tilesift_error *error);
/* Until a block is `last`. */
bool block_spool_read(block_spool *self, list_block *block, tilesift_error *error);
void block_spool_free(block_spool *self);
