/* --shard auto: the shard that Slurm or MPI has given this process. */
#pragma once

#include "engine/shards/shard.h"

/* `count` is the N of auto/N, or 0 for plain auto. */
bool shard_from_launcher(shard *self, uint64_t count, tilesift_error *error);
