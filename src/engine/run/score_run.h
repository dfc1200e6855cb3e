/* One run of `score`, `stats`, `check` or `diff`, with the two settings that only tests change. */
#pragma once

#include "tilesift/arrow.h"

typedef struct {
    const tilesift_scorer *scorer;
    const char *const *paths;
    size_t count;
    const tilesift_batch_options *options;
    const tilesift_run_options *run;
    size_t chunk_size;
    size_t memory; /* in bytes, and as small as wanted; 0 leaves it to the options */
} score_request;

bool score_run_execute(const score_request *request, tilesift_error *error);
/* As tilesift_stream_lists. */
bool score_run_stream(const score_request *request, struct ArrowArrayStream *stream, tilesift_error *error);
/* These two fail with TILESIFT_NEGATIVE once they have written a report that has a row. `ignored` may be
 * NULL. */
bool score_run_check(const score_request *request, const char *ignored, bool sorted, tilesift_error *error);
/* The request has two paths: the old list, and the new. */
bool score_run_diff(const score_request *request, tilesift_error *error);
