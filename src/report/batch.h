/* The batch run, with the one setting that only tests change. */
#pragma once

#include "tilesift/batch.h"

typedef struct {
    const tilesift_scorer *scorer;
    const char *const *paths;
    size_t count;
    const tilesift_batch_options *options;
    const tilesift_run_options *run;
    size_t chunk_size;
} batch_request;

bool batch_run(const batch_request *request, tilesift_error *error);
