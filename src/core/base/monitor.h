/* A long call's line to its caller: notes, progress and cancellation. */
#pragma once

#include <stdatomic.h>

#include "core/base/error.h"

/* What a call has read of a pipe, which nothing can look at again. */
typedef struct {
    const char *path;
    uint64_t size;
    uint64_t hash;
} pipe_digest;

/* Zeroed, it is silent and never cancels. */
typedef struct {
    tilesift_run_options options;
    atomic_bool abandoned; /* set once the run has failed, so that a thread waiting for input gives up */
    pipe_digest *pipes;    /* those to keep track of, and then one with no path; may be NULL */
} monitor;

bool monitor_init(monitor *self, const tilesift_run_options *options, tilesift_error *error);
bool monitor_cancelled(const monitor *self);
/* Fails if the run was cancelled or abandoned. */
bool monitor_check(const monitor *self, tilesift_error *error);
/* The format starts with "note: " or "warning: ". */
PRINTF_LIKE(2, 3) void monitor_notice(const monitor *self, const char *format, ...);
void monitor_progress(const monitor *self, uint64_t done, uint64_t total);

/* NULL unless the monitor keeps track of that path. */
static inline pipe_digest *monitor_find_pipe(const monitor *self, const char *path) {
    for (pipe_digest *at = self->pipes; at != NULL && at->path != NULL; at++)
        if (strcmp(at->path, path) == 0)
            return at;
    return NULL;
}

/* Reports progress, and fails as monitor_check does. */
static inline bool monitor_step(const monitor *self, uint64_t done, uint64_t total, tilesift_error *error) {
    monitor_progress(self, done, total);
    return monitor_check(self, error);
}
