/* One OpenMP region, whose threads are all at work as soon as it starts. */
#pragma once

#include "core/base/monitor.h"

enum { TEAM_MAX_THREADS = 256 };

/* `worker` is below `workers`. */
typedef void (*team_work)(void *context, unsigned worker, unsigned workers);

/* Calls `work` once on each of up to `threads` threads: fewer if the system or OpenMP allows no more. The
 * caller's thread works only if it is alone, and otherwise polls `watcher`. */
void team_run(unsigned threads, team_work work, void *context, monitor *watcher);
