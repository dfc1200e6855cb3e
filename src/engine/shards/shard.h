/* One of N contiguous parts of a run: which it is, and what it reads. */
#pragma once

#include "reader/walk/reader.h"

enum { MAX_SHARDS = 1000000 };

typedef struct {
    uint64_t index; /* from 1 */
    uint64_t count; /* 0 if the run is not sharded */
} shard;

/* Reads "K/N", or with "auto" or "auto/N" the launcher's environment. NULL is no shard. */
bool shard_choose(shard *self, const char *typed, tilesift_error *error);

/* Returns `path` with K for each "{shard}", kept in `storage`. Check that for lack of memory. */
const char *shard_expand(shard self, const char *path, buffer *storage);

/* Narrows a plan for the whole run to the shard's files and its range of their bytes. Every shard works this
 * out alone from the files, and they agree. Gives the stored bytes that it should take. */
bool shard_narrow(shard self, reader_plan *plan, uint64_t *stored_bytes, tilesift_error *error);
