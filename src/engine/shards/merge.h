/* `merge`, with the setting that only tests change. */
#pragma once

#include "tilesift/batch.h"

typedef struct {
    const char *const *paths;
    size_t count;
    const tilesift_summary_outputs *summary; /* NULL refuses summaries */
    const char *report;                      /* NULL refuses partial reports */
    const char *typed_memory;                /* --memory, or NULL */
    const tilesift_run_options *run;
    size_t memory; /* in bytes, and as small as wanted; 0 leaves it to `typed_memory` */
} merge_request;

bool merge_shards(const merge_request *request, tilesift_error *error);
