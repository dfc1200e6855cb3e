/* What a shard's summary records about its run, so that `merge` can tell parts of one run from those of
 * others. */
#pragma once

#include "engine/shards/shard.h"
#include "engine/summary/summary.h"
#include "io/json/json.h"
#include "tilesift/batch.h"

/* The members that every shard of a run has alike, and then NULL. */
extern const char *const identity_shared_members[];

/* Makes the summary's "shard" object. The options have all their repeated values in arrays, none NULL. */
bool identity_of_shard(shard part, const tilesift_scorer *scorer, const char *const *paths, size_t count,
                       const tilesift_batch_options *options, dom_value **identity, tilesift_error *error);
