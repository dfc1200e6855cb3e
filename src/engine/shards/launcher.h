/* --shard auto: the shard that Slurm or MPI has given this process. */
#pragma once

#include "engine/shards/shard.h"

bool shard_from_launcher(shard *self, tilesift_error *error);
