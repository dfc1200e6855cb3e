/* A long call's line to its caller: notes, progress and cancellation. */
#pragma once

#include <stdatomic.h>

#include "core/base/error.h"

/* Zeroed, it is silent and never cancels. */
typedef struct {
    tilesift_run_options options;
    atomic_bool abandoned; /* set once the run has failed, so that a thread waiting for input gives up */
} monitor;

bool monitor_init(monitor *self, const tilesift_run_options *options, tilesift_error *error);
bool monitor_cancelled(const monitor *self);
/* Fails if the run was cancelled or abandoned. */
bool monitor_check(const monitor *self, tilesift_error *error);
/* The format starts with "note: " or "warning: ". */
PRINTF_LIKE(2, 3) void monitor_notice(const monitor *self, const char *format, ...);
void monitor_progress(const monitor *self, uint64_t done, uint64_t total);

/* Reports progress, and fails as monitor_check does. */
static inline bool monitor_step(const monitor *self, uint64_t done, uint64_t total, tilesift_error *error) {
    monitor_progress(self, done, total);
    return monitor_check(self, error);
}
