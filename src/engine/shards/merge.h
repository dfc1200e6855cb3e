/* `merge`, of whichever kind its files turn out to be. A pipe can be read only once, so no caller can look
 * first. */
#pragma once

#include "tilesift/batch.h"

typedef struct {
    const char *const *paths;
    size_t count;
    const tilesift_summary_outputs *summary; /* NULL refuses summaries */
    const char *report;                      /* NULL refuses partial reports */
    const char *refusal;                     /* the remedy, for the kind that is refused */
    const char *memory;                      /* --memory, or NULL */
    const tilesift_run_options *run;
    size_t sort_memory; /* for tests: in bytes, and as small as wanted; 0 leaves it to `memory` */
} merge_request;

bool merge_shards(const merge_request *request, tilesift_error *error);
