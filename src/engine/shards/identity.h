/* What a shard's summary or partial report records about its run, so that `merge` can tell parts of one run
 * from those of others. */
#pragma once

#include "engine/shards/shard.h"
#include "engine/summary/summary.h"
#include "io/json/json.h"
#include "tilesift/batch.h"

/* The members that every shard of a run has alike, and then NULL. */
extern const char *const identity_shared_members[];

/* A string, or null for NULL. */
dom_value *identity_of_option(const char *value);

/* For these two, the options have all their repeated values in arrays, none NULL. The first comes before the
 * lists that they name are opened, and `storage` must last as long as the monitor. */
bool identity_watch_pipes(const tilesift_batch_options *options, monitor *watcher, buffer *storage,
                          tilesift_error *error);
/* Makes the "shard" object, once those lists have been read. */
bool identity_of_shard(shard part, const tilesift_scorer *scorer, const char *const *paths, size_t count,
                       const tilesift_batch_options *options, const monitor *watcher, dom_value **identity,
                       tilesift_error *error);
