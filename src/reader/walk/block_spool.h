/* Blocks that are kept to be read again. */
#pragma once

#include "io/files/spool.h"
#include "reader/model/block.h"

/* Before the block is split, which changes it. */
bool block_spool_append(spool *self, const list_block *block, tilesift_error *error);
bool block_spool_read(spool *self, list_block *block, tilesift_error *error);
